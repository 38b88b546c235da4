"""The lab's state: all that a link or a reload restores."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.rules.trees.moves import Move
from game.rules.trees.packing import Own
from game.rules.trees.source import Data, Source
from learning.tables.sheet import Sheet
from learning.trees.settings import ID3, NUMBER_CRITERIA, NUMBER_PRUNERS, Settings
from learning.trees.tree import Address, Tree

TABS = ("data", "grow", "build", "classify", "prune", "evaluate", "compare", "forest")
CHARTS = ("depth", "confusion", "folds", "curve", "regions", "steps")
VERSUS = ("algorithms", "pruning", "truth", "mine", "saved", "growth")
USING = ("learnt", "mine", "saved")
END = 10**9  # the step of a finished tree
MOST_INPUTS = 10
MOST_TREES = 200


@dataclass(frozen=True)
class Setup:
    source: Source = Source()  # noqa: RUF009  (it is frozen)
    settings: Settings = ID3
    tab: str = "data"
    step: int = 0  # nodes decided so far
    node: Address | None = None  # that was picked on this tab
    editing: tuple[str, ...] = ()  # a row that is being typed: its number from 1, then its cells
    described: bool = False  # what was read from the table is shown beside it
    covered: bool = False  # gains are hidden, for the student to work out
    moves: tuple[Move, ...] = ()  # of the tree built by hand
    hold: bool | None = None  # whether that is built on the training rows only; None: if many
    using: str = "learnt"  # the tree that classifies
    row: int = 1  # to classify, from 1
    case: tuple[str, ...] = ()  # cells typed in place of that row's: name, text, name, text…
    chart: str = "depth"
    share: int | None = None  # percent of the rows to test on, if not the usual test
    folds: int = 10
    axes: tuple[str, ...] = ()
    versus: str = "algorithms"
    inputs: int = 4  # of parity and majority
    trees: int = 30  # in the forest
    member: int = 1  # the one that is looked at, from 1
    bagging: bool = False  # its nodes look at every column
    test: Own[Sheet] | None = None
    saved: Own[Tree] | None = None

    def over(self, source: Source) -> "Setup":
        """A fresh start on another table, with the same algorithm, unpruned and unlimited."""
        return Setup(source, Settings(self.settings.algorithm, seed=source.seed))

    def fitted(self, data: Data) -> "Setup":
        """For this table: without a criterion or a pruner that is for the other kind of target."""
        settings, numbers = self.settings, data.regression
        if data.table and (settings.criterion in NUMBER_CRITERIA) != numbers:
            settings = replace(settings, criterion=None)
        if numbers and settings.prune not in NUMBER_PRUNERS:
            settings = replace(settings, prune="none")
        return replace(self, source=data.source, settings=settings)

    def renaming(self, names: Mapping[str, str]) -> "Setup":
        """The same work, after some columns have changed their names."""
        moves = [move._replace(column=names.get(move.column, move.column)) for move in self.moves]
        case = [text if n % 2 else names.get(text, text) for n, text in enumerate(self.case)]
        axes = [names.get(name, name) for name in self.axes]
        return replace(self, moves=tuple(moves), case=tuple(case), axes=tuple(axes))

    def with_seed(self, seed: int) -> "Setup":
        source = replace(self.source, seed=seed) if self.source.generated else self.source
        return replace(self, source=source, settings=replace(self.settings, seed=seed))
