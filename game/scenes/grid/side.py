"""The panels beside or under the world. Which there are depends on the mode."""

from collections.abc import Callable
from functools import partial

from game.scenes.grid import cell, charts, editor, sequences, settings, updates
from game.scenes.grid.desk import Desk
from game.ui.buttons import segments
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import TOUCH, L, M, S
from game.ui.toolbar import gap

Panel = Callable[[Screen, Stack, Desk], None]

_PANELS: dict[str, dict[str, Panel]] = {
    "learn": {
        "Updates": updates.build,
        "Cell": cell.build,
        "Sequences": sequences.build,
        "Settings": settings.build,
    },
    "race": {"Standings": updates.build_standings, "Cell": cell.build, "Settings": settings.build},
    "solve": {"Sweep": updates.build_sweep, "Cell": cell.build, "Rules": settings.build_rules},
    "edit": {"Paint": editor.build, "Cell": cell.build, "Learning": settings.build_learning},
}


def build(ui: Screen, box: Box, desk: Desk, state: object) -> None:
    """Charts, or in the editor the rules, get a card of their own if there is room, else a tab."""
    panels, editing = _PANELS[desk.setup.mode], desk.setup.mode == "edit"
    lower = None
    if not desk.begun:
        pass  # there is nothing to chart yet
    elif ui.portrait and box.w >= 700:
        lower, box = box.cut_right(box.w * 0.45, S)
    elif not ui.portrait and box.h >= (330 if desk.setup.mode == "race" else 440):
        height = 178 if editing else max(160, box.h * (0.5 if desk.setup.mode == "race" else 0.33))
        lower, box = box.cut_bottom(height, gap(ui))
    else:
        first, *others = panels.items()
        extra = ("Rules", settings.build_rules) if editing else ("Charts", charts.build_panel)
        panels = dict([first, extra, *others])
    # A scrolling area moves only on input, so it can be kept with the rest.
    ui.group("grid panel", (box, state), partial(_tabs, ui, box, desk, panels), patient=True)
    if lower:
        ui.card(lower)
        inside = lower.inset(L if editing else M, M)
        if editing:
            settings.build_rules(ui, Stack(inside), desk)
        else:
            points = [
                (one, one.run.episodes, len(one.samples)) for one in desk.lab.learners
            ] or state
            build_charts = partial(charts.build, ui, inside, desk)
            ui.group("grid charts", (inside, points), build_charts, patient=True)


def _tabs(ui: Screen, box: Box, desk: Desk, panels: dict[str, Panel]) -> None:
    ui.card(box)
    top, body = box.inset(S).cut_top(TOUCH, S)
    now = desk.tab if desk.tab in panels else next(iter(panels))
    segments(ui, top, "Panel", {name: name for name in panels}, now, partial(setattr, desk, "tab"))
    with scrolling(ui, body.inset(S if not ui.narrow else 4, 0), now) as stack:
        panels[now](ui, stack, desk)
