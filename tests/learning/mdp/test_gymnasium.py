import warnings

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE
from learning.grids.files import load_world
from learning.mdp.model import MDP
from learning.mdp.solvers import evaluate_policy, policy_iteration
from learning.mdp.training import train

gymnasium = pytest.importorskip("gymnasium")


@pytest.mark.parametrize(
    ("name", "gamma", "start"),
    [
        ("FrozenLake-v1", 0.99, 0.5420),
        ("FrozenLake8x8-v1", 0.99, 0.4146),
        ("Taxi-v4", 0.99, 6.3275),
        ("CliffWalking-v1", 1, -13),
    ],
)
def test_a_toy_text_table_is_solved(name, gamma, start):
    env = gymnasium.make(name)
    result = policy_iteration(MDP.from_gymnasium(env, gamma=gamma))
    assert result.start_utility == approx(start, abs=1e-4)
    assert [*result.utilities] == [*range(env.observation_space.n)]


def test_the_built_in_lake_is_gymnasiums():
    theirs = policy_iteration(MDP.from_gymnasium(gymnasium.make("FrozenLake8x8-v1"), gamma=0.99))
    ours = policy_iteration(load_world("frozen-lake-8x8"))
    assert [*ours.utilities.values()] == approx([*theirs.utilities.values()])


@pytest.mark.parametrize("agent", ["q", "dyna-q", "active-adp"])
def test_a_live_environment_is_learnt(agent):
    env = gymnasium.make("CliffWalking-v1")
    learnt = train(env, agent, episodes=300, seed=0, gamma=1)
    assert evaluate_policy(MDP.from_gymnasium(env), learnt.policy).start_utility == -13


def test_a_live_run_follows_its_seed_and_the_environments_step_limit():
    def run(seed):
        return train(gymnasium.make("FrozenLake-v1", max_episode_steps=5), "sarsa", 50, seed=seed)

    assert run(1).lengths == run(1).lengths != run(2).lengths
    assert max(run(1).lengths) == 5


def test_blackjack_has_no_table_and_is_learnt_all_the_same():
    env = gymnasium.make("Blackjack-v1")
    with pytest.raises(InputError, match="no table"):
        MDP.from_gymnasium(env)
    assert train(env, "q", 3000).policy[20, 10, 0] == 0  # stick


def test_an_environment_that_is_not_discrete_is_refused():
    with pytest.raises(InputError, match="Discrete"):
        train(gymnasium.make("CartPole-v1"), "q", 1)


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_world_is_an_environment_with_the_same_worth(name):
    from gymnasium.utils.env_checker import check_env

    world = load_world(name)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(world.to_gymnasium())
    back = MDP.from_gymnasium(world.to_gymnasium(), gamma=world.gamma)
    assert policy_iteration(back).start_utility == approx(policy_iteration(world).start_utility)


def test_playing_the_environment_earns_the_utility():
    env, best = (world := load_world("slippery")).to_gymnasium(), policy_iteration(world).policy
    total = 0
    for episode in range(2000):
        (state, _), ended = env.reset(seed=None if episode else 0), False
        while not ended:
            state, reward, ended, _, _ = env.step(env.actions.index(best[env.labels[state]]))
            total += reward
    assert total / 2000 == approx(0.7053, abs=0.02)


def test_a_live_runs_start_is_where_the_environment_begins():
    learnt = train(gymnasium.make("CliffWalking-v1"), "q", episodes=300, gamma=1, alpha=1)
    assert learnt.start_utility == -13
