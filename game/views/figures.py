"""A small table of figures, with a name at the start of each row."""

from collections.abc import Sequence

from game.ui.control import Control
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, COCOA, CREAM, MUTED, SMALL, STRONG, S

_ROW = 26


def figures(ui: Screen, stack: Stack, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = stack.take(_ROW * (len(rows) + 1)).rows(len(rows) + 1)
    # A column is as wide as its longest figure, since one that is cut short would mislead.
    usual = (stack.box.w - 2 * S) / (0.7 + len(heads))
    columns = list(zip(heads, *rows, strict=True))[1:]
    needed = [max(ui.width(text, STRONG) + S for text in texts) for texts in columns]
    widths = needed if max(needed) > usual else [usual] * len(needed)
    weights = [max(usual, stack.box.w - 2 * S - sum(widths)), *widths]
    for number, (row, line) in enumerate(zip([heads, *rows], lines, strict=True)):
        ui.rect(line, CREAM if number % 2 else None, 6)
        first, *others = line.inset(S, 0).columns(weights)
        ui.text(row[0], first.x, line.cy, SMALL, COCOA if number else MUTED, most=first.w + 2 * S)
        style, ink = (STRONG, COCOA) if number else (CAPTION, MUTED)
        for text, place in zip(row[1:], others, strict=True):
            ui.text(text, place.right, line.cy, style, ink, "right", place.w)
        if number:
            spoken = (f"{head} {text}" for head, text in zip(heads[1:], row[1:], strict=True))
            ui.add(Control("text", f"{row[0]}: {', '.join(spoken)}", line))
