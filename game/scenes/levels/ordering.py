"""The stage on which the player orders crates from four suppliers."""

from functools import partial
from math import ceil

from game.events import Key
from game.rules.levels.shift import Pace
from game.rules.levels.suppliers import CRATE, Ordering
from game.scenes.levels.stage import Stage, digit, instruct
from game.shell import Shell
from game.ui.buttons import button_face
from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.fields import bar
from game.ui.layout import Box, Stack
from game.ui.motion import arc, ease_out
from game.ui.screen import Screen
from game.ui.theme import (
    CAPTION,
    CARD,
    COCOA,
    CREAM,
    MINT,
    MUTED,
    RADIUS,
    SAND,
    SMALL,
    STRONG,
    TOFFEE,
    XS,
    M,
    S,
)
from game.views.levels.specimen import WOOD
from game.views.sweet import COLOURS, sweet

_SUPPLIERS = (("Cherry", "red"), ("Honey", "gold"), ("Minty", "green"), ("Plum", "purple"))
_UNLOADING = 0.35
_VAN = (
    '<path d="M96 26h24q6 0 9 5l15 22v22H96z" fill="{card}" stroke="{ink}" stroke-width="4"/>'
    '<path d="M106 35h14l10 16h-24z" fill="#BFE0F5"/>'
    '<rect x="8" y="10" width="90" height="65" rx="9" fill="{paint}" stroke="{ink}"'
    ' stroke-width="4"/><circle cx="53" cy="40" r="13" fill="{card}"/>'
    '<path d="M41 40l-15-10v20zM65 40l15-10v20z" fill="{card}"/>'
    '<circle cx="36" cy="78" r="10" fill="{card}" stroke="{ink}" stroke-width="8"/>'
    '<circle cx="118" cy="78" r="10" fill="{card}" stroke="{ink}" stroke-width="8"/>'
)

_BROKEN = (
    f'<path d="M44 20a30 30 0 0 0-6 60l8-18-12-14 12-12zM60 24a30 30 0 0 1-4 60l6-18-12-14 12-12z"'
    f' fill="{CARD}" stroke="{TOFFEE}" stroke-width="6"/>'
)


class OrderingStage(Stage):
    humming = "Counting…"
    not_ready = "Press a van to order from it."
    numbers_hint = "Each supplier now shows its average so far. Trust one crate less than five."

    def __init__(self, shell: Shell, play: Ordering) -> None:
        super().__init__(shell, play)
        self.play = play
        self._unloaded = 1.0  # of the last crate

    @property
    def action(self) -> str:
        return "Same van again" if self.play.left else "Count them"

    @property
    def ready(self) -> bool:
        return bool(self.play.placed)

    def reset(self) -> None:
        self.play.restart()

    def resume(self) -> None:
        super().resume()
        self.reset()

    def start(self) -> None:
        if self.play.left:
            self._order(self.play.placed[-1])
        else:
            self.pace = Pace([0.5])

    def verdict(self) -> str:
        best = max(range(len(_SUPPLIERS)), key=self.play.chance)
        return f"{_SUPPLIERS[best][0]} was the best. They swap vans before you try again."

    def update(self, seconds: float) -> bool:
        moving, self._unloaded = self._unloaded < 1, min(1, self._unloaded + seconds / _UNLOADING)
        return super().update(seconds) or moving

    def key(self, key: Key) -> None:
        if (place := digit(key, len(_SUPPLIERS))) is not None:
            self._order(place)

    def build(self, ui: Screen, box: Box) -> None:
        lanes = box.inset(S if ui.narrow or box.h < 300 else M).rows(len(_SUPPLIERS), 6)
        for place, lane in enumerate(lanes):
            share = self._unloaded if self.play.placed[-1:] == [place] else 1
            build = partial(self._supplier, ui, lane, place, share)
            ui.group(f"supplier {place}", (lane, share, self.pace), build)

    def tools(self, ui: Screen, stack: Stack) -> None:
        play = self.play
        instruct(ui, stack, f"Press a van to order a crate. Orders left: {play.left}.")
        bar(ui, stack.take(S), play.left / play.orders)

    def _order(self, place: int) -> None:
        if self.play.left and not self.pace:
            good = self.play.order(place)
            self._unloaded = float(self.shell.calm)
            self.shell.sound("right" if 2 * good > CRATE else "wrong")
            self.shell.host.announce(f"{_SUPPLIERS[place][0]}: {good} good of {CRATE}.")
            if not self.play.left:
                self.start()

    def _supplier(self, ui: Screen, lane: Box, place: int, share: float) -> None:
        (name, colour), crates = _SUPPLIERS[place], self.play.received(place)
        ui.rect(lane, CREAM, RADIUS)
        left, road = lane.cut_left(min(170, max(104, lane.w * 0.26)), S)
        order = Control("button", f"Order from {name}", left, press=partial(self._order, place))
        order.value = f"Good sweets in its crates: {crates}" if crates else "Not tried"
        face, _ = button_face(ui, ui.add(order))
        if face.h > 64:
            words, picture = face.inset(XS).cut_bottom(22)
        else:
            picture, words = face.inset(XS).cut_left(face.w * 0.45)
        van = _VAN.format(card=CARD, ink=COCOA, paint=COLOURS[colour])
        ui.svg(picture.fitted(1.6).moved(0, -6 * arc(share)), van, (152, 95))
        ui.text(name, words.cx, words.cy, STRONG, COCOA, "centre", words.w)
        if self.pace or (self.numbers and crates):
            end, road = road.cut_right(52)
            value = self.play.chance(place) * CRATE if self.pace else sum(crates) / len(crates)
            word, ink = ("truly", MINT) if self.pace else ("mean", MUTED)
            ui.text(word, end.cx, end.cy - 9, SMALL, ink, "centre")
            ui.text(f"{value:.1f}", end.cx, end.cy + 9, STRONG, ink, "centre")
        if not crates:
            ui.text("not tried", road.x + S, road.cy, SMALL, MUTED)
        boxes = _stacked(road.inset(XS), len(crates))
        for n, (good, box) in enumerate(zip(crates, boxes, strict=True)):
            slide = (road.x - box.x) * (1 - ease_out(share)) * (n == len(crates) - 1)
            ui.picture(box.moved(slide, 0), ("crate", colour, good), partial(_crate, colour, good))


def _stacked(room: Box, count: int) -> list[Box]:
    """Places for so many crates, as large as will fit."""
    for width in (114, 84, 66, 54, 45, 36, 27):
        rows = ceil(count / max(1, (room.w + XS) // (width + XS)))
        height = rows * (width * 2 / 3 + XS) - XS
        if height <= room.h:
            break
    return room.centred(room.w, height).flow([width] * count, width * 2 / 3, XS)


def _crate(colour: str, good: int, ui: Canvas, box: Box) -> None:
    """Five sweets, whole or broken, and in the sixth place how many are whole."""
    ui.rect(box, SAND, box.w * 0.08, WOOD, 2)
    if box.w < 45:  # only the number has room
        ui.text(str(good), box.cx, box.cy, CAPTION, COCOA, "centre")
        return
    *places, last = (cell for row in box.inset(box.w * 0.04).rows(2) for cell in row.columns(3))
    for n, at in enumerate(places):
        if n < good:
            sweet(ui, at.fitted(), (colour, "round", 0, "big"))
        else:
            ui.svg(at.fitted(), _BROKEN)
    ui.text(str(good), last.cx, last.cy, STRONG if box.w > 70 else CAPTION, COCOA, "centre")
