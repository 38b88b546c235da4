from dataclasses import replace
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.exact import evaluate_policy, policy_iteration, worth
from learning.grids.model import Model
from learning.grids.sweeps import Sweep, value_iteration
from learning.grids.world import ARROWS, DOWN, LEFT, RIGHT, UP, World
from learning.work import finish
from tests.learning.grids.worlds import linear_solve, model_of, random_world

both_solvers = pytest.mark.parametrize("solver", [policy_iteration, value_iteration])


@both_solvers
def test_the_lectures_walk(solver):
    seventy_ninths = [-3, 7, 17, 79, -13, -35, -79, -23, -33, -43, -61]
    answer = finish(solver(model_of("random-walk")))
    assert [*answer.utilities.values()] == approx([n / 79 for n in seventy_ninths], abs=1e-8)
    assert not answer.policy


@both_solvers
@pytest.mark.parametrize(
    ("name", "utilities", "arrows"),
    [
        ("slippery", ".8116 .8678 .9178 1 .7616 .6603 -1 .7053 .6553 .6114 .3879", "→→→↑↑↑←←←"),
        ("discounted", ".645 .7444 .8478 1 .5663 .5719 -1 .4907 .4308 .4755 .2773", "→→→↑↑↑←↑←"),
    ],
)
def test_the_textbooks_worlds(solver, name, utilities, arrows):
    answer = finish(solver(model_of(name)))
    assert [*answer.utilities.values()] == approx([*map(float, utilities.split())], abs=5e-5)
    assert "".join(ARROWS[action] for action in answer.policy.values()) == arrows


def test_the_cliffs_edge_and_its_top_row():
    model = model_of("cliff")
    assert finish(policy_iteration(model)).utilities[1, 1] == -13
    top = {(x, y): DOWN if x == 12 else RIGHT if y == 4 else UP for x, y in model.cells}
    assert finish(worth(model, top)) == -17


def test_the_cliff_is_gymnasiums():
    gymnasium = pytest.importorskip("gymnasium")
    theirs, model = gymnasium.make("CliffWalking-v1").unwrapped.P, model_of("cliff")
    numbers = [(4 - row) * 12 + column - 1 for column, row in model.cells]
    for state, moves in enumerate(model.moves):
        for action, [(chance, after, reward, _)] in enumerate(moves):
            ours = (chance, numbers[after], reward, after in model.exits)
            assert [ours] == theirs[numbers[state]][action]


def test_solvers_agree_with_a_linear_solve_on_random_worlds():
    random, solved = Random(1), 0
    for count in range(200):
        model = Model(world := random_world(random))
        try:
            answer = finish(policy_iteration(model))
        except InputError:
            assert world.gamma == 1
            continue
        solved += 1
        expected, improved = linear_solve(world, [*answer.utilities], answer.policy)
        assert [*answer.utilities.values()] == approx(expected, abs=1e-7)
        assert improved == approx(expected, abs=1e-7)
        for cell, utility in finish(evaluate_policy(model, answer.policy)).utilities.items():
            assert utility == approx(answer.utilities[cell])
        guess = {cell: random.randrange(4) for cell in model.cells}
        assert finish(policy_iteration(model, guess)).policy == answer.policy
        if count % 5 == 0:
            assert finish(value_iteration(model)).utilities == approx(answer.utilities, abs=1e-6)
    assert solved > 180


@both_solvers
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("step: -1\nS . # +1", r"no exit can be reached from the start, \(1,1\)"),
        ("moves: walk\nS . .", "must be a way out"),
        ("step: 0.01\nslip: 0.2\nS . .\n. . +1", "collect reward for ever"),
        ("step: -1\nS (3) . +1", "collect reward for ever"),
        ("S . -1", "never to leave"),
    ],
)
def test_worlds_without_an_answer_get_a_message(solver, text, message):
    with pytest.raises(InputError, match=message):
        finish(solver(model_of(text)))
    assert finish(solver(model_of("gamma: 0.9\n" + text))).utilities


@both_solvers
def test_a_sealed_room_has_no_utility_and_spoils_nothing(solver):
    assert finish(solver(model_of("step: -1\n. # S +5"))).utilities == {(3, 1): 4, (4, 1): 5}


def test_free_steps_still_give_a_policy_that_leaves():
    model = Model(replace(model_of("slippery").world, step_reward=0))
    assert finish(worth(model, finish(policy_iteration(model)).policy)) == approx(1)


def test_an_exit_of_zero_is_an_exit_and_gets_no_step_reward():
    assert finish(policy_iteration(model_of("step: -1\nS 0"))).utilities == {(1, 1): -1, (2, 1): 0}


def test_a_policy_that_never_leaves_has_no_worth():
    assert finish(worth(model_of("cliff"), {(1, 1): LEFT})) is None


def test_a_far_exit_under_a_heavy_discount_is_still_found():
    world = World(40, 1, start=(40, 1), exits={(1, 1): 1, (39, 1): 0}, gamma=0.1)
    assert finish(policy_iteration(Model(world))).utilities[38, 1] == approx(1e-37, abs=0, rel=1e-9)


def test_a_sweep_looks_one_step_further_and_shows_how():
    model = model_of("slippery")
    sweep = finish(Sweep(model).next())
    assert sweep.estimate().utilities[3, 3] == approx(0.76)
    assert sweep.estimate().utilities[1, 1] == approx(-0.04)
    assert sweep.working(model.states[3, 3]).sums(model.names) == (
        "U(3,3) ← 0.8 × (−0.04 + 1 × 1) + 0.1 × (−0.04 + 1 × 0) + 0.1 × (−0.04 + 1 × 0) = 0.76"
    )
