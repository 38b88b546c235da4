"""The switches that say what the cells show, and the zoom."""

from functools import partial

from game.scenes.grid.desk import Desk
from game.ui.buttons import button, segments
from game.ui.labels import label
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH, XS


def build(ui: Screen, box: Box, desk: Desk, small: bool) -> None:
    """`small` cells have no room for numbers, so the zoom is offered."""
    setup, world, roomy = desk.setup, desk.world, box.w >= 540
    zoomed = desk.views[0].zoom > 1
    if zoomed or small:
        place, box = box.cut_right(TOUCH, XS)
        name, icon, factor = ("Zoom out", "fit", 0.0) if zoomed else ("Zoom in", "search", 3.0)
        button(ui, place, name, partial(desk.zoom, factor), "quiet", icon=icon, id="Zoom")
    layers = {"utilities": ("U", "Utilities"), "q": ("Q", "Q-values"), "visits": ("N", "Visits")}
    if world.walk:
        del layers["q"]
    if setup.mode in ("solve", "edit"):
        del layers["visits"]
    right, left = box.cut_right((84 if roomy else TOUCH + 1) * len(layers), XS)
    if setup.mode == "edit":
        label(
            ui, left.inset(XS, 0), f"The exact answer, {world.columns}×{world.rows}", CAPTION, MUTED
        )
    else:
        found = "Found" if setup.mode == "solve" else "Learnt"
        shows = {"learnt": found, "true": "True", "difference": "Difference"}
        if left.w < 190:
            shows["difference"] = "Diff."
        place = left.cut_left(min(left.w, 260))[0]
        segments(ui, place, "Show", shows, setup.show, lambda show: desk.set(show=show))
    if len(layers) > 1:
        names = {layer: name[roomy] for layer, name in layers.items()}
        segments(ui, right, "Cells", names, desk.layer, lambda layer: desk.set(layer=layer))
