"""A question's χ² test, set out as in homework."""

from collections.abc import Sequence

from game.ui.control import Control
from game.ui.formula import Over, Piece, Strong, formula
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, COCOA, CREAM, MUTED, SMALL, STRONG, TINY, S
from game.views.classes import in_reading_order
from game.views.working import joined
from learning.tables.table import Value, show
from learning.trees.chi_square import ChiSquare
from learning.trees.formulas import rounded
from learning.trees.questions import Question

_MOST_BRANCHES, _MOST_CLASSES = 12, 26
_NAMES, _CELL = 52, 32  # the least widths


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {rounded(p, 3)}"


def chi_square_working(ui: Screen, stack: Stack, test: ChiSquare, question: Question) -> None:
    """The observed and expected counts, the statistic and its p-value."""
    words = "Each branch's rows by class: observed, and (expected) if the question were irrelevant."
    paragraph(ui, stack, words, SMALL, MUTED)
    classes = [name for _, name in in_reading_order(test.classes)[:_MOST_CLASSES]]
    widest = min(90, max(_CELL, *(ui.width(show(name), CAPTION) + S for name in classes)))
    across = max(2, int((stack.box.w - _NAMES) // widest))
    terms: list[list[Piece]] = []
    for first in range(0, len(classes), across):
        terms += _counts(ui, stack, test, question, classes[first : first + across])
    if len(classes) < len(test.classes) or len(test.counts) > _MOST_BRANCHES:
        sizes = f"{len(test.counts):,} branches and {len(test.classes):,} classes"
        paragraph(ui, stack, f"Only the first are shown. The test uses all {sizes}.", SMALL, MUTED)
    statistic = Strong(rounded(test.statistic, 4), COCOA)
    formula(ui, stack, ["χ² = ", *joined(terms, " + ", 6), " = ", statistic], BODY)
    degrees = test.degrees_of_freedom
    chance = f"{test.p_value:.4f}" if test.p_value >= 0.0001 else "under 0.0001"
    freedom = f"{degrees:,} degree{'s' * (degrees != 1)} of freedom"
    paragraph(ui, stack, f"With {freedom}, p is {chance}.", STRONG)


def _counts(
    ui: Screen, stack: Stack, test: ChiSquare, question: Question, classes: Sequence[Value]
) -> list[list[Piece]]:
    """The table for some of the classes. Gives its cells' terms of the statistic."""
    shown, size = test.counts[:_MOST_BRANCHES], sum(test.totals)
    totals = dict(zip(test.classes, test.totals, strict=True))
    head, body = stack.take(26 + 38 * len(shown)).cut_top(26)
    weights = [1.5, *[1] * len(classes)]
    corner, *tops = head.columns(weights)
    label(ui, corner.cut_left(S / 2)[1], question.name, SMALL, MUTED)
    for name, cell in zip(classes, tops, strict=True):
        label(ui, cell, show(name), CAPTION, align="centre")
    terms: list[list[Piece]] = []
    for place, (counts, row) in enumerate(zip(shown, body.rows(len(shown)), strict=True)):
        ui.rect(row, None if place % 2 else CREAM, 6)
        first, *cells = row.columns(weights)
        answer, said = question.label(test.branches[place]), []
        ui.text(answer, first.x + S / 2, first.cy, CAPTION, most=first.w - S / 2)
        for name, cell in zip(classes, cells, strict=True):
            seen, fair = counts.get(name, 0), sum(counts.values()) * totals[name] / size
            expected = rounded(fair, 2 if size < 100 or fair < 10 else 0)
            expected = f"{fair:.1g}" if fair < 0.01 else expected  # a divisor must not show as 0
            ui.text(str(seen), cell.cx, cell.cy - 8, CAPTION, align="centre", most=cell.w)
            ui.text(f"({expected})", cell.cx, cell.cy + 8, TINY, MUTED, "centre", cell.w + 2)
            said.append(f"{show(name)} {seen}, expected {expected}")
            terms.append([Over(f"({seen} − {expected})²", expected)])
        spoken = f"{answer}: {'; '.join(said)}"
        ui.add(Control("text", spoken, row, tip=spoken))
    return terms
