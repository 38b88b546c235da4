"""An update's formula with its numbers filled in."""

import re
from collections.abc import Sequence

from game.ui.formula import Strong, formula
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL
from learning.grids.working import Update


def working(ui: Screen, stack: Stack, update: Update, names: Sequence[str]) -> None:
    paragraph(ui, stack, update.rule.formula, SMALL, MUTED)
    sums, _, result = update.sums(names).rpartition(" = ")
    terms: list[str] = []  # a line may break before each, so each closes its own brackets
    for part in re.split(r"(?= \+ )", sums):
        inside = terms and terms[-1].count("(") > terms[-1].count(")")
        terms.append(terms.pop() + part if inside else part)
    formula(ui, stack, [*terms, " = ", Strong(result)], BODY)
    paragraph(ui, stack, update.reason(names), SMALL)
