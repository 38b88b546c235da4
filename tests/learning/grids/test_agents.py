from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.agent import AGENT_NAMES, EXPLORATIONS, PASSIVE, Settings
from learning.grids.exact import policy_iteration
from learning.grids.model import Model
from learning.grids.report import learn
from learning.grids.run import Run
from learning.grids.world import DOWN, LEFT, RIGHT, UP
from learning.work import finish
from tests.learning.grids.worlds import model_of, random_world

ACTIVE = [agent for agent in AGENT_NAMES if agent not in PASSIVE]


def run_of(world, agent, **settings):
    model = model_of(world)
    return Run(model, Settings(agent, **settings), finish(policy_iteration(model)).policy)


@pytest.mark.parametrize("agent", PASSIVE)
def test_passive_agents_learn_the_walk(agent):
    assert finish(learn(model_of("random-walk"), Settings(agent, seed=7))).error.largest < 0.05


@pytest.mark.parametrize("agent", PASSIVE)
def test_passive_agents_follow_the_best_policy(agent):
    report = finish(learn(model_of("discounted"), Settings(agent), 3000))
    assert report.learnt.policy == report.truth.policy
    assert report.learnt.utilities[1, 1] == approx(0.4907, abs=0.02)


@pytest.mark.parametrize("exploration", ["epsilon", "optimism"])
@pytest.mark.parametrize("agent", ACTIVE)
def test_explorers_find_a_good_policy(agent, exploration):
    assert finish(learn(model_of("slippery"), Settings(agent, exploration))).worth > 0.7053 - 0.05


def test_greedy_agents_often_get_stuck():
    model = model_of("slippery")
    worths = [finish(learn(model, Settings("q", "greedy", seed=s), 500)).worth for s in range(10)]
    assert sum(worth is None or worth < 0.7053 - 0.05 for worth in worths) >= 4


def test_q_learning_finds_the_edge_and_sarsa_a_safer_way():
    q, sarsa = (finish(learn(model_of("cliff"), Settings(agent))) for agent in ("q", "sarsa"))
    assert q.worth == -13
    assert sarsa.worth in (-15, -17)
    assert sum(sarsa.run.returns[-200:]) > sum(q.run.returns[-200:])


@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_single_steps_with_working_are_the_fast_run(agent):
    fast, slow, other = (run_of("slippery", agent, seed=seed) for seed in (3, 3, 4))
    finish(fast.train(30))
    finish(other.train(30))
    slow.agent.log = []
    while slow.episodes < 30:
        slow.advance()
        finish(slow.estimate())
    assert finish(slow.estimate()) == finish(fast.estimate())
    assert slow.returns == fast.returns != other.returns


@pytest.mark.parametrize("exploration", EXPLORATIONS)
@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_the_printed_sums_come_to_the_new_value(agent, exploration):
    run = run_of("discounted", agent, exploration=exploration)
    run.agent.log = []
    finish(run.train(4))
    finish(run.estimate())
    assert run.agent.log
    for update in run.agent.log:
        sums = update.sums(run.model.names).split(" ← ")[1].split(" = ")[0]
        assert eval(sums.replace("×", "*").replace("−", "-")) == approx(update.after, abs=1e-3)
        assert run.model.names[update.state] in update.reason(run.model.names)


def test_td_by_hand():
    run = run_of("moves: walk\nstep: -1\ngamma: 0.5\nS . +8", "td", alpha=0.5)
    for direction in (RIGHT, UP, RIGHT, RIGHT):  # UP is the edge, and no step
        run.steer(direction)
    # U(1) = −0.5; U(2) = (−1 + 4)/2; then U(1) = −0.5 + (−1 + 0.75 + 0.5)/2.
    assert run.agent.U == [-0.375, 1.5, 8]
    assert (run.steps, run.returns) == (3, [-1 - 0.5 + 2])


def test_a_fall_costs_the_cliffs_reward_and_the_episode_goes_on():
    run = run_of("cliff", "q", alpha=0.5)
    run.steer(RIGHT)
    assert finish(run.estimate()).q_values[1, 1] == [None, -50, None, None]
    assert (run.state, run.episodes, run.last[2].cliff) == (run.model.start, 0, (2, 1))


@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_nothing_leaks_from_an_exit_into_the_next_start(agent):
    utilities = finish(learn(model_of("step: -1\nS +5"), Settings(agent), 200)).learnt.utilities
    assert utilities == approx({(1, 1): 4, (2, 1): 5})


@pytest.mark.parametrize("agent", PASSIVE)
def test_a_world_without_exits_is_learnt_under_the_step_limit(agent):
    model = model_of("moves: walk\ngamma: 0.5\nstep: 1\nS . .")
    report = finish(learn(model, Settings(agent, max_steps=100), 5))
    assert (report.run.steps, report.run.cut_off) == (500, 5)
    assert report.error.largest < 1e-3


def test_lms_takes_no_evidence_from_a_sequence_without_its_end():
    run = run_of("cliff", "lms", max_steps=2)
    run.steer(DOWN)
    run.steer(LEFT)
    assert (run.cut_off, finish(run.estimate()).utilities) == (1, {})


def test_an_active_agent_on_a_walk_gets_a_message():
    with pytest.raises(InputError, match="random walk"):
        run_of("random-walk", "q")


def test_every_agent_copes_with_random_worlds():
    random = Random(2)
    for _ in range(40):
        model = Model(random_world(random, gammas=(0.0, 0.9)))
        agent = random.choice(PASSIVE if model.world.walk else [*AGENT_NAMES])
        settings = Settings(agent, random.choice(EXPLORATIONS), max_steps=60)
        assert finish(learn(model, settings, 10)).error.largest < 200


def test_a_seed_gives_the_same_run_in_every_release():
    steps = [
        finish(learn(model_of("slippery"), Settings(a, seed=1), 50)).run.steps for a in AGENT_NAMES
    ]
    assert steps == [342, 342, 342, 614, 855, 575]
