"""The panels beside or under the world. Which there are depends on the mode."""

from collections.abc import Callable
from functools import partial

from game.scenes.grid import (
    cell,
    charts,
    check,
    editor,
    rules,
    sequences,
    settings,
    standings,
    sweeps,
    updates,
)
from game.scenes.grid.context import Context
from game.ui.buttons import button, segments
from game.ui.labels import heading
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import STRONG, TOUCH, L, M, S
from game.ui.toolbar import gap

PANELS: dict[str, Callable[[Screen, Stack, Context], None]] = {
    "Updates": updates.build,
    "Standings": standings.build,
    "Sweep": sweeps.build,
    "Paint": editor.build,
    "Text": editor.build_text,
    "Charts": charts.build_panel,
    "Rules": rules.build,
    "Cell": cell.build,
    "Sequences": sequences.build,
    "Settings": settings.build,
    "Check": check.build,
}
_TABS = {
    "learn": ("Updates", "Cell", "Sequences", "Settings"),
    "race": ("Standings", "Cell", "Settings"),
    "solve": ("Sweep", "Cell", "Settings"),
    "edit": ("Paint", "Rules", "Cell", "Text"),
}


def _tab_names(context: Context) -> list[str]:
    mode = context.setup.mode
    return ["Text", "Rules", "Cell"] if mode == "edit" and not context.grid else [*_TABS[mode]]


def open_panel(context: Context) -> str:
    """The one that the player asked for, if this mode has it."""
    tabs = _tab_names(context)
    checking = context.tab == "Check" and context.setup.mode in ("learn", "solve")
    return context.tab if context.tab in tabs or checking else tabs[0]


def build(ui: Screen, box: Box, context: Context, state: object) -> None:
    """The first panel shares the room with the charts, or in Edit with the rules, if it can."""
    editing, racing = context.setup.mode == "edit", context.setup.mode == "race"
    tabs = _tab_names(context)
    beside, below = ui.portrait and box.w >= 700, not ui.portrait and box.h >= 440 - 110 * racing
    if context.begun and not (editing or beside or below):
        tabs.insert(1, "Charts")
    now = context.tab if context.tab in tabs else open_panel(context)
    lower = None
    if context.begun and (now == "Paint" if editing else beside or now == tabs[0]):
        if beside:
            lower, box = box.cut_right(box.w * 0.45, S)
        elif below:
            height = (
                box.h - editor.height(context, box.w - 4 * S) - TOUCH - 4 * S
                if editing
                else max(150, box.h * (0.46 if racing else 0.31))
            )
            lower, box = box.cut_bottom(height, gap(ui))
    # A scrolling area moves only on input, so it can be kept with the rest.
    ui.group("grid panel", (box, state), partial(_tabs, ui, box, context, tabs, now), patient=True)
    if lower and editing:
        ui.group("grid rule card", lower, partial(_rules, ui, lower, context))
    elif lower:
        ui.card(lower)
        inside = lower.inset(M)
        points = [(one, one.run.episodes) for one in context.lab.learners] or state
        build_charts = partial(charts.build, ui, inside, context)
        ui.group("grid charts", (inside, points), build_charts, patient=True)


def _rules(ui: Screen, box: Box, context: Context) -> None:
    ui.card(box)
    with scrolling(ui, box.inset(L, M), "Rules") as stack:
        rules.build(ui, stack, context)


def _tabs(ui: Screen, box: Box, context: Context, tabs: list[str], now: str) -> None:
    ui.card(box)
    top, body = box.inset(S).cut_top(TOUCH, S)
    if now == "Check":
        cross, title = top.cut_right(TOUCH, S)
        heading(ui, title.inset(S, 0), "Check my working", STRONG)
        button(ui, cross, "Close", partial(context.show_panel, ""), "quiet", icon="close")
    else:
        names = {name: context.noun.title() if name == "Cell" else name for name in tabs}
        segments(ui, top, "Panel", names, now, context.show_panel)
    with scrolling(ui, body.inset(S if not ui.narrow else 4, 0), now) as stack:
        PANELS[now](ui, stack, context)
