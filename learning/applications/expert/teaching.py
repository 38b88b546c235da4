"""Learning from a correction. Only the branch that went wrong grows, so other rules stay put."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from learning.applications.expert.consultation import Consultation, Reached, is_guess
from learning.applications.expert.knowledge import Answers, Knowledge, Lesson
from learning.tables.table import Table, Value
from learning.trees.choosing import winner
from learning.trees.exports.rules import rule
from learning.trees.routing import rows_at
from learning.trees.splits import Splitter
from learning.trees.tree import Address, Node, Tree


class Change(NamedTuple):
    """The knowledge after a lesson, and the rules that went and came."""

    knowledge: Knowledge
    removed: list[str]
    added: list[str]
    reached: list[Reached]  # by the lesson's answers, in the new tree


def telling_column(consultation: Consultation, label: Value) -> int | None:
    """A column to ask about, while past cases with these very answers have another class.

    It is the one in which those cases are most alike, since a difference there means the most.
    """
    cases, answers = consultation.knowledge.cases, consultation.answers
    address = _sure_address(consultation.knowledge.tree, answers)
    if address is None:
        return None
    behind = rows_at(consultation.knowledge.tree, cases, address)
    rivals = [n for n in behind if cases.labels[n] != label]
    for column, answer in answers.items():
        if answer is not None:
            rivals = [n for n in rivals if cases.cells[column][n] == answer]
    variety = {}
    for column, cells in enumerate(cases.cells):
        if rivals and column not in answers:
            variety[column] = len({cells[n] for n in rivals})
    return min(variety, key=variety.__getitem__, default=None)


def teach(old: Knowledge, lesson: Lesson) -> Change:
    """Learn a case, so that the same answers lead to its class from now on."""
    outdated = [e for e in old.exceptions if e.answers.items() >= lesson.answers.items()]
    kept = tuple(exception for exception in old.exceptions if exception not in outdated)
    new = replace(old, lessons=(*old.lessons, lesson), exceptions=kept)
    removed = [old.exception_rule(exception).text for exception in outdated]
    added: list[str] = []
    address = _sure_address(old.tree, lesson.answers)
    if address is not None:
        cases = with_cases(old.cases, [lesson])
        if tree := _regrown(old.tree, cases, address, lesson):
            new = replace(new, cases=cases, tree=tree)
            before, after = [rule(old.tree, address)], _rules_below(tree, address)
            if before != after:
                removed, added = removed + before, after
    check = Consultation(new, lesson.answers)
    if check.column is not None or check.verdict != lesson.label:
        new = replace(new, exceptions=(lesson, *kept))
        added.append(new.exception_rule(lesson).text)
    return Change(new, removed, added, check.reached)


def _sure_address(tree: Tree, answers: Answers) -> Address | None:
    """The leaf that some answers lead to, if they do so without a guess."""
    node, address = tree.root, []
    while question := node.question:
        if question.column not in answers or is_guess(question, answers[question.column]):
            return None
        branch = question.answer(answers[question.column])
        if branch is None:
            return None
        node = node.children[branch]
        address.append(branch)
    return tuple(address)


def with_cases(table: Table, lessons: Sequence[Lesson]) -> Table:
    """A table with a row more for each lesson. What was not asked is missing."""
    cells = []
    for n, old in enumerate(table.cells):
        cells.append(old + tuple(answers.get(n) for answers, _ in lessons))
    labels = (*table.labels, *[label for _, label in lessons])
    return replace(table, cells=tuple(cells), labels=labels)


def _regrown(tree: Tree, cases: Table, address: Address, lesson: Lesson) -> Tree | None:
    """Split the lesson's leaf on known columns, as the algorithm would, until it names the lesson
    rightly. None if no question can get it there."""
    splitter = Splitter(cases, tree.settings)
    known = [column for column, answer in sorted(lesson.answers.items()) if answer is not None]
    rows, default = rows_at(tree, cases, address), tree.at(address).prediction
    tree = replace(_counted(tree, address, lesson.label), classes=cases.classes)

    def leaf(rows: list[int]) -> Node:
        node = splitter.leaf_of(rows, default)
        if node.counts.get(default) == node.counts.get(node.prediction):
            node.prediction = default  # A tie changes no rule.
        return node

    while (node := leaf(rows)).prediction != lesson.label:
        finalists = []
        for column in known:
            if candidates := list(splitter.candidates(rows, column)):
                finalists.append(splitter.finalist(candidates))
        if not finalists:
            return None
        best = winner(finalists, tree.settings)
        parts = splitter.partition(rows, best.question)
        node.question, node.gain, node.children = best.question, best.gain, [*map(leaf, parts)]
        tree = tree.grafted(address, node)
        branch = next(n for n, part in enumerate(parts) if len(cases) - 1 in part)
        address, rows = (*address, branch), parts[branch]
    return tree.grafted(address, node)


def _counted(tree: Tree, address: Address, label: Value) -> Tree:
    """The tree with one more case of this class at each node above an address."""
    *above, below = tree.along(address)
    for node, branch in zip(above[::-1], address[::-1], strict=True):
        counts = {**node.counts, label: node.counts.get(label, 0) + 1}
        children = (*node.children[:branch], below, *node.children[branch + 1 :])
        impurity = tree.settings.impurity(counts.values())
        below = Node(counts, node.prediction, impurity, node.question, children, node.gain)
    return replace(tree, root=below)


def _rules_below(tree: Tree, address: Address) -> list[str]:
    below = replace(tree, root=tree.at(address)).walk()
    return [rule(tree, address + rest) for rest, node in below if node.is_leaf]
