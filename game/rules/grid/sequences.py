"""Episodes that the player types, for an agent to learn from."""

from functools import lru_cache

from learning.errors import InputError
from learning.mdp.episodes import read_episodes
from learning.mdp.model import MDP, State
from learning.mdp.run import Run, Step
from learning.mdp.settings import Settings
from learning.mdp.training import practising, trace_literally
from learning.work import finish

LONGEST = 20_000  # characters


def read_script(text: str, mdp: MDP, settings: Settings) -> list[Step]:
    """The steps of the episodes. An active agent must be told each action."""
    if len(text) > LONGEST:
        raise InputError(f"The lab takes {LONGEST:,} characters of sequences at most.")
    steps = read_episodes(text, mdp)
    unclear = next((step for step in steps if step.action is None), None)
    if unclear and not settings.passive:
        Run(mdp, settings).replay(unclear)  # which refuses it, and says why
    return steps


@lru_cache(maxsize=1)
def literal_differences(text: str, mdp: MDP) -> dict[State, tuple[float, float]]:
    """Where Kerber's LMS pseudocode, traced literally, gives no mean: the mean, and its result."""
    run = Run(mdp, Settings("lms"), "random")
    steps = read_script(text, mdp, run.settings)
    means = finish(practising(run, 0, steps)).utilities
    literal = finish(trace_literally(run, steps)).utilities
    return {
        state: (means[state], literal[state])
        for state in sorted(means, key=str)
        if abs(means[state] - literal[state]) > 1e-9
    }
