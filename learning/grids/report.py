"""Solve or learn a world from beginning to end, and judge the result against the exact answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from learning.grids.agent import Settings
from learning.grids.estimate import Error, Estimate, error
from learning.grids.exact import policy_iteration, worth
from learning.grids.model import Model
from learning.grids.run import Run
from learning.grids.sequences import Step, learn_sequences
from learning.work import Work, part

PASSIVE_EPISODES = 20_000
ACTIVE_EPISODES = 2_000


@dataclass(frozen=True)
class Report:
    run: Run
    learnt: Estimate
    truth: Estimate
    error: Error  # over the cells within the agent's reach
    worth: float | None  # of an active agent's policy, from the start; None if it may never end


def usual_episodes(settings: Settings) -> int:
    return PASSIVE_EPISODES if settings.passive else ACTIVE_EPISODES


def learn(
    model: Model,
    settings: Settings,
    episodes: int | None = None,
    sequences: Sequence[Step] = (),
) -> Work[Report]:
    """Learn from the sequences, and then from episodes: by default, none after sequences."""
    truth = yield from part(policy_iteration(model), 0, 0.1)
    run = Run(model, settings, truth.policy)
    yield from part(learn_sequences(run, sequences), 0.1, 0.1)
    if episodes is None:
        episodes = 0 if sequences else usual_episodes(settings)
    yield from part(run.train(episodes), 0.1, 1)
    learnt = yield from part(run.estimate(), 1, 1)
    value = None if settings.passive else (yield from part(worth(model, learnt.policy), 1, 1))
    return Report(run, learnt, truth, error(learnt, truth, run.within_reach()), value)
