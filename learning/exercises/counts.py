"""Exercises on a table of counts: the χ² test, and a confusion matrix.

As in `splits`, what a function draws from given dice must never change.
"""

from collections.abc import Iterator
from math import fsum

from learning.exercises.course import SHOP, Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import Answer, Exercise
from learning.handouts.blocks import Block, Formula, Rows, Text
from learning.marking import Slip
from learning.mdp.numbers import number
from learning.trees.chi_square import chi_square
from learning.trees.evaluation import Evaluation


def chi2(dice: Dice, course: Course) -> Exercise:
    """Two branches and two classes, with whole expected counts."""
    pattern, classes = course.table, course.table.classes[:2]
    column, fifths = dice.pick(pattern.categories), dice.between(1, 4)
    sizes = dice.some(range(15, 45, 5), 2)
    room = min(sizes) * min(fifths, 5 - fifths) // 5 - 1
    off = dice.between(2, min(room, 6)) * dice.pick((1, -1))
    firsts = sizes[0] * fifths // 5 + off, sizes[1] * fifths // 5 - off
    observed = [[first, size - first] for first, size in zip(firsts, sizes, strict=True)]
    test = chi_square([dict(zip(classes, row, strict=True)) for row in observed], classes)
    cells = [
        cell
        for seen, expected in zip(observed, test.expected, strict=True)
        for cell in zip(seen, expected, strict=True)
    ]
    terms = [(o - e) ** 2 / e for o, e in cells]
    halves = fsum((o - sum(row) / 2) ** 2 / (sum(row) / 2) for row in observed for o in row)
    divide, four = "Divide each square by the expected count.", "Add the terms of all four cells."
    slips = [
        Slip(
            "by-observed",
            fsum((o - e) ** 2 / o for o, e in cells),
            f"That divides by the observed count. {divide}",
        ),
        Slip(
            "no-division", fsum((o - e) ** 2 for o, e in cells), f"That adds the squares. {divide}"
        ),
        Slip("no-square", fsum(abs(o - e) / e for o, e in cells), "Square each difference."),
        Slip("even-split", halves, "That expects half of each class. Expect the mix of all rows."),
        Slip("one-branch", fsum(terms[:2]), f"That is the first branch alone. {four}"),
        Slip("one-class", fsum(terms[::2]), f"That is the first class alone. {four}"),
    ]
    names = [f"{column.name} = {value}" for value in column.values[:2]]

    def working() -> Iterator[Block]:
        yield Text(f"If {column.name} made no difference, each branch would have the whole's mix.")
        for name, size, row in zip(names, sizes, test.expected, strict=True):
            for label, total, expected in zip(classes, test.totals, row, strict=True):
                sums = f"{size}·{total}/{sum(sizes)} = {number(expected)}"
                yield Formula(sums, f"Expected for {name}, {label}")
        squares = " + ".join(f"({o} − {number(e)})²/{number(e)}" for o, e in cells)
        yield Formula(
            f"χ² = {squares} = {' + '.join(map(number, terms))} = {number(test.statistic)}"
        )
        fate = "stays" if test.p_value <= 0.05 else "is pruned"
        yield Text(
            f"With one degree of freedom, p = {test.p_value:.2g}: at 5%, the question {fate}."
        )

    noun = "sweets" if pattern == SHOP else "examples"
    rows = [[name, *map(str, row)] for name, row in zip(names, observed, strict=True)]
    return Exercise(
        {"column": column.name, "classes": list(classes), "observed": observed},
        [
            Text(f"Asking for {column.name} divides {sum(sizes)} {noun} like this."),
            Rows([f"{pattern.target}:", *classes], rows),
        ],
        "What is this question's χ², without Yates's correction?",
        Answer(test.statistic, slips, "Expect branch total × class total ÷ all rows in each cell."),
        lambda: list(working()),
    )


def confusion(dice: Dice, course: Course) -> Exercise:
    shop = course.table == SHOP
    classes = dice.some(("toffee", "mint", "fudge"), 2) if shop else course.table.classes[:2]
    (a, d), (b, c) = dice.some(range(8, 31), 2), dice.some(range(1, 13), 2)
    matrix = [[a, b], [c, d]]
    pairs = [(classes[i], classes[j]) for i in (0, 1) for j in (0, 1) for _ in range(matrix[i][j])]
    actual, predicted = zip(*pairs, strict=True)
    test = Evaluation(
        tuple(range(len(pairs))), actual, predicted, tuple(classes), classes[0], leaves=2
    )
    measures = {"precision": test.precision, "recall": test.recall}
    (measure, swapped), (label, other) = dice.shuffled(list(measures)), dice.shuffled(classes)
    true, n = measures[measure][label] or 0.0, classes.index(label)
    hits = matrix[n][n]
    misses = matrix[n][1 - n] if measure == "recall" else matrix[1 - n][n]
    among = f"that really are {label}" if measure == "recall" else f"that were named {label}"
    meaning = f"The {measure} is the share of right answers among those {among}."
    slips = [
        Slip("swapped", measures[swapped][label] or 0.0, f"That is the {swapped}. {meaning}"),
        Slip("accuracy", test.accuracy, f"That is the accuracy. {meaning}"),
        Slip("other-class", measures[measure][other] or 0.0, "That is for the other class."),
        Slip("all-rows", hits / len(pairs), f"That divides by all the rows. {meaning}"),
        Slip("errors", 1 - true, f"That is the share of mistakes. {meaning}"),
    ]
    story = "The robot named {} sweets." if shop else "A tree was tested on {} examples."
    rows = [[f"really {name}", *map(str, row)] for name, row in zip(classes, matrix, strict=True)]
    return Exercise(
        {"classes": list(classes), "matrix": matrix, "measure": measure, "class": label},
        [Text(story.format(len(pairs))), Rows(["", *(f"named {c}" for c in classes)], rows)],
        f"What is its {measure} for {label}, from 0 to 1?",
        Answer(true, slips, meaning),
        lambda: [
            Text(meaning),
            Formula(f"{hits}/({hits} + {misses}) = {hits}/{hits + misses} = {number(true)}"),
        ],
    )
