"""The bar at the top of every place, with its menu and help."""

from functools import partial
from typing import Literal

from game.host import Role
from game.scenes.places import PLACES, Place
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import button, button_face, segments, switch
from game.ui.choosers import Option, option_cards
from game.ui.control import Action, Control
from game.ui.labels import heading, label, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import (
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

_SHOWCASES = "Showcases"
_ABOUT = {
    "drive": "A tree copies three pilots, or you, and then flies by itself.",
    "chess": "Good features turn a huge tree into a small one.",
    "consult": "A tree asks you questions, explains itself, and learns when you correct it.",
}
_EVERYWHERE = (("Tab", "Move between controls"), ("Esc", "Close"), ("?", "This help"))


class Menu:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.open: Literal["menu", "showcases", "help"] | None = None

    def show(self, which: Literal["menu", "showcases", "help"] | None) -> None:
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
        elif self.open == "showcases":
            dialog(ui, _SHOWCASES, close, partial(self._showcases, ui), 480)
        elif self.open == "help":
            title = f"Help: {PLACES[self._shell.place].title}"
            dialog(ui, title, close, partial(_help, ui, scene))

    def _tabs(self, ui: Screen, box: Box) -> None:
        """As many as there is room for, the open one among them. The menu has them all."""
        here = PLACES[self._shell.place]
        current = _SHOWCASES if here.showcase else here.title
        entries = self._entries()
        widths = {title: ui.width(title, STRONG) + 2 * M for title in entries}
        for title in [title for title in widths if title != current][::-1]:
            if sum(widths.values()) + XS * (len(widths) - 1) > box.w:
                del widths[title]
        for title, width in widths.items():
            (tab, box), on = box.cut_left(width, XS), title == current
            control = Control("link", title, tab, on=on, press=entries[title], settled=on)
            if title == _SHOWCASES:
                control.role, control.settled = "button", False
            _, ink = button_face(ui, ui.add(control), "quiet")
            ui.text(title, tab.cx, tab.cy, STRONG, RASPBERRY if on else ink, "centre")
            if on:
                ui.rect(Box(tab.x + M, tab.bottom - 6, tab.w - 2 * M, 3), RASPBERRY, 1.5)

    def _entries(self) -> dict[str, Action]:
        entries: dict[str, Action] = {
            place.title: partial(self._go, place) for place in PLACES.values() if not place.showcase
        }
        return entries | {_SHOWCASES: partial(self.show, "showcases")}

    def _showcases(self, ui: Screen, stack: Stack) -> None:
        paragraph(ui, stack, "Three things that decision trees have done.", SMALL, MUTED)
        options = [
            Option(place.title, _ABOUT[name], name == self._shell.place, partial(self._go, place))
            for name, place in PLACES.items()
            if place.showcase
        ]
        option_cards(ui, stack, options)

    def _places(self, ui: Screen, stack: Stack) -> None:
        shell, entries, here = self._shell, self._entries(), PLACES[self._shell.place]
        boxes = stack.flow([(stack.box.w - S) / 2] * len(entries), TOUCH)
        for (title, go), box in zip(entries.items(), boxes, strict=True):
            on = title == (_SHOWCASES if here.showcase else here.title)
            role: Role = "button" if title == _SHOWCASES else "link"
            button(ui, box, title, go, "chosen" if on else "plain", role=role)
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
