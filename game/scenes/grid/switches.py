"""The switches that say what the cells show, and how: zoomed, or as a table."""

from functools import partial

from game.scenes.grid.context import Context
from game.ui.buttons import button, segments
from game.ui.labels import label
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH, XS
from game.views import mdp_graph


def build(ui: Screen, box: Box, context: Context, small: bool) -> None:
    """`small` cells have no room for numbers, so the zoom is offered."""
    setup, grid, roomy = context.setup, context.grid, box.w >= 580
    drawable = grid or mdp_graph.fits(context.mdp, box.w)
    zoomed = bool(context.map) and context.views[0].zoom > 1
    if zoomed or small:
        place, box = box.cut_right(TOUCH, XS)
        name, icon, factor = ("Zoom out", "fit", 0.0) if zoomed else ("Zoom in", "search", 3.0)
        button(ui, place, name, partial(context.zoom, factor), "quiet", icon=icon, id="Zoom")
    needed = (TOUCH + 1) * len(context.layers) + 150
    if drawable and (setup.table or box.w - TOUCH - XS >= needed):
        place, box = box.cut_right(TOUCH, XS)
        flip = partial(context.set, table=not setup.table)
        button(ui, place, "As a table", flip, "chosen" if setup.table else "quiet", icon="table")
    names = {"utilities": "Utilities", "q": "Q-values", "visits": "Visits"}
    letters = {"utilities": context.notation.utility, "q": "Q", "visits": "N"}
    layers = {layer: (names if roomy else letters)[layer] for layer in context.layers}
    right, left = box.cut_right((84 if roomy else TOUCH + 1) * len(layers), XS)
    if setup.mode == "edit":
        size = f", {grid.columns}×{grid.rows}" if grid else ""
        label(ui, left.inset(XS, 0), f"The exact answer{size}", CAPTION, MUTED)
    else:
        found = "Found" if setup.mode == "solve" else "Learnt"
        shows = {"learnt": found, "true": "True", "difference": "Difference"}
        if left.w < 190:
            shows["difference"] = "Diff."
        place = left.cut_left(min(left.w, 260))[0]
        segments(ui, place, "Show", shows, setup.show, lambda show: context.set(show=show))
    if len(layers) > 1:
        segments(ui, right, "Cells", layers, context.layer, lambda layer: context.set(layer=layer))
