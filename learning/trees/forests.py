"""Bagging and random forests: many trees, each grown on its own random sample, and then a vote.

A tree's sample leaves out about a third of the rows. They are *out of its bag*, and can test it.
In a random forest, each node also looks at only a random few of the columns.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum, sqrt
from random import Random
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.tables.table import Column, Table, Value
from learning.trees.induction import Search
from learning.trees.inputs import is_one_row, row_for, table_for, table_of
from learning.trees.learner import Learner, growing_on
from learning.trees.sampling import bootstrap, labelled, without
from learning.trees.scores import Evaluation
from learning.trees.settings import CART, Settings
from learning.trees.splits import Splitter
from learning.trees.tree import Counts, Tree, majority
from learning.work import Work, finish, part

MOST_TREES = 10_000


@dataclass(frozen=True, repr=False)
class Forest:
    """Trees that vote on a class, or whose numbers are averaged."""

    trees: tuple[Tree, ...]
    classes: tuple[Value, ...]  # a tied vote goes to the first
    guess: Value  # the commonest class in training, or the mean
    rows: Sequence[int]  # of the training table, from which the samples were drawn
    out_of_bag: Evaluation | None = None  # each row, as told by the trees that did not see it
    error_by_trees: tuple[float, ...] = ()  # out of bag, after each tree: share wrong, or RMSE

    def __repr__(self) -> str:
        return f"<Forest for {self.target}: {len(self.trees)} trees>"

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.trees[0].columns

    @property
    def target(self) -> str:
        return self.trees[0].target

    @property
    def target_column(self) -> Column:
        return self.trees[0].target_column

    @property
    def settings(self) -> Settings:
        return self.trees[0].settings

    @property
    def regression(self) -> bool:
        return self.trees[0].regression

    @cached_property
    def asked(self) -> tuple[int, ...]:
        """The numbers of the columns that some tree asks about."""
        return tuple(sorted({column for tree in self.trees for column in tree.asked}))

    @property
    def importances(self) -> dict[str, float]:
        """Each column's share of the impurity that a tree's questions take away, on average."""
        each = [tree.importances for tree in self.trees]
        sums = {name: fsum([shares[name] for shares in each]) for name in each[0]}
        total = fsum(sums.values()) or 1.0
        return {name: share / total for name, share in sums.items()}

    def sample(self, tree: int) -> list[int]:
        """The rows that a tree grew on, in rising order, with their repeats."""
        number = range(len(self.trees))[tree]
        return sorted(bootstrap(self.rows, _lots(self.settings, number)))

    def answers(self, row: Any) -> list[Value]:
        """Each tree's prediction for a row."""
        row = row_for(self, row)
        return [tree.root.path(row)[-1].prediction for tree in self.trees]

    def votes(self, row: Any) -> Counts:
        """How many trees name each class."""
        return self.counted(self.answers(row))

    def counted(self, answers: Iterable[Value]) -> Counts:
        """The votes among some trees' answers, in the order of `classes`."""
        votes = Counter(answers)
        return {label: votes[label] for label in self.classes if label in votes}

    def verdict(self, answers: Sequence[Any]) -> Value:
        """What some trees' answers come to: their majority, or their mean."""
        return fsum(answers) / len(answers) if self.regression else majority(self.counted(answers))

    def predict(self, data: Any) -> Any:
        """The prediction for one row, or a list of them for many, as from a tree."""
        return self.verdict(self.answers(data)) if is_one_row(data) else self.predict_table(data)

    def predict_table(self, table: Any) -> list[Value]:
        """The prediction for every row. Columns are matched by name."""
        return finish(self.predicting(table_for(self, table)))

    def predicting(self, table: Table, rows: Sequence[int] | None = None) -> Work[list[Value]]:
        """The prediction for each of these rows, or of all, a tree at a time."""
        return list(map(self.verdict, (yield from self.answering(table, rows))))

    def answering(
        self, table: Table, rows: Sequence[int] | None = None
    ) -> Work[Iterable[tuple[Value, ...]]]:
        """For each row, the answers of all the trees."""
        answers, count = [], len(self.trees)
        for n, tree in enumerate(self.trees):
            answers.append((yield from part(tree.predicting(table, rows), n / count, n / count)))
        return zip(*answers, strict=True)


def grow_forest(
    table: Any, settings: Settings = CART, trees: int = 100, out_of_bag: bool = True
) -> Forest:
    """Learn a random forest. With `Settings(max_features="all")`, it is plain bagging."""
    return finish(ForestPlan(table_of(table), settings, trees, out_of_bag).growing())


def growing_forest(
    table: Table,
    settings: Settings = CART,
    trees: int = 100,
    on_tree: Callable[[Tree, float], None] | None = None,
) -> Work[Forest]:
    """`grow_forest`, a node at a time. `on_tree` gets each tree, and the error with it added."""
    return ForestPlan(table, settings, trees).growing(on_tree)


class Member(NamedTuple):
    """One tree of a forest, and its answers for the rows that are out of its bag."""

    tree: Tree
    rows: Sequence[int]
    answers: Sequence[Value]


class ForestPlan:
    """A forest as separate trees, which come out the same in any order or process."""

    def __init__(
        self,
        table: Table,
        settings: Settings = CART,
        trees: int = 100,
        out_of_bag: bool = True,
        rows: Sequence[int] | None = None,
        learner: Learner | None = None,
    ) -> None:
        if not 1 <= trees <= MOST_TREES:
            raise InputError(f"A forest has from 1 to {MOST_TREES:,} trees, not {trees}.")
        if settings.prune != "none":
            raise InputError("A forest's trees are not pruned: their vote evens out the noise.")
        if settings.max_features is None:  # Breiman's choices
            settings = replace(settings, max_features=1 / 3 if table.regression else "sqrt")
        self.table, self.settings, self.count = table, settings.fitted(table), trees
        self.rows = labelled(table) if rows is None else list(rows)
        self._out_of_bag, self._learner = out_of_bag, learner or Learner(table)

    @cached_property
    def _search(self) -> Search:
        return self._learner.search(self.settings, self.rows)

    def growing_tree(self, number: int) -> Work[Member]:
        lots = _lots(self.settings, number)
        sample = bootstrap(self.rows, lots)
        tree = yield from growing_on(self._search, sample, seed=int(lots.random() * 2**53))
        unseen = without(self.rows, sample) if self._out_of_bag else []
        answers = (yield from part(tree.predicting(self.table, unseen), 1, 1)) if unseen else []
        return Member(tree, unseen, answers)

    def tree(self, number: int) -> Member:
        return finish(self.growing_tree(number))

    def growing(self, on_tree: Callable[[Tree, float], None] | None = None) -> Work[Forest]:
        """All of the trees, one after another."""
        vote = _OutOfBagVote(self)
        for n in range(self.count):
            vote.add((yield from part(self.growing_tree(n), n / self.count, (n + 1) / self.count)))
            if on_tree:
                on_tree(vote.trees[-1], vote.errors[-1])
        return vote.forest()

    def combined(self, members: Iterable[Member]) -> Forest:
        """The forest of what `tree` gave for 0, 1, 2 and so on."""
        vote = _OutOfBagVote(self)
        for member in members:
            vote.add(member)
        return vote.forest()


class _OutOfBagVote:
    """Each row's verdict from the trees so far that did not see it."""

    def __init__(self, plan: ForestPlan) -> None:
        self.table, self.rows = plan.table, plan.rows
        self.root = Splitter(plan.table, plan.settings, plan.rows).leaf_of(plan.rows)
        self.trees: list[Tree] = []
        self.errors: list[float] = []
        self._verdicts: dict[int, Any] = {}
        self._votes: dict[Any, int] = {}  # by row and class; for numbers, by row
        self._ranks = {label: -place for place, label in enumerate(self.root.counts)}

    def add(self, member: Member) -> None:
        verdicts, votes, ranks = self._verdicts, self._votes, self._ranks
        labels: Sequence[Any] = self.table.labels
        answers: Iterable[tuple[int, Any]] = zip(member.rows, member.answers, strict=True)
        if self.table.regression:
            for n, answer in answers:
                votes[n] = votes.get(n, 0) + 1
                mean = verdicts.get(n, answer)
                verdicts[n] = mean + (answer - mean) / votes[n]
            loss = fsum([(labels[n] - mean) ** 2 for n, mean in verdicts.items()])
        else:
            for n, answer in answers:
                votes[n, answer] = count = votes.get((n, answer), 0) + 1
                leader = verdicts.setdefault(n, answer)
                if leader != answer and (count, ranks[answer]) > (votes[n, leader], ranks[leader]):
                    verdicts[n] = answer
            loss = len([n for n, leader in verdicts.items() if labels[n] != leader])
        error = loss / (len(verdicts) or 1)
        self.errors.append(sqrt(error) if self.table.regression else error)
        self.trees.append(member.tree)

    def forest(self) -> Forest:
        classes, guess = tuple(self.root.counts), self.root.prediction
        forest = Forest(tuple(self.trees), classes, guess, self.rows)
        if not (tested := tuple(sorted(self._verdicts))):
            return forest
        actual = tuple([self.table.labels[n] for n in tested])
        predicted = tuple([self._verdicts[n] for n in tested])
        leaves = sum([tree.leaf_count for tree in self.trees]) / len(self.trees)
        result = Evaluation(tested, actual, predicted, classes, guess, leaves)
        return replace(forest, out_of_bag=result, error_by_trees=tuple(self.errors))


def _lots(settings: Settings, tree: int) -> Random:
    return Random(f"{settings.seed} {tree}")
