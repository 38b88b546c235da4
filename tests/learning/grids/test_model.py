from dataclasses import replace
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.grids.files import load_world
from learning.grids.text import read_world
from learning.mdp.solvers import policy_iteration, value_iteration
from tests.learning.grids.worlds import random_world


def results(text, cell, action):
    mdp = read_world(text).mdp
    state = mdp.states[cell]
    outcomes = mdp.moves[state][mdp.action_number(state, action)]
    return {(mdp.labels[o.state], o.reward): o.chance for o in outcomes}


@pytest.mark.parametrize(
    ("text", "cell", "action", "expected"),
    [
        ("rewards: entry\nstep: -1\nS (-5) 9", (1, 1), "right", {((2, 1), -5): 1}),
        ("rewards: entry\nstep: -1\nS (-5) 9", (2, 1), "right", {((3, 1), 9): 1}),
        ("rewards: exit\nS 9", (2, 1), "exit", {(None, 9): 1}),
        ("bump: -3\nnoise: 0.2\nS 9", (1, 1), "right", {((2, 1), 0): 0.8, ((1, 1), -3): 0.2}),
        ("bump: -3\nstay: yes\nS 9", (1, 1), "stay", {((1, 1), 0): 1}),
        ("wind: 1 0\n. .\nS 9", (1, 1), "down", {((1, 1), 0): 1}),
        ("wind: 2 0\n. #\n. .\nS .", (1, 1), "right", {((2, 2), 0): 1}),
        ("wind: -1 0\nS .\n. .", (1, 2), "right", {((2, 1), 0): 1}),
        ("moves: king\n. .\nS 9", (1, 1), "down-right", {((1, 1), 0): 1}),
        (
            "moves: king\nnoise: 0.5\n. .\nS .",
            (1, 1),
            "up-right",
            {((2, 2), 0): 0.5, ((1, 2), 0): 0.25, ((2, 1), 0): 0.25},
        ),
        ("teleport: (1,1) -> (3,1) +2\nnoise: 0.2\nS # .", (1, 1), "up", {((3, 1), 2): 1}),
    ],
)
def test_where_a_move_leads_and_what_it_pays(text, cell, action, expected):
    assert results(text, cell, action) == approx(expected)


def test_the_exit_rule_has_the_same_answer_and_is_one_sweep_behind():
    random = Random(0)
    for _ in range(20):
        world = random_world(random, gammas=(0.5, 0.9))
        other = replace(world, reward_rule="exit")
        assert policy_iteration(other).utilities == approx(policy_iteration(world).utilities)
        free = {"step_reward": 0, "rewards": {}, "cliff_reward": 0}
        behind = value_iteration(replace(other, **free), sweeps=3).utilities
        assert behind == approx(value_iteration(replace(world, **free), sweeps=2).utilities)


def test_a_solved_world_draws_itself_and_any_other_mdp_is_a_table():
    solved = policy_iteration(load_world("sutton-3.5"))
    assert "24.42" in solved._repr_svg_()
    assert solved._repr_html_() is None
    racing = policy_iteration(load_world("racing"))
    assert racing._repr_svg_() is None
    assert "<td>cool</td><td>3.5</td><td>fast</td>" in racing._repr_html_()
