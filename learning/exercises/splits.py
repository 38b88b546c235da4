"""Exercises on choosing a question: entropy, gain, the best column, a whole tree, thresholds.

Each function draws one variant. Links name a variant by its number, so what a function draws from
given dice must never change: give a changed exercise a new topic.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from learning.exercises.course import SHOP, Category, Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import APART, Answer, Exercise, WrongChoice
from learning.exercises.tree_working import (
    PLACES,
    choice_blocks,
    explanation,
    gain_blocks,
    impurity_blocks,
    node_blocks,
    table_rows,
    tree_picture,
)
from learning.handouts.blocks import Block, Formula, Rows, Text
from learning.marking import Slip
from learning.tables.table import Table, Value
from learning.trees.answers import value_and_slips
from learning.trees.formulas import impurity_sum
from learning.trees.growing import grow
from learning.trees.questions import Question
from learning.trees.settings import CART, ID3
from learning.trees.working import Working, weigh

_ROWS = 12
_COUNT = "Count the rows of each class again."
_LOWEST = "That goes by the lowest gain. The best question leaves the least, and so gains the most."


def entropy(dice: Dice, course: Course) -> Exercise:
    shop = course.table == SHOP
    kinds = dice.some(("toffee", "mint", "fudge", "nougat"), 3) if shop else course.table.classes
    counts = dict(zip(kinds, dice.some(range(1, 13), len(kinds)), strict=True))
    sums = impurity_sum(dict[Value, int](counts.items()), "entropy")
    story = "A jar holds these sweets." if shop else f"Some examples, by {course.table.target}:"
    return Exercise(
        {"counts": counts},
        [Text(story), Rows(list(counts), [list(map(str, counts.values()))])],
        f"What is the entropy {course.notation.entropy} of this mix, in bits?",
        Answer(*value_and_slips(sums, notation=course.notation), "Take each share of the total."),
        lambda: [Formula(sums.text(PLACES, course.notation))],
    )


def gain(dice: Dice, course: Course) -> Exercise:
    """Two mixed branches, and a pure one if the column has a third value."""
    pattern, (yes, no) = course.table, course.table.classes[:2]
    widest = max(len(column.values) for column in pattern.categories)
    asked = dice.pick([column for column in pattern.categories if len(column.values) == widest])
    while True:
        counts = [(dice.between(1, 6), dice.between(1, 6)) for _ in range(2)]
        counts += [dice.pick([(n := dice.between(2, 5), 0), (0, n)])] * (widest - 2)
        if sum(map(sum, counts)) == _ROWS and all(a != b for a, b in counts):
            break
    pairs = [
        (value, label)
        for value, (a, b) in zip(dice.shuffled(asked.values), counts, strict=True)
        for label in [yes] * a + [no] * b
    ]
    values, labels = zip(*dice.shuffled(pairs), strict=True)
    columns = [(asked.name, list(values))]
    for other in dice.some([column for column in pattern.categories if column != asked], 1):
        columns.append((other.name, [dice.pick(other.values[:2]) for _ in labels]))
    table = _table(dice.shuffled(columns), pattern.target, labels)
    working = weigh(table)
    sums = working.formula(next(s for s in working.ranking if s.question.name == asked.name))
    return Exercise(
        {**_given(table), "column": asked.name},
        _story(course, table),
        f"What is the information gain of asking for {asked.name}, in bits?",
        Answer(*value_and_slips(sums, notation=course.notation), _COUNT),
        lambda: [*impurity_blocks(working, course.notation), *gain_blocks(sums, course.notation)],
        even=not working.tied_classes,
    )


def best_split(dice: Dice, course: Course) -> Exercise:
    """Three columns of two values. Two have a pure branch, and the winner may or may not."""
    pattern, size = course.table, dice.pick((4, 5))
    rarer, commoner = dice.shuffled(pattern.classes[:2])
    labels = [rarer] * size + [commoner] * (_ROWS - size)
    firsts = [  # of each class, how many rows have a column's first value
        (dice.between(1, 2), 0),
        (0, dice.between(1, _ROWS - size - 2)),
        (size - 1, dice.between(1, 2)),
    ]
    order, columns = dice.shuffled(range(_ROWS)), []
    for column, (a, b) in zip(dice.some(pattern.categories, 3), firsts, strict=True):
        first, second = _two(dice, column)
        chosen = dice.some(range(size), a) + dice.some(range(size, _ROWS), b)
        columns.append((column.name, [first if row in chosen else second for row in order]))
    table = _table(dice.shuffled(columns), pattern.target, [labels[row] for row in order])
    working = weigh(table)
    names = [split.question.name for split in working.ranking]
    means = [fmean(b.value for b in working.formula(s).branches) for s in working.ranking]
    advice = "That takes the plain mean of the branches. Weight each by its share of the rows."
    slips = [
        WrongChoice("unweighted", names[means.index(min(means))], advice),
        WrongChoice("lowest-gain", names[-1], _LOWEST),
    ]
    return Exercise(
        _given(table),
        _story(course, table),
        "Which column has the highest information gain?",
        Answer(names[0], slips, "Work out all three gains.", table.names),
        lambda: list(choice_blocks(working, course.notation)),
        even=_apart(split.gain for split in working.ranking) and _apart(sorted(means)[:2]),
    )


def id3_tree(dice: Dice, course: Course) -> Exercise:
    """A chain of three questions, asked of ten, six and three rows."""
    pattern = course.table
    used = [(column.name, _two(dice, column)) for column in dice.some(pattern.categories, 4)]
    one, other = dice.shuffled(pattern.classes[:2])
    last = dice.shuffled((one, other))
    leaves: list[tuple[tuple[int, ...], str]] = [((0,), one)] * 4 + [((1, 0), other)] * 3
    leaves = dice.shuffled(leaves + [((1, 1, 0), last[0])] * 2 + [((1, 1, 1), last[1])])
    columns = [
        (name, [values[path[n]] if n < len(path) else dice.pick(values) for path, _ in leaves])
        for n, (name, values) in enumerate(used)
    ]
    table = _table(dice.shuffled(columns), pattern.target, [label for _, label in leaves])
    chain = [name for name, _ in used[:3]]

    # The rows were made to fit this chain. The variant is even only if ID3 clearly finds it.
    root, rows, even = weigh(table), list(range(len(table))), True
    for depth, name in enumerate(chain):
        node = weigh(table, ID3, rows) if depth else root
        if not (even := _clear_winner(node) == name):
            break
        rows = [row for row in rows if leaves[row][0][depth]]
    ranked = [split.question.name for split in root.ranking]
    gains = {split.question.name: split.gain for split in root.ranking}
    later = [gains.get(name, 0) for name, _ in used[1:]]
    misled = any(round(b - a, 9) > APART for a, b in pairwise(later))  # however it is rounded
    again = "That ranks the columns once, at the root. Work out new gains from each branch's rows."
    slips = [
        WrongChoice("root-gains", ", ".join(ranked[:3]), again),
        WrongChoice("lowest-gain", ", ".join(ranked[::-1][:3]), _LOWEST),
    ]

    nodes = "Root", "Second question", "Third question"

    def working() -> Iterator[Block]:
        yield from node_blocks(tree := grow(table, ID3), table, course.notation)
        yield tree_picture(tree)

    return Exercise(
        _given(table),
        _story(course, table),
        "Grow the ID3 tree. It asks three questions, each below the last. Name their columns, "
        "from the root down.",
        Answer(", ".join(chain), slips, "At each node, take the highest gain.", table.names, nodes),
        lambda: list(working()),
        even=even and misled,
    )


def gini_threshold(dice: Dice, course: Course) -> Exercise:
    """Twelve rows in four runs of one class, so that three thresholds are worth trying."""
    pattern = course.table
    scale = dice.pick([scale for scale in pattern.scales if scale.name != pattern.target])
    scale = SHOP.scales[0] if pattern == SHOP else scale
    changes, runs = sorted(dice.some(range(1, _ROWS), 3)), [dice.pick(pattern.classes)]
    for _ in changes:
        runs.append(dice.pick([label for label in pattern.classes if label != runs[-1]]))
    values = [scale.at(steps) for steps in sorted(dice.some(range(21), _ROWS))]
    labels = [runs[sum(row >= change for change in changes)] for row in range(_ROWS)]
    table = _table([(scale.name, values)], pattern.target, labels)
    working = weigh(table, CART)
    every = sorted(working.candidates(0), key=lambda split: float(split.question.value or 0))
    tried = [every[change - 1] for change in changes]
    best, *others = sorted(tried, key=lambda split: -round(split.gain, 9))
    true, slips = value_and_slips(working.formula(best))
    advice = "That is the gain of another threshold. Try each place where the class changes."
    slips += [Slip("threshold", split.gain, advice) for split in others]

    def steps() -> Iterator[Block]:
        yield from impurity_blocks(working, course.notation)
        yield Text("The best threshold lies halfway between two rows of different classes.")
        for split in tried:
            yield Text(split.question.text, strong=True)
            yield from gain_blocks(working.formula(split), course.notation)
        yield Text(explanation(working))

    return Exercise(
        {**_given(table), "column": scale.name},
        _story(course, table),
        f"Find the best threshold for {scale.name}. By how much does it lower the Gini impurity?",
        Answer(true, slips, _COUNT),
        lambda: list(steps()),
        even=set(runs) == set(pattern.classes),
    )


def regression_split(dice: Dice, course: Course) -> Exercise:
    """Five rows in branches of two and three. No mean has more than one decimal place."""
    *scales, amount = course.table.scales
    scale, cut, jump = dice.pick(scales), dice.pick((2, 3)), dice.between(2, 24)
    while True:
        rises = [dice.between(0, 9) + jump * (row >= cut) for row in range(5)]
        three = rises[:3] if cut == 3 else rises[2:]
        if sum(three) % 3 == 0 and sum(rises) % 5:
            break
    values = [scale.at(steps) for steps in sorted(dice.some(range(21), 5))]
    labels = [round(amount.low) + rise * max(1, round(amount.step)) for rise in rises]
    rows = list(zip(values, labels, strict=True))
    table = Table.from_rows(rows, [scale.name, amount.name], task="regress")
    working = weigh(table, CART)
    sums = working.formula(working.split(Question(0, values[cut], scale.name)))
    shop = f"Five sweets, with their {scale.name} in grams and their {amount.name} in pence."
    return Exercise(
        {**_given(table), "column": scale.name, "threshold": values[cut]},
        [Text(shop if course.table == SHOP else "Here are five examples."), table_rows(table)],
        f"By how much does “{sums.split.question.text}” lower the variance of {amount.name}? "
        "For a variance, divide by the number of rows.",
        Answer(*value_and_slips(sums), "Start from the mean of each branch."),
        lambda: [*impurity_blocks(working, course.notation), *gain_blocks(sums, course.notation)],
        even=all(branch.value for branch in sums.branches),
    )


def _two(dice: Dice, column: Category) -> list[str]:
    return dice.shuffled(column.values[:2])


def _apart(scores: Iterable[float]) -> bool:
    """No rounding can put these in another order."""
    return all(round(high - low, 9) > APART for low, high in pairwise(sorted(scores)))


def _clear_winner(working: Working) -> str | None:
    top = working.ranking[:2]
    return top[0].question.name if top and _apart(split.gain for split in top) else None


def _table(
    columns: Sequence[tuple[str, Sequence[Value]]], target: str, labels: Sequence[Value]
) -> Table:
    rows = zip(*(cells for _, cells in columns), labels, strict=True)
    return Table.from_rows(rows, [*(name for name, _ in columns), target], task="classify")


def _given(table: Table) -> dict[str, Any]:
    return {"columns": [*table.names, table.target], "rows": list(map(list, table.rows))}


def _story(course: Course, table: Table) -> list[Block]:
    shop = f"The shop tried {len(table)} new sweets, and noted how each one sells."
    own = f"Here are {len(table)} examples. Their class is {table.target}."
    return [Text(shop if course.table == SHOP else own), table_rows(table)]
