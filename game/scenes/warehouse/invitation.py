"""The way from the Warehouse into the game: one button, which takes an order."""

from game.shell import Shell
from game.ui.buttons import button, button_width
from game.ui.labels import label, prompt
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import BLUSH, BODY, CAPTION, TITLE, TOUCH, XS, L, M, S

_PITCH = "You can't program this robot. You can only teach it."


class Invitation:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._returning: bool | None = None

    def accept(self) -> None:
        self._shell.go("levels", {"level": "next"})

    def forget(self) -> None:
        """The player may win something elsewhere, so look again when they are back."""
        self._returning = None

    def build(self, ui: Screen, box: Box) -> None:
        if self._returning is None:
            self._returning = self._has_played()
        text = "Take an order" if self._returning else "Take your first order"
        place = box
        if box.h > TOUCH:
            ui.card(box, BLUSH)
            if box.w > 600:
                place, words = box.inset(L).cut_right(button_width(ui, text, "star") + L, M)
                title, line = words.rows(2)
                label(ui, title, "A customer is waiting", TITLE)
                prompt(ui, line, _PITCH, BODY)
            else:
                place, line = box.inset(S).cut_bottom(TOUCH, XS)
                label(ui, line, _PITCH, CAPTION, align="centre")
        button(ui, place, text, self.accept, "primary", icon="star", id="Invitation")

    def _has_played(self) -> bool:
        try:
            return bool(self._shell.host.read("progress"))
        except OSError:
            return False
