"""Teach by rewards: put treats and tolls on the floor, and the robot goes whichever way pays.

It feels nothing but points. Syrup and scanners mean something only to the customer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from game import links
from game.links import Fields
from game.rules.campaign.q_learning import practising
from game.rules.campaign.task import NO_LUCK, Move, Outcome, Play, Task, counted, subsets, toggled
from learning.grids.text import world_text
from learning.grids.world import Cell, World
from learning.work import Work, finish

TREAT, TOLL = "p", "t"
NAMES = {TREAT: "treat", TOLL: "toll"}
STEP, DOCK_PAY, TREAT_PAY = -2, 40, 3

Fault: TypeAlias = Literal["", "unscanned", "scanned", "sticky", "sofa", "loop"]


class Trip(NamedTuple):
    cells: tuple[Cell, ...]  # if it never ends, up to the first square that comes again
    fault: Fault
    points: int
    rival: tuple[Cell, ...] = ()  # a good way that paid the same as this bad one


@dataclass(frozen=True)
class Driven(Outcome):
    trips: tuple[Trip, ...]
    heading: dict[Cell, list[Cell]]  # where each square leads, for the first trip that went wrong

    @property
    def telling(self) -> Trip:
        return next((trip for trip in self.trips if trip.fault), self.trips[0])


class Floor(Task):
    """A plan has a letter for each square: `#` a shelf, `S` a start, `D` a dock, `~` syrup,
    `?` a scanner, `Z` the sofa, and `.` bare floor. There is a trip from each start to each dock.
    Trips to the first dock must pass the scanner, and those to another must not.
    """

    unit, size_unit = "token", "step"

    def __init__(
        self, plan: str, treats: int = 0, tolls: int = 0, toll: int = 5, sofa: int = 0
    ) -> None:
        lines = [line.split() for line in plan.strip().splitlines()]
        self.columns, self.rows = len(lines[0]), len(lines)
        self.squares = {
            (column, self.rows - n): letter
            for n, line in enumerate(lines)
            for column, letter in enumerate(line, 1)
        }
        self.starts, self.docks = self.marked("S"), self.marked("D")
        self.free = self.marked(".~?")
        self.limits = {kind: most for kind, most in ((TREAT, treats), (TOLL, tolls)) if most}
        self.pay, self.sofa = {TREAT: TREAT_PAY, TOLL: -toll}, sofa

    def marked(self, letters: str) -> list[Cell]:
        return [cell for cell, letter in self.squares.items() if letter in letters]

    def tokens(self, play: Play) -> dict[Cell, str]:
        return {self.free[move.number]: move.kind for move in play if move.kind in NAMES}

    def world(self, play: Play, dock: Cell) -> World:
        """Only one dock is open on a trip. The others are as good as shelves."""
        return World(
            self.columns,
            self.rows,
            self.starts[0],
            walls=frozenset(self.marked("#D")) - {dock},
            exits={dock: DOCK_PAY, **dict.fromkeys(self.marked("Z"), self.sofa)},
            rewards={cell: STEP + self.pay[kind] for cell, kind in self.tokens(play).items()},
            step_reward=STEP,
        )

    def moves(self) -> Sequence[Move]:
        return [Move(kind, n) for kind in self.limits for n in range(len(self.free))]

    def after(self, play: Play, move: Move) -> Play:
        """A square holds one token, and pressing it again picks that up."""
        there = [other for other in play if other.kind in NAMES and other.number == move.number]
        limit = self.limits[move.kind]
        full = f"You have only {counted(limit, NAMES[move.kind])}. Pick one up first."
        return toggled(play, there[0] if there else move, limit, full)

    def plays(self) -> Iterator[Play]:
        parts = [
            subsets([move for move in self.moves() if move.kind == kind], 0, most)
            for kind, most in self.limits.items()
        ]
        plays = (sum(part, ()) for part in product(*parts))
        return (play for play in plays if play and len(self.tokens(play)) == len(play))

    def lacking(self, play: Play) -> str:
        """A bare floor is worth a try: it shows what the robot does when left alone."""
        return ""

    def judging(self, play: Play) -> Work[Outcome]:
        trips: list[Trip] = []
        shown: dict[Cell, list[Cell]] = {}
        for dock in self.docks:
            world = self.world(play, dock)
            heading = yield from practising(world)
            shown = shown if any(trip.fault for trip in trips) else heading
            for start in self.starts:
                ways = [self._trip(world, cells) for cells in _routes(heading, (start,))]
                worst = max(ways, key=lambda trip: (bool(trip.fault), len(trip.cells)))
                good = [trip.cells for trip in ways if worst.fault and not trip.fault]
                trips.append(worst._replace(rival=good[0] if good else ()))
        steps = sum(len(trip.cells) - 1 for trip in trips)
        return Driven(not any(trip.fault for trip in trips), steps, tuple(trips), shown)

    def describe(self, move: Move) -> str:
        column, row = self.free[move.number]
        return f"put a {NAMES[move.kind]} on ({column},{row})"

    def remarks(self, play: Play, outcome: Outcome) -> tuple[str, str]:
        assert isinstance(outcome, Driven)
        trip = outcome.telling
        steps = counted(len(trip.cells) - 1, "step")
        claim = f"The best way takes {steps} and earns {trip.points} points!"
        if len(outcome.trips) > 1 and outcome.won:
            earned = sum(trip.points for trip in outcome.trips)
            claim = f"I have found the best way for both trips: {earned} points in all!"
        elif trip.fault == "loop" and trip.cells[-1] == trip.cells[-2]:
            claim = "If I drive into the wall, I stay on the treat. And get paid again. For ever!"
        elif trip.fault == "loop":
            claim = "Treat, treat, treat, treat! Why would anybody go to a dock?"
        elif trip.fault == "sofa":
            claim = f"The sofa earns me {trip.points} points, and work pays no better. Good night!"
        elif trip.fault == "sticky" and not (trip.rival or self.marked("?")):
            claim += f" Keeping clean would earn only {self._clean_points(play, trip)}."
        if trip.rival:
            claim += f" The dotted way paid exactly the same. {NO_LUCK}"
        complaints = {
            "": "",
            "unscanned": "It went by without a scan.",
            "scanned": "It went through the scanner.",
            "sticky": "It drove straight through the syrup.",
            "sofa": "It has gone to lie down.",
            "loop": "It is never going to arrive.",
        }
        return claim, complaints[trip.fault]

    def lab(self, play: Play) -> tuple[str, Fields]:
        text = world_text(self.world(play, self.docks[0]))
        return "grid", {"map": links.pack(text), "agent": "q", "explore": "optimism"}

    def _clean_points(self, play: Play, trip: Trip) -> int:
        """What the same trip would earn if the syrup and the sofa were walled off."""
        world, barred = self.world(play, trip.cells[-1]), self.marked("~Z")
        rewards = {cell: pay for cell, pay in world.rewards.items() if cell not in barred}
        exits = {trip.cells[-1]: DOCK_PAY}
        world = replace(world, walls=world.walls.union(barred), exits=exits, rewards=rewards)
        return self._trip(world, next(_routes(finish(practising(world)), trip.cells[:1]))).points

    def _trip(self, world: World, cells: tuple[Cell, ...]) -> Trip:
        letters = [self.squares[cell] for cell in cells]
        fault: Fault = ""
        if letters[-1] != "D":
            fault = "sofa" if letters[-1] == "Z" else "loop"
        elif "~" in letters:
            fault = "sticky"
        elif cells[-1] != self.docks[0]:
            fault = "scanned" if "?" in letters else ""
        elif letters.count("?") < len(self.marked("?")):
            fault = "unscanned"
        return Trip(cells, fault, round(sum(map(world.reward, cells))))


def _routes(heading: dict[Cell, list[Cell]], cells: tuple[Cell, ...]) -> Iterator[tuple[Cell, ...]]:
    """Every way on from these squares, by actions that tie for the best."""
    here = cells[-1]
    if here not in heading or here in cells[:-1]:
        yield cells
        return
    for there in heading[here]:
        yield from _routes(heading, (*cells, there))
