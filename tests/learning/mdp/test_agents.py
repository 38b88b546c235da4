from dataclasses import replace
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.directions import DOWN, LEFT, RIGHT, UP
from learning.grids.files import load_world
from learning.grids.model import Model
from learning.mdp.model import MDP
from learning.mdp.run import Run
from learning.mdp.settings import AGENT_NAMES, EXPLORATIONS, PASSIVE, Settings
from learning.mdp.solvers import policy_iteration
from learning.mdp.training import learn, train
from learning.mdp.working import DYNA_PLANNING, Q_LEARNING
from learning.work import finish
from tests.learning.grids.worlds import model_of, random_world

ACTIVE = [agent for agent in AGENT_NAMES if agent not in PASSIVE]


def run_of(world, agent, **settings):
    model = model_of(world)
    return Run(model, Settings(agent, **settings), policy_iteration(model).policy)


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
        sums = update.sums(run.mdp).split(" ← ")[1].split(" = ")[0]
        assert eval(sums.replace("×", "*").replace("−", "-")) == approx(update.after, abs=1e-3)
        assert run.mdp.names[update.state] in update.reason(run.mdp)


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
    assert finish(run.estimate()).q_values[1, 1] == {UP: None, RIGHT: -50, DOWN: None, LEFT: None}
    assert (run.state, run.episodes, run.last[2].via) == (run.mdp.start, 0, (2, 1))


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
    agents = ("lms", "td", "adp", "q", "sarsa", "active-adp")
    steps = [finish(learn(model_of("slippery"), Settings(a, seed=1), 50)).run.steps for a in agents]
    assert steps == [342, 342, 342, 614, 855, 575]


@pytest.mark.parametrize("agent", ACTIVE)
def test_agents_learn_an_mdp_whose_states_have_different_actions(agent):
    mdp = MDP(
        {
            "home": {"rest": [(1, "bed", 1)], "work": [(0.9, "office", 0), (0.1, "home", 0)]},
            "office": {"a": [(1, "bed", 2)], "b": [(1, "bed", 5)], "c": [(1, "home", -1)]},
        },
        gamma=0.9,
    )
    learnt = train(mdp, agent, episodes=500, seed=0)
    assert learnt.policy == {"home": "work", "office": "b"}
    assert len(learnt.returns) == len(learnt.lengths) == 500


@pytest.mark.parametrize("agent", PASSIVE)
def test_passive_agents_can_follow_the_random_policy(agent):
    report = finish(learn(load_world("sutton-4.1"), Settings(agent), 1500, policy="random"))
    assert report.truth.utilities[1, 1] == approx(-22)
    assert report.error.rms < 2


def test_monte_carlo_counts_only_first_visits():
    world = model_of("moves: walk\nstep: -1\nS . 0")
    typed = "(1,1) (2,1) (1,1) (2,1) (3,1)"
    assert train(world, "mc", sequences=typed).utilities[1, 1] == -4
    assert train(world, "lms", sequences=typed).utilities[1, 1] == -3


def test_planning_makes_dyna_q_learn_the_maze_in_a_few_episodes():
    def steps_after_the_second(planning):
        book = {"alpha": 0.1, "epsilon": 0.1, "planning": planning}
        runs = [train(load_world("dyna-maze"), "dyna-q", 8, seed=s, **book) for s in range(4)]
        return sum(sum(run.lengths[3:]) for run in runs) / 20

    assert steps_after_the_second(50) < 25
    assert steps_after_the_second(0) > 100


def test_dyna_q_shows_its_planning_steps_and_without_them_is_q_learning():
    run = run_of("dyna-maze", "dyna-q", planning=5)
    run.agent.log = []
    run.advance()
    assert [update.rule for update in run.agent.log] == [Q_LEARNING] + [DYNA_PLANNING] * 5
    world = load_world("slippery")
    assert train(world, "dyna-q", 50, planning=0) == train(world, "q", 50)


@pytest.mark.parametrize("agent", ACTIVE)
def test_an_optimists_ties_head_for_an_exit(agent):
    world = replace(load_world("random-walk"), walk=False)
    assert finish(learn(world, Settings(agent, "optimism"), 1000)).worth == 1


def test_breaking_ties_gives_away_nothing_that_the_agent_has_not_learnt():
    world = model_of("S . . . . . +1")
    assert finish(learn(world, Settings("q"), 1)).worth is None


def test_each_episode_draws_its_start():
    mdp = MDP({s: {"go": [(1, None, r)]} for s, r in (("a", 0), ("b", 1))}, 1, {"a": 0.2, "b": 0.8})
    assert sum(train(mdp, "td", 1000).returns) == approx(800, abs=40)
