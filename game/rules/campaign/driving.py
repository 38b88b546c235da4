"""Teach by doing: drive the van round the yard, and a tree copies you on the open road.

A road is a row of stretches. At each the driver sees where the painted line is and whether a cone
is straight ahead, and then steers. The van moves one stretch on, and at most one lane across.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from game.links import Fields
from game.rules.campaign.cart import Learner, size_of
from game.rules.campaign.task import NO_LUCK, Move, Outcome, Play, Refusal, Task, tree_lab
from learning.tables.table import Table
from learning.trees.tree import Node
from learning.work import Work

STEER = "d"
TURNS = ("left", "straight", "right")  # a move's number; the lanes are counted from the left
LANES = 5

_SITUATIONS = {
    "On the line": ("on line", "all clear"),
    "At a cone": ("on line", "cone ahead"),
    "With the line on my left": ("line to left", "all clear"),
    "With it on my right": ("line to right", "all clear"),
}

Fault: TypeAlias = Literal["", "ditch", "cone", "lost", "swerve"]


class Road(NamedTuple):
    line: tuple[int, ...]  # its lane, at each stretch
    cones: frozenset[tuple[int, int]]  # stretch and lane

    def view(self, stretch: int, lane: int) -> tuple[str, ...]:
        """What the sensors read."""
        line = self.line[stretch]
        side = "on line" if line == lane else "line to left" if line < lane else "line to right"
        return side, "cone ahead" if (stretch + 1, lane) in self.cones else "all clear"

    def crash(self, stretch: int, lane: int) -> Fault:
        return "cone" if (stretch, lane) in self.cones else "" if 0 <= lane < LANES else "ditch"


def read_road(plan: str) -> Road:
    """A row of text for each lane: `-` the line, `A` a cone, `@` a cone on the line."""
    stretches = [*zip(*(line.split() for line in plan.strip().splitlines()), strict=True)]
    line = (next(n for n, letter in enumerate(s) if letter in "-@") for s in stretches)
    cones = (
        (x, n) for x, s in enumerate(stretches) for n, letter in enumerate(s) if letter in "A@"
    )
    return Road(tuple(line), frozenset(cones))


@dataclass(frozen=True)
class Copied(Outcome):
    root: Node
    lanes: tuple[int, ...]  # at each stretch of the road that the van reached
    fault: Fault
    torn: bool  # another reading of the lesson would have got there


class Driving(Task):
    unit = "move"
    sensors = ("view", "road")

    def __init__(self, yard: Road, road: Road) -> None:
        self.yard, self.road, self.limit = yard, road, len(yard.line) - 1

    def lanes(self, play: Play) -> list[int]:
        """Where the player's van has been."""
        lanes = [self.yard.line[0]]
        for move in play:
            lanes.append(lanes[-1] + move.number - 1)
        return lanes

    def examples(self, play: Play) -> list[tuple[str, ...]]:
        steps = enumerate(zip(self.lanes(play), play, strict=False))
        return [(*self.yard.view(x, lane), TURNS[move.number]) for x, (lane, move) in steps]

    def moves(self) -> Sequence[Move]:
        return [Move(STEER, n) for n in range(len(TURNS))]

    def after(self, play: Play, move: Move) -> Play:
        if len(play) == self.limit:
            raise Refusal("That is the end of the yard. Let me try, or undo a move.")
        if crash := self.yard.crash(len(play) + 1, self.lanes((*play, move))[-1]):
            raise Refusal(f"That way lies the {crash}. I'd rather not learn that.")
        return (*play, move)

    def plays(self) -> Iterator[Play]:
        for length in range(1, self.limit + 1):
            for play in product(self.moves(), repeat=length):
                if not any(self.yard.crash(*place) for place in enumerate(self.lanes(play))):
                    yield play

    def lacking(self, play: Play) -> str:
        return "" if play else "Drive a little first. I'm watching."

    def judging(self, play: Play) -> Work[Outcome]:
        learner = Learner(self._table(play))
        drives = [self._drive(root) for root in learner.readings(tuple(range(len(play))))]
        root, lanes, fault = max(drives, key=lambda drive: bool(drive[2]))
        torn = bool(fault) and not all(drive[2] for drive in drives)
        yield 1.0
        return Copied(not fault, size_of(root), root, lanes, fault, torn)

    def describe(self, move: Move) -> str:
        return f"steer {TURNS[move.number]}"

    def remarks(self, play: Play, outcome: Outcome) -> tuple[str, str]:
        assert isinstance(outcome, Copied)
        habits = {
            name: outcome.root.path(view)[-1].prediction
            for name, view in _SITUATIONS.items()
            if self.road.cones or "cone ahead" not in view
        }
        if len(set(habits.values())) == 1:
            habits = {"Whatever happens": habits["On the line"]}
        seen = {example[:-1] for example in self.examples(play)}
        unseen = [name for name, view in _SITUATIONS.items() if view not in seen]
        said = " ".join(
            f"{name}, I go {turn}{' (a guess: I never saw that)' * (name in unseen)}."
            for name, turn in habits.items()
        )
        claim = f"I drive just like you! {said}"
        claim += f" Your lesson could be read two ways. {NO_LUCK}" * outcome.torn
        complaints = {
            "": "",
            "ditch": "It's in the ditch.",
            "cone": "It has flattened a cone.",
            "lost": "It came off the line, and didn't head back.",
            "swerve": "It was on the line, and swerved off for no reason.",
        }
        return claim, complaints[outcome.fault]

    def lab(self, play: Play) -> tuple[str, Fields]:
        return tree_lab(self._table(play), "my driving")

    def _table(self, play: Play) -> Table:
        return Table.from_rows(self.examples(play), (*self.sensors, "steer"))

    def _drive(self, root: Node) -> tuple[Node, tuple[int, ...], Fault]:
        """The van must keep to the line, leave it only for a cone, and head straight back."""
        road, lanes = self.road, [self.road.line[0]]
        fault: Fault = ""
        for stretch, line in enumerate(road.line[:-1]):
            lane = lanes[-1]
            turn = root.path(road.view(stretch, lane))[-1].prediction
            lanes.append(lane + TURNS.index(str(turn)) - 1)
            if crash := road.crash(stretch + 1, lanes[-1]):
                return root, tuple(lanes), crash
            if lane != line and abs(lanes[-1] - line) >= abs(lane - line):
                fault = fault or "lost"
            elif lane == line != lanes[-1] and (stretch + 1, lane) not in road.cones:
                fault = fault or "swerve"
        return root, tuple(lanes), fault
