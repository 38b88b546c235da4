from dataclasses import replace
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.directions import ARROWS, COMPASS, DOWN, LEFT, RIGHT, UP
from learning.grids.model import Model
from learning.grids.world import World
from learning.mdp.exact import solving, worth
from learning.mdp.model import MDP
from learning.mdp.solvers import evaluate_policy, policy_iteration, value_iteration
from learning.mdp.sweeps import Sweep
from learning.work import finish
from tests.learning.grids.worlds import linear_solve, model_of, random_world
from tests.learning.mdp.problems import bellman_gap, open_floor, scattered

both_solvers = pytest.mark.parametrize("solver", [policy_iteration, value_iteration])


@both_solvers
def test_the_lectures_walk(solver):
    seventy_ninths = [-3, 7, 17, 79, -13, -35, -79, -23, -33, -43, -61]
    answer = solver(model_of("random-walk"))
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
    answer = solver(model_of(name))
    assert [*answer.utilities.values()] == approx([*map(float, utilities.split())], abs=5e-5)
    assert "".join(ARROWS[action] for action in answer.policy.values()) == arrows


def test_the_cliffs_edge_and_its_top_row():
    model = model_of("cliff")
    assert policy_iteration(model).utilities[1, 1] == -13
    top = {(x, y): DOWN if x == 12 else RIGHT if y == 4 else UP for x, y in model.cells}
    assert finish(worth(model, top)) == -17


def test_the_cliff_is_gymnasiums():
    gymnasium = pytest.importorskip("gymnasium")
    theirs, model = gymnasium.make("CliffWalking-v1").unwrapped.P, model_of("cliff")
    numbers = [(4 - row) * 12 + column - 1 for column, row in model.cells]
    for state, moves in enumerate(model.moves):
        for action, [outcome] in enumerate(moves):
            chance, after, reward = outcome.chance, outcome.state, outcome.reward
            ours = (chance, numbers[after], reward, after in model.exits)
            assert [ours] == theirs[numbers[state]][action]


def test_solvers_agree_with_a_linear_solve_on_random_worlds():
    random, solved = Random(1), 0
    for count in range(200):
        model = Model(world := random_world(random))
        try:
            answer = policy_iteration(model)
        except InputError:
            assert world.gamma == 1
            continue
        solved += 1
        expected, improved = linear_solve(world, [*answer.utilities], answer.policy)
        assert [*answer.utilities.values()] == approx(expected, abs=1e-7)
        assert improved == approx(expected, abs=1e-7)
        for cell, utility in evaluate_policy(model, answer.policy).utilities.items():
            assert utility == approx(answer.utilities[cell])
        guess = {cell: random.choice(COMPASS) for cell in model.cells}
        assert finish(solving(model, guess)).policy == answer.policy
        if count % 5 == 0:
            assert value_iteration(model).utilities == approx(answer.utilities, abs=1e-6)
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
        solver(model_of(text))
    assert solver(model_of("gamma: 0.9\n" + text)).utilities


@both_solvers
def test_a_sealed_room_has_no_utility_and_spoils_nothing(solver):
    assert solver(model_of("step: -1\n. # S +5")).utilities == {(3, 1): 4, (4, 1): 5}


def test_free_steps_still_give_a_policy_that_leaves():
    model = Model(replace(model_of("slippery").world, step_reward=0))
    assert finish(worth(model, policy_iteration(model).policy)) == approx(1)


def test_an_exit_of_zero_is_an_exit_and_gets_no_step_reward():
    assert policy_iteration(model_of("step: -1\nS 0")).utilities == {(1, 1): -1, (2, 1): 0}


def test_a_policy_that_never_leaves_has_no_worth():
    assert finish(worth(model_of("cliff"), {(1, 1): LEFT})) is None


def test_a_far_exit_under_a_heavy_discount_is_still_found():
    world = World(40, 1, start=(40, 1), exits={(1, 1): 1, (39, 1): 0}, gamma=0.1)
    assert policy_iteration(Model(world)).utilities[38, 1] == approx(1e-37, abs=0, rel=1e-9)


def test_a_sweep_looks_one_step_further_and_shows_how():
    model = model_of("slippery")
    sweep = Sweep(model).next()
    assert sweep.estimate().utilities[3, 3] == approx(0.76)
    assert sweep.estimate().utilities[1, 1] == approx(-0.04)
    assert sweep.working(model.states[3, 3]).sums(model) == (
        "U(3,3) ← 0.8 × (−0.04 + 1 × 1) + 0.1 × (−0.04 + 1 × 0) + 0.1 × (−0.04 + 1 × 0) = 0.76"
    )


@both_solvers
@pytest.mark.parametrize("room", [". ", "(+1) "])
def test_a_loop_that_the_robot_cannot_reach_spoils_nothing(solver, room):
    utilities = solver(model_of(f". . . +1\n. # . -1\nS . # {room}")).utilities
    assert utilities[1, 1] == approx(1)
    assert (4, 1) not in utilities


def test_a_dead_end_that_can_be_reached_is_named():
    mdp = MDP({"a": {"out": [(1, "z", 0)], "in": [(1, "pit", 0)]}, "pit": {"x": [(1, "pit", -1)]}})
    with pytest.raises(InputError, match="no exit can be reached from pit"):
        policy_iteration(mdp)


@pytest.mark.parametrize(
    ("table", "gamma"),
    [(scattered(600, Random(0)), 0.99), (open_floor(25), 0.9), (open_floor(25), 1)],
    ids=["scattered", "floor", "floor with no discount"],
)
def test_the_shortcuts_for_large_mdps_give_the_bellman_solution(table, gamma):
    assert bellman_gap(table, gamma, policy_iteration(MDP(table, gamma)).utilities) < 1e-8


def test_news_of_a_reward_crosses_a_long_corridor_in_a_few_rounds():
    last = 999
    table = {
        s: {"back": [(1, max(s - 1, 0), 0)], "on": [(1, min(s + 1, last), s == last)]}
        for s in range(last + 1)
    }
    progress = []
    answer = finish(solving(MDP(table, 0.99)), progress.append)
    assert answer.utilities[0] == approx(100 * 0.99**last)
    assert len(progress) < 200  # It took a round, and so a pause, for each state.


def test_large_worlds_agree_with_a_linear_solve():
    random = Random(3)
    for _ in range(8):
        world = replace(random_world(random), columns=16, rows=14)
        answer = policy_iteration(world)
        expected, improved = linear_solve(world, [*answer.utilities], answer.policy)
        assert [*answer.utilities.values()] == approx(expected, abs=1e-7) == improved.tolist()


def test_a_tie_is_shown_as_a_tie():
    model = model_of("slippery")
    sweep = Sweep(model).next()
    assert sweep.estimate().best((1, 1)) == [*COMPASS]
    assert (1, 1) not in sweep.estimate().policy
    assert "a tie between ↑, →, ↓ and ←" in sweep.working(model.start).reason(model)


@both_solvers
def test_free_waiting_does_not_keep_a_reward_without_its_cost(solver):
    table = {"a": {"wait": [(1, "a", 0)], "go": [(1, "b", 2)]}, "b": {"pay": [(1, "out", -1)]}}
    answer = solver(MDP(table, gamma=1))
    assert (answer.utilities["a"], answer.policy["a"]) == (approx(1), "go")


@both_solvers
def test_a_loop_whose_rewards_cancel_out_has_utilities(solver):
    table = {"a": {"on": [(1, "b", 1)], "quit": [(1, "out", 5)]}, "b": {"on": [(1, "a", -1)]}}
    assert solver(MDP(table, gamma=1)).utilities == approx({"a": 5, "b": 4, "out": 0})


@both_solvers
@pytest.mark.parametrize("reward", [1e-12, 1, 1e12])
def test_the_unit_of_reward_makes_no_difference(solver, reward):
    answer = solver(MDP({"a": {"stay": [(1, "a", reward)]}}, gamma=0.9))
    assert answer.utilities["a"] / reward == approx(10)


@pytest.mark.parametrize("seed", range(4))
def test_the_solvers_agree_on_small_undiscounted_mdps(seed):
    random, solved = Random(seed), 0

    def outcomes():
        ways = random.choice([1, 1, 2])
        return [(1 / ways, random.randrange(5), random.choice([0, 0, 1, -1])) for _ in range(ways)]

    for _ in range(150):
        try:
            mdp = MDP({state: {"x": outcomes(), "y": outcomes()} for state in range(4)})
            exact = policy_iteration(mdp)
        except InputError:
            continue
        solved += 1
        assert value_iteration(mdp).utilities == approx(exact.utilities, abs=1e-7)
    assert solved > 20


@pytest.mark.parametrize("exits", [0, 1])
def test_value_iteration_settles_on_a_large_mdp_with_hardly_any_discount(exits):
    table = scattered(200, Random(1))
    for state in range(exits):
        del table[state]
    answer = value_iteration(MDP(table, 0.999))
    assert bellman_gap(table, 0.999, answer.utilities) < 1e-8


@pytest.mark.parametrize("name", ["book", "sutton-4.1", "frozen-lake", "forest", "gambler"])
def test_stepping_through_policy_iteration_ends_at_the_best_policy(name):
    sweep, worths = Sweep(model := model_of(name), "random"), []
    while not sweep.stable:
        sweep = sweep.evaluated()
        worths.append(sweep.estimate().start_utility)
        sweep = sweep.improved()
    assert sweep.estimate().utilities == approx(policy_iteration(model).utilities)
    assert worths == approx(sorted(worths))


def test_three_sweeps_of_the_random_policy_are_enough_in_suttons_figure():
    sweep = Sweep(model := model_of("sutton-4.1"), "random").next().next().next().improved()
    assert evaluate_policy(model, sweep.estimate().policy).utilities == approx(
        policy_iteration(model).utilities
    )


def test_painted_arrows_are_evaluated_and_the_rest_is_random():
    model = model_of("step: -1\nS . 0")
    assert evaluate_policy(model, {(1, 1): RIGHT}).utilities[2, 1] == approx(-5)
    assert evaluate_policy(model, {(1, 1): RIGHT}, sweeps=2).utilities[2, 1] == approx(-1.75)
    with pytest.raises(InputError, match=r"never reaches an exit from \(1,1\)"):
        evaluate_policy(model, {(1, 1): LEFT})
    with pytest.raises(InputError, match="A policy is"):
        evaluate_policy(model, [RIGHT, RIGHT])
    with pytest.raises(InputError, match="has no action 'jump'"):
        evaluate_policy(model, {(1, 1): "jump"})


def test_a_working_spells_out_a_diagonal():
    model = Model(World(2, 2, exits={(2, 2): 1}, kings=True, gamma=0.5))
    assert "is up-right." in Sweep(model).next().working(model.start).reason(model)
