"""What the expert system knows: a table of cases, the tree learnt from it, and what users taught.

*Answers* say what is known of one case, by column number; None is "I don't know". A *lesson* is
some answers with the right class. The tree takes in a lesson if it can. If it cannot, because an
answer on its way is unknown or older cases with the same answers outvote it, the lesson becomes
an *exception*: a rule of its own, which comes before the tree's.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from learning.tables.table import Table, Value, show
from learning.trees.exports.rules import lines
from learning.trees.exports.words import one_line
from learning.trees.growing import growing
from learning.trees.settings import ID3, Settings
from learning.trees.tree import Node, Tree
from learning.work import Work

Answers: TypeAlias = dict[int, Value]


class Lesson(NamedTuple):
    answers: Answers
    label: Value


class Rule(NamedTuple):
    """A rule as it is written, how many cases support it, and the class that it gives."""

    text: str
    cases: int
    label: Value
    tight: str = ""  # the text as `search` compares it, for a rule that is listed


@dataclass(frozen=True)
class Knowledge:
    """Learning gives new knowledge and leaves the old as it was."""

    cases: Table  # the first table, then the lessons that the tree took in
    tree: Tree
    lessons: tuple[Lesson, ...] = ()  # all of them, oldest first
    exceptions: tuple[Lesson, ...] = ()  # newest first

    @property
    def rule_count(self) -> int:
        return self.tree.leaf_count + len(self.exceptions)

    @cached_property
    def classes(self) -> tuple[Value, ...]:
        """The table's classes, then any that users brought."""
        return tuple(dict.fromkeys([*self.tree.classes, *(label for _, label in self.lessons)]))

    def fact(self, column: int, answer: Value) -> str:
        """One answer in words: "Patrons = Full" or "Patrons unknown"."""
        asked = self.cases.columns[column]
        words = "unknown" if answer is None else f"= {asked.show(answer)}"
        return one_line(f"{asked.name} {words}")

    def case_text(self, row: int) -> str:
        """One case in words, numbered from 1 as in the table."""
        *cells, label = self.cases.row(row)
        facts = ", ".join(self.fact(n, cell) for n, cell in enumerate(cells) if cell is not None)
        return f"Case {row + 1:,}: {facts} → {one_line(show(label))}"

    def exception_rule(self, lesson: Lesson) -> Rule:
        facts = " ∧ ".join(self.fact(*answer) for answer in lesson.answers.items()) or "always"
        return Rule(f"{facts} → {one_line(show(lesson.label))} (exception)", 1, lesson.label)

    def listing(self) -> Work[list[Rule]]:
        """Every rule, in the order in which they apply."""
        taught = map(self.exception_rule, self.exceptions)
        rules = [rule._replace(tight=_tight(rule.text)) for rule in taught]
        leaves = (node for node in self.tree.nodes() if node.is_leaf)
        for text, leaf in zip(lines(self.tree), leaves, strict=True):
            rules.append(Rule(text, leaf.size, leaf.prediction, _tight(text)))
            if len(rules) % 200 == 0:
                yield len(rules) / self.rule_count
        return rules


def studying(table: Table, settings: Settings = ID3) -> Work[Knowledge]:
    """Learn the rules from a table. A question whose every answer leads to one class is dropped."""
    tree = yield from growing(table, settings)
    new: dict[Node, Node] = {}  # what takes the place of a node, if anything does
    for node in reversed(list(tree.nodes())):
        if node.question:
            children = [new.get(child, child) for child in node.children]
            if all(child.is_leaf and child.prediction == node.prediction for child in children):
                new[node] = node.as_leaf()
            elif children != list(node.children):
                new[node] = node.with_children(children)
    return Knowledge(table, replace(tree, root=new.get(tree.root, tree.root)))


def search(rules: list[Rule], query: str) -> list[Rule]:
    """The listed rules that have all the words of a query, in any case. `nuts=yes` is one word."""
    words = _tight(query).replace(",", " ").replace("∧", " ").split()
    for word in sorted(words, key=len, reverse=True):  # Long words leave the fewest to go through.
        rules = [rule for rule in rules if word in rule.tight]
    return list(rules)


def _tight(text: str) -> str:
    return text.casefold().replace(" =", "=").replace("= ", "=")
