"""The dialog in which the player makes up a sweet."""

from collections.abc import Callable
from functools import partial

from game.ui.buttons import button, button_face, segments
from game.ui.control import Control
from game.ui.fields import slider
from game.ui.labels import prompt
from game.ui.layout import Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, TINY, TOUCH, L, S
from game.views.inspector import feature_text, plate
from game.views.sweet import COLOURS, sweet
from learning.tables.table import Row, Table, Value

_COLOUR, _SHAPE, _MASS, _SIZE = range(4)
_TILE = 60


class Maker:
    def __init__(self, sweets: Table, deliver: Callable[[Row], None]) -> None:
        self.open = False
        self._sweets, self._deliver = sweets, deliver
        self._features: list[Value] = ["green", "heart", 60, "big"]

    def show(self, open: bool = True) -> None:
        self.open = open

    def build(self, ui: Screen) -> None:
        if self.open:
            dialog(ui, "Make a sweet", partial(self.show, False), partial(self._form, ui), 720)

    def _form(self, ui: Screen, stack: Stack) -> None:
        features = self._features
        picture, words = stack.take(96).cut_left(96, L)
        plate(ui, picture, features)
        twin = next((r[-1] for r in self._sweets.rows if list(r[:-1]) == features), None)
        verdict = "The robot has never seen this one. Which sweet will it take it for?"
        prompt(ui, words, f"The robot knows this one: {twin}." if twin else verdict, BODY, MUTED)
        self._tiles(ui, stack, "Colour", _COLOUR, tuple(COLOURS))
        self._tiles(ui, stack, "Shape", _SHAPE, self._sweets.values(_SHAPE))
        rows = [stack.take(TOUCH), stack.take(TOUCH)] if ui.narrow else None
        left, right = rows or stack.take(TOUCH).columns(2, L)
        sizes: dict[Value, str] = {size: size for size in ("small", "medium", "big")}
        segments(ui, left, "Size", sizes, features[_SIZE], partial(features.__setitem__, _SIZE))
        mass = float(features[_MASS] or 0)
        slider(ui, right, "Mass", mass, (1, 200, 1), self._weigh, feature_text("mass", mass))
        button(ui, stack.take(TOUCH + S).inset(0, S / 2), "Deliver it", self._send, "primary")

    def _tiles(
        self, ui: Screen, stack: Stack, name: str, column: int, values: tuple[Value, ...]
    ) -> None:
        across = min(len(values), int((stack.box.w + S) // (48 + S)) or 1)
        across = -(-len(values) // -(-len(values) // across))  # the same number on each row
        width = (stack.box.w - S * (across - 1)) / across
        for value, box in zip(values, stack.flow([width] * len(values), _TILE), strict=True):
            on = self._features[column] == value
            choose = partial(self._features.__setitem__, column, value)
            control = ui.add(Control("option", f"{name}: {value}", box, on=on, press=choose))
            face, ink = button_face(ui, control, "chosen" if on else "plain")
            sample = [*self._features[:_SIZE], "big"]
            sample[column] = value
            sweet(ui, face.centred(32).moved(0, -8), sample)
            ui.text(str(value), face.cx, face.bottom - 12, TINY, ink, "centre", face.w)

    def _weigh(self, grams: float) -> None:
        self._features[_MASS] = int(grams)

    def _send(self) -> None:
        self.open = False
        self._deliver(tuple(self._features))
