"""The library's CART, with its ties left open.

When several questions split the examples equally well, the library takes one by a fixed rule that
a player cannot see. Here each of them gives a *reading* of the examples, and the robot takes the
reading that suits the customer least. So examples win only if they win under every tie-break.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from learning.tables.table import Row, Table, Value
from learning.trees.choosing import leaders
from learning.trees.questions import Question
from learning.trees.settings import CART
from learning.trees.splits import Splitter
from learning.trees.tree import Node

Rows = tuple[int, ...]


class Reading(NamedTuple):
    root: Node
    mistakes: int  # a set of test cases: bit n stands for case n


class Learner:
    """Learns from any of a table's rows, given by their numbers in rising order."""

    def __init__(self, table: Table, cases: Sequence[Row] = (), wanted: Value = None) -> None:
        """`cases` are the rows that it is tested on, each ending with its true class.

        Of equal questions, one whose yes leads to the `wanted` class comes first: it reads better.
        """
        self._wanted = wanted
        self.table, self._cases = table, cases
        self._splitter = Splitter(table, CART)
        self.best_questions = cache(self._best_questions)
        self._worst = cache(self._worst_reading)
        self._answering_yes = cache(self._cases_answering_yes)
        self._not_of_class = cache(self._cases_not_of_class)

    def worst_reading(self, rows: Rows) -> Reading:
        """The tree with the most mistakes. Among equals, the first."""
        return self._worst(rows, (1 << len(self._cases)) - 1)

    def readings(self, rows: Rows) -> Iterator[Node]:
        """Every tree that CART could grow from these rows."""
        counts = self._counts(rows)
        if not self.best_questions(rows):
            yield from (Node(counts, label) for label in _commonest(counts))
        for question in self.best_questions(rows):
            for children in product(*map(self.readings, self.parts(rows, question))):
                yield Node(counts, _commonest(counts)[0], question=question, children=children)

    def mistakes(self, root: Node) -> int:
        wrong = (root.path(case)[-1].prediction != case[-1] for case in self._cases)
        return sum(is_wrong << n for n, is_wrong in enumerate(wrong))

    def tidying(self, rows: Rows) -> dict[str, float]:
        """For each column, the share of these rows' impurity that its best question removes."""
        shares = dict.fromkeys(self.table.names, 0.0)
        for column, name in enumerate(shares):
            for split in self._splitter.candidates(rows, column):
                shares[name] = max(shares[name], split.gain / (split.gain + split.remainder))
        return shares

    def parts(self, rows: Rows, question: Question) -> tuple[Rows, Rows]:
        """The rows that answer yes, and those that answer no."""
        yes = tuple(n for n in rows if question.match(self.table.rows[n]))
        return yes, tuple(n for n in rows if n not in yes)

    def _best_questions(self, rows: Rows) -> list[Question]:
        """Those that tie for the best gain, the most even first. None at a leaf."""
        if len(self._counts(rows)) < 2:
            return []
        columns = range(len(self.table.columns))
        splits = [split for n in columns for split in self._splitter.candidates(rows, n)]
        tied = leaders(splits) if splits else []
        tied.sort(key=lambda s: (-min(s.sizes), -s.branches[0].get(self._wanted, 0) / s.sizes[0]))
        return [split.question for split in tied]

    def _worst_reading(self, rows: Rows, reaching: int) -> Reading:
        """The same, below a node that only some of the cases reach."""
        counts, options = self._counts(rows), []
        labels = _commonest(counts)
        for question in self.best_questions(rows):
            yes_rows, no_rows = self.parts(rows, question)
            yes = self._worst(yes_rows, reaching & self._answering_yes(question))
            no = self._worst(no_rows, reaching & ~self._answering_yes(question))
            node = Node(counts, labels[0], question=question, children=(yes.root, no.root))
            options.append(Reading(node, yes.mistakes | no.mistakes))
        leaves = (Reading(Node(counts, c), reaching & self._not_of_class(c)) for c in labels)
        return max(options or leaves, key=lambda reading: reading.mistakes.bit_count())

    def _counts(self, rows: Rows) -> dict[Value, int]:
        return dict(Counter([self.table.labels[n] for n in rows]))

    def _cases_answering_yes(self, question: Question) -> int:
        return sum(question.match(case) << n for n, case in enumerate(self._cases))

    def _cases_not_of_class(self, label: Value) -> int:
        return sum((case[-1] != label) << n for n, case in enumerate(self._cases))


def size_of(root: Node) -> int:
    """How many questions a tree has."""
    return sum(node.question is not None for node in root.nodes())


def members(cases: int) -> list[int]:
    """The numbers of the cases in a set."""
    return [n for n in range(cases.bit_length()) if cases >> n & 1]


def _commonest(counts: dict[Value, int]) -> list[Value]:
    most = max(counts.values())
    return [label for label, count in counts.items() if count == most]
