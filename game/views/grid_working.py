"""An update's formula with its numbers filled in, and a small table of numbers."""

import re
from collections.abc import Sequence

from game.ui.control import Control
from game.ui.formula import Strong, formula
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, COCOA, LINE, MUTED, SMALL
from learning.grids.working import Update

_ROW = 25


def working(ui: Screen, stack: Stack, update: Update, names: Sequence[str]) -> None:
    paragraph(ui, stack, update.rule.formula, SMALL, MUTED)
    sums, _, result = update.sums(names).rpartition(" = ")
    terms: list[str] = []  # a line may break before each, so each closes its own brackets
    for part in re.split(r"(?= \+ )", sums):
        inside = terms and terms[-1].count("(") > terms[-1].count(")")
        terms.append(terms.pop() + part if inside else part)
    formula(ui, stack, [*terms, " = ", Strong(result)], BODY)
    paragraph(ui, stack, update.reason(names), SMALL)


def table(ui: Screen, stack: Stack, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """The first column is names, and the others numbers."""
    box = stack.take(_ROW * (len(rows) + 1))
    for number, (row, line) in enumerate(zip([heads, *rows], box.rows(len(rows) + 1), strict=True)):
        style, ink = (SMALL, COCOA) if number else (CAPTION, MUTED)
        first, *others = line.columns([1.5, *[1] * (len(heads) - 1)])
        ui.text(row[0], first.x, line.cy, style, ink, most=first.w)
        for text, place in zip(row[1:], others, strict=True):
            ui.text(text, place.right, line.cy, style, ink, "right", place.w)
        ui.rect(Box(line.x, line.bottom - 1, line.w, 1), LINE)
        if number:
            spoken = ", ".join(
                f"{head} {text}" for head, text in zip(heads[1:], row[1:], strict=True)
            )
            ui.add(Control("text", f"{row[0]}: {spoken}", line))
