"""An update's formula with its numbers filled in."""

import re

from game.ui.formula import Strong, formula
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, SMALL
from learning.mdp.model import MDP
from learning.mdp.working import Update
from learning.notation import Notation

_MOST_TERMS = 24


def working(ui: Screen, stack: Stack, update: Update, mdp: MDP, notation: Notation) -> None:
    paragraph(ui, stack, update.formula(notation), SMALL, MUTED)
    sums, _, result = update.sums(mdp, notation).rpartition(" = ")
    terms: list[str] = []  # a line may break before each, so each closes its own brackets
    for part in re.split(r"(?= \+ )", sums):
        inside = terms and terms[-1].count("(") > terms[-1].count(")")
        terms.append(terms.pop() + part if inside else part)
    if len(terms) > _MOST_TERMS:
        terms[_MOST_TERMS - 1 :] = [f" + {len(terms) - _MOST_TERMS + 1:,} more terms"]
    formula(ui, stack, [*terms, " = ", Strong(result)], BODY)
    paragraph(ui, stack, update.reason(mdp, notation), SMALL)
