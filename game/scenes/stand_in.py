"""What a place shows while it is being fetched, or after it has failed."""

from collections.abc import Sequence

from game.scenes.scene import Scene
from game.ui.buttons import Kind, button
from game.ui.control import Action
from game.ui.labels import heading, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, TOUCH, XL, S


class StandIn(Scene):
    def __init__(self, title: str, text: str, actions: Sequence[tuple[str, Action]] = ()) -> None:
        self._title, self.about, self._actions = title, text, actions

    def build(self, ui: Screen, box: Box) -> None:
        card = box.centred(min(box.w, 480), 230 if self._actions else 130)
        ui.card(card)
        stack = Stack(card.inset(XL))
        heading(ui, stack.take(32), self._title, align="centre")
        prompt(ui, stack.take(88 if self._actions else 44), self.about, BODY, MUTED, "centre")
        row = stack.take(TOUCH).columns(len(self._actions), S)
        for number, (name, action) in enumerate(self._actions):
            kind: Kind = "plain" if number else "primary"
            button(ui, row[number], name, action, kind)
