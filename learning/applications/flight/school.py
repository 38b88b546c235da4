"""Cloning a pilot from a flight log, and examining pilots on courses that no log has seen."""

from collections.abc import Callable
from typing import NamedTuple

from learning.applications.flight.pilots import manual, teacher_of
from learning.applications.flight.simulator import GATES, TICKS, Flight, Pilot
from learning.tables.table import Table
from learning.trees.growing import growing
from learning.trees.pruning import cost_complexity_pruning
from learning.trees.tree import Tree
from learning.work import Work, part

EXAM_COURSES = range(1_000_000, 1_000_100)  # Logs are flown on lower numbers.


class Clone(NamedTuple):
    """The tree that fits a log, slips and all, and what is left of it after pruning."""

    whole: Tree
    pruned: Tree


class Marks(NamedTuple):
    """How a pilot did in the exam."""

    score: float  # the share of gates passed cleanly
    slips: float  # the share of ticks at which it went against the flight manual


class Moment(NamedTuple):
    """One tick of the log: what the manual says, what the teacher did, and what each tree does."""

    manual: str
    teacher: str
    whole: str
    pruned: str


def cloning(log: Table) -> Work[Clone]:
    """Grow a tree from a log, and prune it.

    To stay, a leaf must save one error in every thousand rows, and at least two.
    """
    whole = yield from part(growing(log), 0, 0.97)
    pruned = yield from part(cost_complexity_pruning(whole, max(2, len(log) / 1000)), 0.97, 1)
    return Clone(whole, pruned)


def autopilot(tree: Tree) -> Pilot:
    """A tree at the controls."""
    return lambda readings: str(tree.predict(readings))


def examining(pilot_for: Callable[[int], Pilot], courses: range = EXAM_COURSES) -> Work[Marks]:
    """Fly each course with the pilot that `pilot_for` gives for its number."""
    clean = slips = 0
    for done, seed in enumerate(courses, 1):
        flight, pilot = Flight(seed), pilot_for(seed)
        for _ in range(TICKS):
            readings = flight.readings()
            action = pilot(readings)
            slips += action != manual(readings)
            flight.step(action)
        clean += flight.clean
        yield done / len(courses)
    return Marks(clean / (GATES * len(courses)), slips / (TICKS * len(courses)))


def examining_tree(tree: Tree, courses: range = EXAM_COURSES) -> Work[Marks]:
    """`examining`, with a tree as the pilot."""
    return examining(lambda seed: autopilot(tree), courses)


def replay(clone: Clone, course: int) -> list[Moment]:
    """A logged flight again, with both trees looking over the teacher's shoulder."""
    flight, teacher = Flight(course), teacher_of(course).pilot(course)
    trees, moments = [autopilot(tree) for tree in clone], []
    while not flight.is_over:
        readings = flight.readings()
        moments.append(Moment(*(pilot(readings) for pilot in (manual, teacher, *trees))))
        flight.step(moments[-1].teacher)
    return moments
