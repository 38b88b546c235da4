"""The endgame quiz: puzzles, the player's guesses, and two trees that guess too."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from game.links import LinkPartError
from learning.applications.endgame.board import KING, ROOK, Position, fault, name
from learning.applications.endgame.features import designed_features, raw_squares
from learning.applications.endgame.sample import (
    LOST,
    SAFE,
    Sample,
    random_positions,
    sampling,
)
from learning.applications.endgame.solver import Move, winning_line
from learning.errors import InputError
from learning.trees.curves import CurvePoint, tracing_curve
from learning.trees.growing import growing
from learning.trees.settings import Settings
from learning.trees.tree import Tree
from learning.work import Work, part

SETTINGS = Settings("id3", prune="chi2")
DESIGNED, RAW = Sample._fields
YOU = "you"
DESCRIPTIONS = {DESIGNED: designed_features, RAW: raw_squares}
_CURVE_SHARES = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4, 0.65, 0.9)
_CURVE_TRIALS = 2


class Learnt(NamedTuple):
    """A sample, and a tree for each way of describing it."""

    sample: Sample
    trees: dict[str, Tree]

    def guess(self, kind: str, position: Position) -> str:
        return str(self.trees[kind].predict(DESCRIPTIONS[kind](position)))


def learning_from(positions: int) -> Work[Learnt]:
    sample = yield from part(sampling(positions), 0, 0.8)
    designed = yield from part(growing(sample.designed, SETTINGS), 0.8, 0.85)
    raw = yield from part(growing(sample.raw, SETTINGS), 0.85, 1)
    return Learnt(sample, {DESIGNED: designed, RAW: raw})


def tracing_curves(sample: Sample, curves: dict[str, list[CurvePoint]]) -> Work[None]:
    """Fill in both learning curves, a point at a time."""
    sizes = [max(1, round(share * len(sample.raw))) for share in _CURVE_SHARES]
    for kind, table, span in ((DESIGNED, sample.designed, (0, 0.3)), (RAW, sample.raw, (0.3, 1))):
        curves[kind] = []
        work = tracing_curve(table, SETTINGS, sizes, _CURVE_TRIALS, on_point=curves[kind].append)
        yield from part(work, *span)


def puzzle(number: int) -> Position:
    """A position worth a thought. Most random ones are plainly safe, or lose the knight at once."""
    positions = random_positions(number + 1)  # Seed 0 is the trees' own sample.
    plies = (3, 0, 3, 0, 1, 0, 3)[next(positions).rook % 7] if number else 3
    for position in positions:
        king, rook, enemy, knight = position
        tempting = (ROOK[enemy] | ROOK[rook] | KING[king]) >> knight & 1
        if tempting and len(winning_line(position)) == plies:
            return position
    raise AssertionError("the positions never end")


def write_position(position: Position) -> str:
    return "".join(map(name, position))


def spoken(position: Position) -> str:
    return "White K{} R{}, Black K{} N{}".format(*map(name, position))


def read_position(text: str) -> Position:
    """Four squares, such as `a1e1h8e5`, in `Position`'s order."""
    squares = {name(square): square for square in range(64)}
    found = [squares.get(text.lower()[n : n + 2], -1) for n in range(0, 8, 2)]
    if len(text) != 8 or -1 in found or len(set(found)) < 4:
        raise InputError("A position is four different squares, such as a1e1h8e5.")
    return Position(*found)


@dataclass
class Score:
    right: int = 0
    tried: int = 0


def read_scores(text: str) -> dict[str, Score]:
    """The player's and the two trees', as in `1:2,2:2,0:2`: right answers, and tries."""
    if not re.fullmatch(r"([0-9]{1,6}:[0-9]{1,6}(,(?!$)|$)){3}", text):
        raise LinkPartError("This link's scores are damaged.", "scores")
    scores = (Score(*map(int, pair.split(":"))) for pair in text.split(","))
    return dict(zip((YOU, DESIGNED, RAW), scores, strict=True))


class Quiz:
    def __init__(self) -> None:
        self.learnt: Learnt | None = None
        self.scores = {who: Score() for who in (YOU, DESIGNED, RAW)}
        self.go_to(0)

    @property
    def truth(self) -> str:
        return LOST if self.line else SAFE

    def set_up(self, position: Position) -> None:
        self.position, self.fault = position, fault(position)
        self.line: list[Move] = [] if self.fault else winning_line(position)
        self.guessed: str | None = None

    def go_to(self, number: int) -> None:
        self.number = number
        self.set_up(puzzle(number))

    def move(self, piece: int, square: int) -> None:
        """Put a piece on any free square. The position may then have a fault."""
        if square not in self.position:
            squares = list(self.position)
            squares[piece] = square
            self.set_up(Position(*squares))

    def guesses(self) -> dict[str, str]:
        """What the player and the trees say, of those that have said anything."""
        said = {YOU: self.guessed} if self.guessed else {}
        if self.learnt:
            said |= {kind: self.learnt.guess(kind, self.position) for kind in DESCRIPTIONS}
        return said

    def guess(self, label: str) -> None:
        self.guessed = label
        for who, said in self.guesses().items():
            self.scores[who].tried += 1
            self.scores[who].right += said == self.truth
