"""Three scripted pilots. They know the same flight manual, and each lapses from it in its own way.

A *slip* is a tick at which a pilot does something other than what the manual says. Lapses begin at
random, so nothing on the instruments foretells them: to a learner they are noise.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from learning.applications.flight.simulator import CLIMB, DIVE, HOLD, INSTRUMENTS, Pilot, Readings

_AIM, _UPDRAUGHT, _DISTANCE = map(INSTRUMENTS.index, ("aim", "updraught", "gate distance"))
_OPPOSITE = {CLIMB: DIVE, DIVE: CLIMB, HOLD: DIVE}


def manual(readings: Readings) -> str:
    """Steer for the gap's middle, lean against the gust, and be more exact near the gate."""
    need = readings[_AIM] - readings[_UPDRAUGHT] / 8
    slack = 1 if readings[_DISTANCE] < 30 else 3
    return CLIMB if need > slack else DIVE if need < -slack else HOLD


class Teacher(NamedTuple):
    """A pilot's character: how often a lapse begins, how long it lasts and what it does."""

    name: str
    habit: str
    chance: float  # at each tick
    ticks: int
    lapse: Callable[[str], str]  # what the pilot does instead of the right action

    def pilot(self, seed: int) -> Pilot:
        """This teacher at the controls, for one flight."""
        random = Random(f"{self.name} {seed}").random
        lapse_left = 0

        def act(readings: Readings) -> str:
            nonlocal lapse_left
            if not lapse_left and random() < self.chance:
                lapse_left = self.ticks
            if not lapse_left:
                return manual(readings)
            lapse_left -= 1
            return self.lapse(manual(readings))

        return act


TEACHERS = (
    Teacher("Dozy", "nods off and lets go", 0.07, 5, lambda right: HOLD),
    Teacher("Jumpy", "startles and pulls up", 0.05, 3, lambda right: CLIMB),
    Teacher("Muddle", "mixes up the controls", 0.08, 2, _OPPOSITE.__getitem__),
)


def teacher_of(course: int) -> Teacher:
    """Who flies a course of the log: the teachers take turns."""
    return TEACHERS[course % len(TEACHERS)]
