"""The bar at the top of every place, with its menu and help."""

from functools import partial
from typing import Literal

from game.scenes.places import PLACES, Place
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import Kind, button, button_face, segments, switch
from game.ui.control import Control
from game.ui.labels import heading, label, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import (
    BODY,
    CAPTION,
    CARD,
    MUTED,
    RASPBERRY,
    SAND,
    SMALL,
    STRONG,
    TITLE,
    TOUCH,
    XS,
    L,
    M,
    S,
)
from learning.notation import NOTATIONS

_EVERYWHERE = (("Tab", "Move between controls"), ("Esc", "Close"), ("?", "This help"))


class Menu:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.open: Literal["menu", "help"] | None = None

    def show(self, which: Literal["menu", "help"] | None) -> None:
        self.open = which

    def build_bar(self, ui: Screen, box: Box) -> None:
        shell = self._shell
        logo, rest = box.cut_left(34, S)
        ui.rect(logo.centred(34), RASPBERRY, 11)
        ui.icon("sweet", logo.cx, logo.cy, CARD, 26)
        question, rest = rest.cut_right(TOUCH, XS)
        speaker, rest = rest.cut_right(TOUCH, XS)
        wide = box.w > 740
        more, rest = rest.cut_right(100 if wide else TOUCH, XS)
        if wide:
            name, rest = rest.cut_left(ui.width("Sweet Sorter", TITLE) + 2, L)
            heading(ui, name, "Sweet Sorter")
            self._tabs(ui, rest)
        else:
            heading(ui, rest, PLACES[shell.place].title)
        button(ui, more, "Menu", partial(self.show, "menu"), "quiet", icon="menu")
        muted = shell.preferences.muted
        toggle = partial(shell.prefer, muted=not muted)
        action, icon = ("Turn sound on", "mute") if muted else ("Mute", "sound")
        button(ui, speaker, action, toggle, "quiet", icon=icon, id="Mute")
        button(ui, question, "Help", partial(self.show, "help"), "quiet", icon="help", key="?")

    def build_dialogs(self, ui: Screen, scene: Scene) -> None:
        close = partial(self.show, None)
        if self.open == "menu":
            dialog(ui, "Sweet Sorter", close, partial(self._places, ui), 480)
        elif self.open == "help":
            title = f"Help: {PLACES[self._shell.place].title}"
            dialog(ui, title, close, partial(_help, ui, scene))

    def _tabs(self, ui: Screen, box: Box) -> None:
        """The main places, then as many of the showcases as there is room for; the open one too."""
        widths = {place: ui.width(place.title, STRONG) + 2 * M for place in PLACES.values()}
        for place in [place for place in widths if place.name != self._shell.place][::-1]:
            if sum(widths.values()) + XS * (len(widths) - 1) > box.w:
                del widths[place]
        for place, width in widths.items():
            (tab, box), here = box.cut_left(width, XS), place.name == self._shell.place
            control = Control("link", place.title, tab, on=here, press=partial(self._go, place))
            control.settled = here
            _, ink = button_face(ui, ui.add(control), "quiet")
            style, ink = (BODY, MUTED) if place.showcase and not here else (STRONG, ink)
            ui.text(place.title, tab.cx, tab.cy, style, RASPBERRY if here else ink, "centre")
            if here:
                ui.rect(Box(tab.x + M, tab.bottom - 6, tab.w - 2 * M, 3), RASPBERRY, 1.5)

    def _places(self, ui: Screen, stack: Stack) -> None:
        shell = self._shell
        for title, showcase in (("Play and explore", False), ("What trees have done", True)):
            label(ui, stack.take(20), title, CAPTION, MUTED)
            places = [place for place in PLACES.values() if place.showcase == showcase]
            boxes = stack.flow([(stack.box.w - S) / 2] * len(places), TOUCH)
            for place, box in zip(places, boxes, strict=True):
                kind: Kind = "chosen" if place.name == shell.place else "plain"
                button(ui, box, place.title, partial(self._go, place), kind, role="link")
        label(ui, stack.take(20), "Settings", CAPTION, MUTED)
        now = shell.preferences
        switch(ui, stack.take(TOUCH), "Sound", not now.muted, lambda on: shell.prefer(muted=not on))
        larger = "Projector mode: larger text"
        switch(ui, stack.take(TOUCH), larger, now.projector, lambda on: shell.prefer(projector=on))
        label(ui, stack.take(20), "Notation in formulas", CAPTION, MUTED)
        names = {"lecture": "Kerber's", "common": "Common"}
        options = {name: f"{names[name]}: {each.symbols}" for name, each in NOTATIONS.items()}
        chosen = shell.notation.name
        segments(ui, stack.take(TOUCH), "Notation", options, chosen, self._choose_notation)
        paragraph(ui, stack, shell.keeping, SMALL, MUTED)

    def _choose_notation(self, name: str) -> None:
        self._shell.prefer(notation=name)

    def _go(self, place: Place) -> None:
        self.open = None
        self._shell.go(place.name)


def _help(ui: Screen, scene: Scene, stack: Stack) -> None:
    paragraph(ui, stack, scene.about)
    shortcuts = (*scene.shortcuts, *_EVERYWHERE)
    keys = max(ui.width(key, CAPTION) for key, _ in shortcuts) + L
    stack.take(0)
    for key, meaning in shortcuts:
        lines = ui.wrap(meaning, stack.box.w - keys - M, SMALL)
        row = stack.take(len(lines) * SMALL.line + 5)
        cap = Box(row.x, row.y, ui.width(key, CAPTION) + L, 24)
        ui.rect(cap, SAND, 6)
        ui.text(key, cap.cx, cap.cy, CAPTION, align="centre")
        for number, line in enumerate(lines):
            ui.text(line, row.x + keys + M, cap.cy + number * SMALL.line, SMALL)
        ui.add(Control("text", f"{key}: {meaning}", row))
