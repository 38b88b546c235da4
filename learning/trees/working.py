"""A node's working: what the algorithm sees there, what it does, and why. Made on request."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal, TypeAlias

from learning.errors import InputError
from learning.notation import LECTURE, Notation
from learning.tables.table import Table, Value
from learning.trees.choosing import break_tie, leaders, leaders_by_ratio
from learning.trees.formulas import GainSum, ImpuritySum, formula_for
from learning.trees.growing import set_aside
from learning.trees.impurity import Impurity, Spread
from learning.trees.inputs import table_for, table_of
from learning.trees.questions import Question
from learning.trees.routing import rows_at
from learning.trees.sampling import labelled
from learning.trees.settings import CART, ID3, Criterion, Settings
from learning.trees.splits import Split, Splitter
from learning.trees.targets import Summary
from learning.trees.tree import Address, Counts, Node, Tree, shown_prediction
from learning.work import Work, finish

_CANDIDATES_A_BATCH = 500

Reason: TypeAlias = Literal[
    # The node asks a question, because it is...
    "best",  # the only one with the top score
    "more-even",  # tied, and splits the rows most evenly (CART)
    "first-column",  # tied in every way, and comes first
    "chosen",  # not the algorithm's: someone picked it
    "sampled",  # the best among the random few columns that this node looked at
    # The node is a leaf, because...
    "empty",  # no row came here
    "pure",  # its rows have one class, or one number
    "max-depth",
    "max-leaves",
    "no-question",  # its rows agree in every column
    "min-leaf",  # every question would make too small a branch
    "zero-gain",
    "pruned",  # the algorithm would go on, but a pruner folded it
    "unasked",  # the algorithm would go on, but has not yet, or someone stopped it
]


@dataclass(frozen=True, repr=False)
class Working:
    """All the numbers at one node."""

    settings: Settings
    rows: tuple[int, ...]  # their numbers in the table
    summary: Summary  # their class counts, or the spread of their numbers
    prediction: Value
    ranking: tuple[Split, ...]  # each column's best question, if it has one; the winner first
    tied: tuple[Split, ...]  # those of the ranking that share the top score
    asked: Split | None  # the node's question; None at a leaf
    reason: Reason
    splitter: Splitter = field(compare=False)

    def __repr__(self) -> str:
        return f"<Working: {self.explanation}>"

    def _repr_html_(self) -> str:
        from learning.trees.notebooks import working_html

        return working_html(self)

    @property
    def counts(self) -> Counts:
        """How many rows there are of each class. Empty if the target is a number."""
        return {} if self.spread else self.summary

    @property
    def spread(self) -> Spread | None:
        """The rows' mean and variance, if the target is a number."""
        return self.summary if isinstance(self.summary, Spread) else None

    @property
    def impurity(self) -> ImpuritySum:
        """The formula for the node's own impurity."""
        return formula_for(self.summary, self.settings)

    def formula(self, split: Split, notation: Notation = LECTURE) -> GainSum:
        """The formula for a candidate's gain."""
        return GainSum(split, formula_for(self.summary, self.settings, notation))

    def candidates(self, column: int | str) -> list[Split]:
        """Every question that a column offers here, with its gain: each threshold, say."""
        number = self.splitter.table.index(column) if isinstance(column, str) else column
        return list(self.splitter.candidates(self.rows, number))

    def split(self, question: Question) -> Split:
        """What any question would do here, such as `Question(2, 50)`."""
        return self.splitter.split(self.rows, self.splitter.fitted(question))

    def score(self, split: Split) -> float:
        """What candidates are ranked by: the gain, or the gain ratio."""
        return split.ratio if self.settings.measure == "gain-ratio" else split.gain

    @property
    def tied_classes(self) -> tuple[Value, ...]:
        """The classes that share the top of the vote, if there are several."""
        return Node(self.counts, self.prediction).tied

    @property
    def explanation(self) -> str:
        """What happens here and why, in a sentence or two."""
        return self._why_ask(self.asked) if self.asked else self._why_stop()

    def _why_ask(self, asked: Split) -> str:
        measure = "gain ratio" if self.settings.measure == "gain-ratio" else "gain"
        question, score = f"“{asked.question}”", self.impurity.shown(self.score(asked))
        tie = f"{len(self.tied)} questions tie with a {measure} of {score}."
        if self.reason == "chosen":
            own = f" The best is “{self.ranking[0].question}”." if self.ranking else ""
            return f"{question} was chosen by hand, with a {measure} of {score}.{own}"
        if self.reason == "sampled":
            return (
                f"Of the columns drawn for this node, {question} has the best {measure}, {score}."
            )
        if self.reason == "more-even":
            return f"{tie} {question} wins: it splits the rows most evenly."
        if self.reason == "first-column":
            uneven = len({min(split.sizes) for split in self.tied}) > 1
            among = (
                "of the most even splits, " if self.settings.algorithm == "cart" and uneven else ""
            )
            return f"{tie} {question} wins: {among}its column comes first."
        if measure != "gain" and any(split.ratio > asked.ratio for split in self.ranking):
            return f"Of those with at least average gain, {question} has the best ratio, {score}."
        return f"{question} has the highest {measure}, {score}."

    def _why_stop(self) -> str:
        name = shown_prediction(self.prediction, self.splitter.table.target_column)
        kind = "mean" if self.spread else "majority"
        if self.reason == "empty":
            return f"No example comes here, so the leaf takes its parent's {kind}: {name}."
        if self.reason == "pure":
            return f"Every example here is {name}, so there is nothing left to ask."
        why = {
            "max-depth": f"The depth limit of {self.settings.max_depth} is reached.",
            "max-leaves": f"The limit of {self.settings.max_leaves} leaves has no room for more.",
            "no-question": "These examples agree in every column, so no question separates them.",
            "min-leaf": f"Every question leaves a branch under {self.settings.min_leaf} rows.",
            "zero-gain": "No question gains anything, and growth is set to stop at zero gain.",
            "pruned": "Pruning folded the questions below into this leaf.",
            "unasked": "No question is asked here, though one could be.",
        }[self.reason]
        if self.spread:
            return f"{why} The leaf predicts the mean of its {len(self.rows)} examples: {name}."
        if self.tied_classes:
            return f"{why} The vote is tied, and goes to {name}, which the table shows first."
        return f"{why} The majority is {name}: {self.counts[self.prediction]} of {len(self.rows)}."


def explain(tree: Any, table: Any = None, address: Address = ()) -> Working:
    """The working at a node of a tree that was learnt from this table.

    `explain(table)` or `explain(table, settings)` gives the working at the root, with no tree.
    """
    if not isinstance(tree, Tree) and isinstance(table, Settings | None) and not address:
        return weigh(tree, table or CART)
    if not isinstance(tree, Tree) or table is None:
        raise InputError("To explain a node, give the tree and then the table that it learnt from.")
    table = table_for(tree, table)
    if table.columns != tree.columns or table.regression != tree.regression:
        raise InputError("This is not the table that the tree learnt from: its columns differ.")
    return finish(explaining(tree, table, tuple(address)))


def explaining(tree: Tree, table: Table, address: Address = ()) -> Work[Working]:
    """`explain`, a batch of candidates at a time."""
    node, settings = tree.at(address), tree.settings
    grown_on, _ = set_aside(table, settings)
    rows = rows_at(tree, table, address, grown_on)
    working = yield from weighing(table, settings, rows, len(address), grown_on)
    working = replace(working, prediction=node.prediction)
    if node.question is None and working.asked:
        leaves = tree.leaf_count + len(working.asked.sizes) - 1
        if leaves > (settings.max_leaves or leaves):
            return replace(working, asked=None, reason="max-leaves")
        pruned = settings.prune != "none"
        return replace(working, asked=None, reason="pruned" if pruned else "unasked")
    if node.question and (not working.asked or working.asked.question != node.question):
        sampled = settings.sample_size(len(table.columns)) < len(table.columns)
        asked = working.splitter.split(rows, node.question)
        return replace(working, asked=asked, reason="sampled" if sampled else "chosen")
    return working


def weigh(table: Any, settings: Settings = ID3, rows: Sequence[int] | None = None) -> Working:
    """What the algorithm would do with these rows, or with the whole table. No tree is needed."""
    return finish(weighing(table_of(table), settings, rows))


def weighing(
    table: Table,
    settings: Settings = ID3,
    rows: Sequence[int] | None = None,
    depth: int = 0,
    among: Sequence[int] | None = None,
) -> Work[Working]:
    """`weigh`, a batch of candidates at a time. `among` are all the tree's rows, if not all."""
    splitter = Splitter(table, settings, among)
    settings = splitter.settings
    rows = labelled(table) if rows is None else [n for n in rows if table.labels[n] is not None]
    node, finalists = splitter.leaf_of(rows), []
    for column in range(len(table.columns)):
        candidates = splitter.candidates(rows, column)
        leading: list[Split] = []
        while batch := list(islice(candidates, _CANDIDATES_A_BATCH)):
            leading = [splitter.finalist(leading + batch, node.rounding)]
            yield column / len(table.columns)
        finalists += leading
    tied, best = [], None
    if finalists:
        by_ratio = settings.measure == "gain-ratio"
        tied = leaders_by_ratio(finalists) if by_ratio else leaders(finalists, node.rounding)
        best = break_tie(tied, settings)
    stop: Reason | None = None
    if not node.is_mixed:
        stop = "pure" if node.size else "empty"
    elif settings.max_depth is not None and depth >= settings.max_depth:
        stop = "max-depth"
    elif best is None:
        differ = any(cells[n] != cells[rows[0]] for cells in table.cells for n in rows)
        stop = "min-leaf" if differ else "no-question"
    elif settings.stop_at_zero_gain and not best.gain:
        stop = "zero-gain"
    return Working(
        settings=settings,
        rows=tuple(rows),
        summary=splitter.target.summary(rows),
        prediction=node.prediction,
        ranking=_ranked(finalists, best, settings, node),
        tied=tuple(tied),
        asked=None if stop else best,
        reason=stop or _how_won(tied, settings),
        splitter=splitter,
    )


def gains(
    table: Any, rows: Sequence[int] | None = None, criterion: Criterion | Impurity | None = None
) -> dict[str, float]:
    """Each column's information gain, as in the lecture, or its score by another criterion.

    A column of numbers is cut at its best threshold.
    """
    working = weigh(table, Settings("id3", criterion), rows)
    found = {split.question.name: working.score(split) for split in working.ranking}
    return {name: found.get(name, 0.0) for name in working.splitter.table.names}


def _how_won(tied: Sequence[Split], settings: Settings) -> Reason:
    if len(tied) < 2:
        return "best"
    *_, second, first = sorted(min(split.sizes) for split in tied)
    return "more-even" if settings.algorithm == "cart" and first > second else "first-column"


def _ranked(
    finalists: Sequence[Split], best: Split | None, settings: Settings, node: Node
) -> tuple[Split, ...]:
    def place(split: Split) -> tuple[bool, float, int]:
        score = split.ratio if settings.measure == "gain-ratio" else split.gain
        evenness = min(split.sizes) if settings.algorithm == "cart" else 0
        return split is not best, -round(score / (10 * node.rounding or 1)), -evenness

    return tuple(sorted(finalists, key=place))
