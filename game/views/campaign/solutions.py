"""The player's win among all the wins that the solver found: two small bar charts."""

from collections import Counter
from collections.abc import Mapping

from game.rules.campaign.task import counted
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, COCOA, LINE, MUTED, RASPBERRY, TINY, TOFFEE, L
from game.views.levels.stars import star

HEIGHT = 96


def solutions(
    ui: Screen,
    box: Box,
    wins: Mapping[tuple[int, int], int],
    mine: tuple[int, int],
    units: tuple[str, str],
) -> None:
    """`wins` counts the solutions by their cost and their size, which are in these `units`."""
    for n, (half, unit) in enumerate(zip(box.columns(2, L), units, strict=True)):
        tally: Counter[int] = Counter()
        for score, count in wins.items():
            tally[score[n]] += count
        _bars(ui, half, dict(sorted(tally.items())), mine[n], unit)


def rarity(ui: Screen, box: Box, wins: int, plays: int) -> None:
    """A dot for each play, or for a share of them if they are many. Those that win are stars."""
    across = max(1, int(box.w / 18))
    dots = min(plays, 3 * across)
    lit = max(1, round(dots * wins / plays))
    starred = {int((n + 0.6) * dots / lit) for n in range(lit)}
    for n in range(dots):
        x, y = box.x + 9 + n % across * 18, box.y + 9 + n // across * 18
        if n in starred:
            star(ui, x, y, 20, True)
        else:
            ui.circle(x, y, 4, LINE)


def _bars(ui: Screen, box: Box, tally: Mapping[int, int], mine: int, unit: str) -> None:
    title, rest = box.cut_top(20)
    axis, plot = rest.cut_bottom(18)
    ui.text(f"You: {counted(mine, unit)}", title.cx, title.cy, CAPTION, RASPBERRY, "centre")
    ui.rect(Box(plot.x, plot.bottom, plot.w, 1), LINE)
    slots = plot.centred(min(plot.w, 48 * len(tally)), plot.h).columns(len(tally), 4)
    for (value, count), slot in zip(tally.items(), slots, strict=True):
        high = max(3, (slot.h - 18) * count / max(tally.values()))
        ui.rect(slot.cut_bottom(high)[0], RASPBERRY if value == mine else TOFFEE, 3)
        ui.text(f"×{count:,}", slot.cx, slot.bottom - high - 8, TINY, MUTED, "centre")
        ui.text(str(value), slot.cx, axis.cy + 1, CAPTION, COCOA, "centre")
    spread = ", ".join(f"{count:,} with {counted(value, unit)}" for value, count in tally.items())
    ui.describe(box, f"You: {counted(mine, unit)}. The solver's solutions: {spread}.")
