"""A node's working: what the algorithm sees there, what it does, and why. Made on request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from learning.tables.table import Table, Value, show
from learning.trees.fast.finalists import finding_finalists
from learning.trees.formulas import GainSum, ImpuritySum, gain_sum, impurity_sum, rounded
from learning.trees.growing import dividing
from learning.trees.portioned import counting, splitting
from learning.trees.routing import finding_rows
from learning.trees.sampling import labelled
from learning.trees.settings import ID3, Settings
from learning.trees.splits import Split, Splitter, break_tie, leaders
from learning.trees.tree import Address, Counts, Tree, majority
from learning.work import Work, finish, part

Reason: TypeAlias = Literal[
    # The node asks a question, because it is...
    "best",  # the only one with the top score
    "more-even",  # tied, and splits the rows most evenly (CART)
    "first-column",  # tied in every way, and comes first
    "chosen",  # not the algorithm's: someone picked it
    # The node is a leaf, because...
    "empty",  # no row came here
    "pure",  # its rows have one class
    "max-depth",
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
    counts: Counts
    prediction: Value
    ranking: tuple[Split, ...]  # each column's best question, if it has one; the winner first
    tied: tuple[Split, ...]  # those of the ranking that share the top score
    asked: Split | None  # the node's question; None at a leaf
    reason: Reason

    def __repr__(self) -> str:
        return f"<Working: {self.explanation}>"

    @property
    def impurity(self) -> ImpuritySum:
        """The formula for the node's own impurity."""
        return impurity_sum(self.counts, self.settings.measure)

    def formula(self, split: Split) -> GainSum:
        """The formula for a candidate's gain."""
        return gain_sum(split, self.counts, self.settings.measure)

    def score(self, split: Split) -> float:
        """What candidates are ranked by: the gain, or the gain ratio."""
        return split.ratio if self.settings.measure == "gain-ratio" else split.gain

    @property
    def tied_classes(self) -> tuple[Value, ...]:
        """The classes that share the top of the vote, if there are several."""
        most = max(self.counts.values(), default=0)
        top = tuple(label for label, count in self.counts.items() if count == most)
        return top if len(top) > 1 else ()

    @property
    def explanation(self) -> str:
        """What happens here and why, in a sentence or two."""
        return self._why_ask(self.asked) if self.asked else self._why_stop()

    def _why_ask(self, asked: Split) -> str:
        measure = "gain ratio" if self.settings.measure == "gain-ratio" else "gain"
        question, score = f"“{asked.question}”", rounded(self.score(asked))
        tie = f"{len(self.tied)} questions tie with a {measure} of {score}."
        if self.reason == "chosen":
            own = f" The best is “{self.ranking[0].question}”." if self.ranking else ""
            return f"{question} was chosen by hand, with a {measure} of {score}.{own}"
        if self.reason == "more-even":
            return f"{tie} {question} wins: it splits the rows most evenly."
        if self.reason == "first-column":
            uneven = len({min(split.sizes) for split in self.tied}) > 1
            among = (
                "of the most even splits, " if self.settings.algorithm == "cart" and uneven else ""
            )
            return f"{tie} {question} wins: {among}its column comes first."
        if any(self.score(split) > self.score(asked) for split in self.ranking):
            return f"Of those with at least average gain, {question} has the best ratio, {score}."
        return f"{question} has the highest {measure}, {score}."

    def _why_stop(self) -> str:
        name = show(self.prediction)
        if self.reason == "empty":
            return f"No example comes here, so the leaf takes its parent's majority: {name}."
        if self.reason == "pure":
            return f"Every example here is {name}, so there is nothing left to ask."
        why = {
            "max-depth": f"The depth limit of {self.settings.max_depth} is reached.",
            "no-question": "These examples agree in every column, so no question separates them.",
            "min-leaf": f"Every question leaves a branch under {self.settings.min_leaf} rows.",
            "zero-gain": "No question gains anything, and growth is set to stop at zero gain.",
            "pruned": "Pruning folded the questions below into this leaf.",
            "unasked": "No question is asked here, though one could be.",
        }[self.reason]
        if self.tied_classes:
            return f"{why} The vote is tied, and goes to {name}, which the table shows first."
        return f"{why} The majority is {name}: {self.counts[self.prediction]} of {len(self.rows)}."


def explain(tree: Tree, table: Table, address: Address = ()) -> Working:
    """The working at a node of a tree that was learnt from this table."""
    return finish(explaining(tree, table, address))


def explaining(tree: Tree, table: Table, address: Address = ()) -> Work[Working]:
    """`explain`, as work that can be paused."""
    node, settings = tree.at(address), tree.settings
    grown_on, aside = yield from dividing(table, settings)
    rows = yield from part(finding_rows(tree, table, address, grown_on), 0, 0.2)
    working = yield from part(
        weighing(table, settings, rows, len(address), grown_on if aside else None), 0.2, 1
    )
    working = replace(working, prediction=node.prediction)
    if node.question is None and working.asked:
        pruned = settings.prune != "none"
        return replace(working, asked=None, reason="pruned" if pruned else "unasked")
    if node.question and (not working.asked or working.asked.question != node.question):
        asked = yield from part(splitting(Splitter(table, settings), rows, node.question), 1, 1)
        return replace(working, asked=asked, reason="chosen")
    return working


def weigh(table: Table, settings: Settings = ID3, rows: Sequence[int] | None = None) -> Working:
    """What the algorithm would do with these rows, or with the whole table. No tree is needed."""
    return finish(weighing(table, settings, rows))


def weighing(
    table: Table,
    settings: Settings = ID3,
    rows: Sequence[int] | None = None,
    depth: int = 0,
    among: Sequence[int] | None = None,
) -> Work[Working]:
    """`weigh`, as work that can be paused. `among` are all the tree's rows, if not the table's."""
    splitter = Splitter(table, settings, among)
    if rows is None:
        rows = labelled(table)
    elif len(labelled(table)) < len(table):
        rows = [n for n in rows if table.labels[n] is not None]
    counts = yield from counting(splitter, rows)
    finalists = yield from finding_finalists(splitter, rows, counts)
    tied = leaders(finalists, settings.measure == "gain-ratio") if finalists else []
    best = break_tie(tied, settings) if tied else None
    stop: Reason | None = None
    if len(counts) < 2:
        stop = "pure" if counts else "empty"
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
        counts=counts,
        prediction=majority(counts) if counts else None,
        ranking=_ranked(finalists, best, settings),
        tied=tuple(tied),
        asked=None if stop else best,
        reason=stop or _how_won(tied, settings),
    )


def rank_questions(
    table: Table, settings: Settings = ID3, rows: Sequence[int] | None = None
) -> tuple[Split, ...]:
    """Each column's best question, the winner first. By default, the lecture's ranking."""
    return weigh(table, settings, rows).ranking


def gains(table: Table, rows: Sequence[int] | None = None) -> dict[str, float]:
    """Each column's information gain, as in the lecture. A number is cut at its best threshold."""
    found = {split.question.name: split.gain for split in rank_questions(table, ID3, rows)}
    return {name: found.get(name, 0.0) for name in table.names}


def _how_won(tied: Sequence[Split], settings: Settings) -> Reason:
    if len(tied) < 2:
        return "best"
    *_, second, first = sorted(min(split.sizes) for split in tied)
    return "more-even" if settings.algorithm == "cart" and first > second else "first-column"


def _ranked(
    finalists: Sequence[Split], best: Split | None, settings: Settings
) -> tuple[Split, ...]:
    def place(split: Split) -> tuple[bool, float, int]:
        score = split.ratio if settings.measure == "gain-ratio" else split.gain
        evenness = min(split.sizes) if settings.algorithm == "cart" else 0
        return split is not best, -round(score, 11), -evenness

    return tuple(sorted(finalists, key=place))
