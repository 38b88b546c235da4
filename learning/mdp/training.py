"""Train an agent from beginning to end, and judge the result against the exact answer."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from learning.errors import InputError
from learning.mdp.agents.lms import LiteralLMS
from learning.mdp.environments import LiveRun, is_environment
from learning.mdp.episodes import read_episodes
from learning.mdp.estimate import Error, Estimate, error
from learning.mdp.exact import evaluating, solving, worth
from learning.mdp.model import Policy, Problem, as_mdp
from learning.mdp.run import Run, Step
from learning.mdp.settings import Settings
from learning.work import Work, finish, part

PASSIVE_EPISODES = 20_000
ACTIVE_EPISODES = 2_000
USUAL_STEPS = 3_000_000  # unless a number of episodes is asked for, training stops about here
UPDATES_LOGGED = 10_000
LIVE_GAMMA = 0.99


@dataclass(frozen=True)
class Trained(Estimate):
    """What an agent has learnt, and how its episodes went."""

    returns: Sequence[float] = field(default=(), repr=False)  # each one's discounted reward
    lengths: Sequence[int] = field(default=(), repr=False)  # and its steps


def train(
    problem: Any,
    agent: str = "q",
    episodes: int | None = None,
    *,
    sequences: str = "",
    policy: Policy | None = None,
    gamma: float | None = None,
    **settings: Any,
) -> Trained:
    """Let an agent learn an MDP, a world or a live Gymnasium environment.

    It learns from the typed `sequences` first. A passive agent follows `policy`: by default the
    best one. The other arguments are those of `Settings`, such as `seed`, `alpha` and `epsilon`.
    """
    chosen = Settings(agent, **settings)
    if is_environment(problem):
        run: Run = LiveRun(problem, chosen, policy, LIVE_GAMMA if gamma is None else gamma)
    else:
        mdp = as_mdp(problem) if gamma is None else as_mdp(problem).with_gamma(gamma)
        if chosen.passive and policy in (None, "best"):
            only_given = sequences and not episodes  # Then no policy is ever followed.
            policy = "random" if only_given else finish(solving(mdp)).policy
        run = Run(mdp, chosen, policy)
    steps = read_episodes(sequences, run.mdp) if sequences else []
    learnt = finish(practising(run, episodes, steps))
    tables = (learnt.utilities, learnt.policy, learnt.q_values, learnt.visits)
    return Trained(*tables, run.mdp, run.returns, run.lengths)


@dataclass(frozen=True)
class Report:
    run: Run
    learnt: Estimate
    truth: Estimate | None  # None only after given episodes, in a world that has no answer
    error: Error | None  # over the states within the agent's reach
    worth: float | None  # of an active agent's policy, from the start; None if it may never end


def learn(
    problem: Problem,
    settings: Settings,
    episodes: int | None = None,
    sequences: Sequence[Step] = (),
    policy: Policy | None = None,
    logged: bool = False,
) -> Work[Report]:
    """Learn from the sequences, and then from episodes: by default, none after sequences.

    If `logged`, the agent's `log` keeps the working of its last updates.
    """
    mdp = as_mdp(problem)
    policy = policy if settings.passive and policy else "best"
    try:
        truth = yield from part(evaluating(mdp, policy), 0, 0.1)
    except InputError:
        if episodes or not sequences:
            raise
        truth, policy = None, "random"
    run = Run(mdp, settings, truth.policy if truth and policy == "best" else policy)
    run.agent.log = deque(maxlen=UPDATES_LOGGED) if logged else None
    learnt = yield from part(practising(run, episodes, sequences), 0.1, 1)
    value = None if settings.passive else (yield from part(worth(mdp, learnt.policy), 1, 1))
    gap = error(learnt, truth, run.within_reach()) if truth else None
    return Report(run, learnt, truth, gap, value)


def practising(run: Run, episodes: int | None, sequences: Sequence[Step] = ()) -> Work[Estimate]:
    yield from part(learn_sequences(run, sequences), 0, 0)
    if episodes is not None:
        yield from run.train(episodes)
    elif not sequences:
        goal = usual_episodes(run.settings)
        # An agent that plans takes fewer steps in a slice, and so is given fewer in all.
        steps = min(USUAL_STEPS, 3000 * run.agent.steps_per_slice)
        while run.episodes < goal:
            run.advance(run.agent.steps_per_slice, goal)
            if run.steps >= steps:
                goal = run.episodes + (run.episode_steps > 0)
            yield min(1, max(run.episodes / goal, run.steps / steps))
    return (yield from part(run.estimate(), 1, 1))


def usual_episodes(settings: Settings) -> int:
    return PASSIVE_EPISODES if settings.passive else ACTIVE_EPISODES


def learn_sequences(run: Run, steps: Sequence[Step]) -> Work[None]:
    for count, step in enumerate(steps):
        run.replay(step)
        if count % 1000 == 0:
            yield count / len(steps)


def trace_literally(run: Run, steps: Sequence[Step]) -> Work[Estimate]:
    """What Kerber's LMS pseudocode makes of the sequences, in the same world as a run."""
    literal = Run(run.mdp, Settings("lms"), run.policy or "random")
    policy = run.mdp.numbered(literal.policy)
    literal.agent = LiteralLMS(literal.agent.choices, run.mdp.gamma, literal.settings, policy)
    yield from learn_sequences(literal, steps)
    return (yield from literal.estimate())
