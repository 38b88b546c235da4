"""The stage on which the player orders crates from four suppliers."""

from functools import partial

from game.events import Key
from game.rules.levels.goals import Scores
from game.rules.levels.shift import Pace
from game.rules.levels.suppliers import CRATE, Ordering
from game.scenes.levels.stage import Stage, digit, instruct
from game.shell import Shell
from game.ui.buttons import button_face
from game.ui.control import Control
from game.ui.fields import bar
from game.ui.layout import Box, Stack
from game.ui.motion import arc, ease_out
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, COCOA, MINT, MUTED, SMALL, STRONG, TOFFEE, XS, M, S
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


class OrderingStage(Stage):
    humming = "Counting…"
    not_ready = "Press a van to order from it."
    numbers_hint = "Each supplier now shows its average so far. Trust one crate less than five."

    def __init__(self, shell: Shell, play: Ordering) -> None:
        super().__init__(shell)
        self.play = play
        self._last, self._unloaded = -1, 1.0

    @property
    def action(self) -> str:
        return f"Orders left: {self.play.left}"

    @property
    def ready(self) -> bool:
        return not self.play.left

    def reset(self) -> None:
        self.play.restart()
        self._last = -1

    def resume(self) -> None:
        super().resume()
        self.reset()

    def start(self) -> None:
        self.pace = Pace([0.5])

    def scores(self) -> Scores:
        return self.play.so_far()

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
        for place, column in enumerate(box.inset(S if ui.narrow else M).columns(4, S)):
            state = column, self._unloaded if place == self._last else 1, self.pace
            ui.group(f"supplier {place}", state, partial(self._supplier, ui, column, place))

    def tools(self, ui: Screen, stack: Stack) -> None:
        play, good = self.play, self.play.so_far()["good"]
        instruct(ui, stack, f"Press a van to order a crate. Good so far: {good}.")
        bar(ui, stack.take(S), play.left / play.orders)

    def _order(self, place: int) -> None:
        if self.play.left and not self.pace:
            good = self.play.order(place)
            self._last, self._unloaded = place, float(self.shell.calm)
            self.shell.sound("right" if 2 * good > CRATE else "wrong")
            self.shell.host.announce(f"{_SUPPLIERS[place][0]}: {good} good of {CRATE}.")
            if not self.play.left:
                self.start()

    def _supplier(self, ui: Screen, column: Box, place: int) -> None:
        (name, colour), crates = _SUPPLIERS[place], self.play.received[place]
        share = self._unloaded if place == self._last else 1
        top, rest = column.cut_top(min(column.w * 0.55, column.h * 0.22) + 36, XS)
        order = Control("button", f"Order from {name}", top, press=partial(self._order, place))
        order.value = f"Good sweets in its crates: {crates}" if crates else "Not tried"
        face, _ = button_face(ui, ui.add(order))
        words, picture = face.inset(XS).cut_bottom(24)
        van = _VAN.format(card=CARD, ink=COCOA, paint=COLOURS[colour])
        ui.svg(picture.fitted(1.6).moved(0, -6 * arc(share)), van, (152, 95))
        ui.text(name, words.cx, words.cy, STRONG, COCOA, "centre")
        line, rest = rest.cut_top(22)
        if self.pace:
            truth = f"truly {self.play.chance(place) * CRATE:.1f}"
            ui.text(truth, line.cx, line.cy, CAPTION, MINT, "centre", line.w)
        elif self.numbers or not crates:
            seen = f"mean {sum(crates) / len(crates):.1f}" if crates else "not tried"
            ui.text(seen, line.cx, line.cy, SMALL, MUTED, "centre", line.w)
        side = int(min(32, rest.w / (CRATE + 1)))
        pitch = min(side + 2, (rest.h - side) / max(1, len(crates) - 1))
        for n, good in enumerate(crates):
            y = rest.y + n * pitch * (ease_out(share) if n == len(crates) - 1 else 1)
            x = rest.cx - side * (CRATE + 1) / 2
            for k in range(CRATE):
                at = Box(x + k * side, y, side, side)
                if k < good:
                    sweet(ui, at, (colour, "round", 0, "big"))
                else:
                    ui.icon("close", at.cx, at.cy, TOFFEE, side * 0.6)
            if pitch >= 12:
                ui.text(
                    str(good), x + (CRATE + 0.55) * side, y + side / 2, CAPTION, COCOA, "centre"
                )
