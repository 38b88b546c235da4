"""What Check my working asks of an agent: the next update that it would make."""

from typing import NamedTuple

from game.rules.grid.learner import Learner
from learning.mdp.agents.lms import LMS
from learning.mdp.model import END
from learning.mdp.working import FIRST_VISIT, Update
from learning.work import finish

_LOOK_AHEAD = 2000  # steps


class Coming(NamedTuple):
    """An update that has not been made yet."""

    update: Update
    steps: int  # until it is
    age: int  # how many others those steps make after it
    percepts: list[tuple[int, float]]  # from its visit on, if it waits for the episode's end


def coming_update(learner: Learner, state: int | None = None) -> Coming | None:
    """The update of the next real step, found on a copy of the learner.

    An agent that updates many states at an episode's end is asked about `state`, if that is among
    them, and otherwise about one near the end.
    """
    ahead = learner.copy()
    for steps in range(1, _LOOK_AHEAD + 1):  # noqa: B007
        finish(ahead.step(1, {}))
        if ahead.newest:
            break
    else:
        return None
    finish(ahead.take_stock())
    agent, updates = ahead.run.agent, ahead.newest
    update, percepts = updates[0], []
    if isinstance(agent, LMS):
        states = [update.state for update in updates]
        update = updates[states.index(state if state in states else states[:3][-1])]
        visits = [n for n, (visited, _) in enumerate(agent.percepts) if visited == update.state]
        since = agent.percepts[visits[0 if update.rule is FIRST_VISIT else -1] :]
        percepts = [percept for percept in since if ahead.run.mdp.labels[percept[0]] is not END]
    ages = (age for age, made in enumerate(reversed(ahead.updates)) if made is update)
    return Coming(update, steps, next(ages, 0), percepts)
