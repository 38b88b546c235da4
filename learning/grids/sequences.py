"""Training sequences that people type, such as (1,1)->(1,2)->(1,3) … reward +1."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from learning.errors import InputError
from learning.grids.agent import Settings
from learning.grids.estimate import Estimate
from learning.grids.model import Model, Outcome
from learning.grids.passive import LiteralLMS
from learning.grids.run import Run
from learning.grids.text import NUMBER, lines_of, read_number
from learning.grids.working import signed
from learning.grids.world import Cell, cell_name
from learning.work import Work

LECTURE_SEQUENCES = """\
(1,1)→(1,2)→(1,3)→(2,3)→(1,3)→(2,3)→(3,3)→(4,3) reward +1
(1,1)→(2,1)→(1,1)→(2,1)→(3,1)→(3,2)→(4,2) reward −1
"""

_TOKEN = re.compile(
    rf"""[(\[]?\ *(?P<column>\d{{1,4}})\ *,\ *(?P<row>\d{{1,4}})\ *[)\]]?
    | (?P<arrow>-+>|=>|[→⟶⇒>])
    | (?:reward\ *[:=]?\ *)?(?P<reward>{NUMBER})(?![\d.,)])
    | [\s,;*•"]+ | ^\d+[.):] | (?:\#|//).*""",
    re.VERBOSE | re.IGNORECASE,
)


class Step(NamedTuple):
    state: int
    outcome: Outcome


def read_sequences(text: str, model: Model) -> list[Step]:
    """The steps of all sequences. Each ends at an exit; an arrow carries one over a line break."""
    reader = _Reader(model)
    for line_number, line in lines_of(text):
        if not reader.line and not re.search(r"\d\W+\d", line):
            continue  # a title
        position = 0
        while position < len(line):
            token = _TOKEN.match(line, position)
            if token and not any(token.groups()):
                position = token.end()
                continue
            place = f"Line {line_number}, column {position + 1}"
            if not token:
                word = line[position:].split()[0][:20]
                raise InputError(f"{place}: expected a cell such as (1,2), not '{word}'.")
            reader.take(token, place, line_number)
            position = token.end()
    reader.require_ended()
    if not reader.steps:
        raise InputError("There is no sequence. Write one like (1,1)->(1,2)->…, up to an exit.")
    return reader.steps


class _Reader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.steps: list[Step] = []
        self.state: int | None = None  # None between sequences
        self.fell = False
        self.joined = False
        self.line = 0
        self.place = ""

    def take(self, token: re.Match[str], place: str, line: int) -> None:
        if token["column"]:
            if line != self.line and not self.joined:
                self.require_ended()
            self._visit((int(token["column"]), int(token["row"])), place)
            self.line, self.place = line, place
        elif token["reward"]:
            self.require_ended()
            reward = self.model.exits[self.steps[-1].outcome.state] if self.steps else None
            if reward is None:
                raise InputError(f"{place}: expected a cell such as (1,2).")
            if read_number(token["reward"]) != reward:
                raise InputError(f"{place}: in this world, that exit gives {signed(reward)}.")
        elif self.state is None:
            raise InputError(f"{place}: a sequence begins with a cell, and stops at an exit.")
        self.joined = bool(token["arrow"])

    def require_ended(self) -> None:
        if self.state is not None:
            name = self.model.names[self.state]
            raise InputError(f"{self.place}: the sequence stops at {name}, which is not an exit.")

    def _visit(self, cell: Cell, place: str) -> None:
        model, name = self.model, cell_name(cell)
        if not model.world.contains(cell) or cell in model.world.walls:
            what = "a wall" if cell in model.world.walls else "outside the world"
            raise InputError(f"{place}: {name} is {what}.")
        if self.fell:
            if cell != model.world.start:
                raise InputError(f"{place}: after a cliff comes {model.names[model.start]}.")
            self.fell = False
        elif self.state is None:
            if cell in model.world.exits or cell in model.world.cliffs:
                raise InputError(f"{place}: a sequence cannot begin at {name}, an exit or cliff.")
            self.state = model.states[cell]
        else:
            possible = (outcome for move in model.moves[self.state] for outcome in move)
            outcome = next((o for o in possible if (o.cliff or model.cells[o.state]) == cell), None)
            if outcome is None:
                raise InputError(
                    f"{place}: no step leads from {model.names[self.state]} to {name}."
                )
            self.steps.append(Step(self.state, outcome))
            self.fell = outcome.cliff is not None
            self.state = None if outcome.state in model.exits else outcome.state


def learn_sequences(run: Run, steps: Sequence[Step]) -> Work[None]:
    for count, step in enumerate(steps):
        run.replay(*step)
        if count % 500 == 0:
            yield count / len(steps)


def trace_literally(run: Run, steps: Sequence[Step]) -> Work[Estimate]:
    """What the lecture's LMS pseudocode makes of the sequences, in the same world as a run."""
    literal = Run(run.model, Settings("lms"), run.policy)
    literal.agent = LiteralLMS([0] * len(run.model.cells), run.model.gamma, literal.settings)
    yield from learn_sequences(literal, steps)
    return (yield from literal.estimate())
