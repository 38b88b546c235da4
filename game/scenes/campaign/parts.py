"""What the campaign's pages share: the header, the order's ticket, and the choosing of a rule."""

from collections.abc import Callable
from functools import partial

from game.rules.campaign.assortment import JOINTS, Assortment, word_name
from game.rules.campaign.sweets import BOX, SENSOR_OF, Order, Sweet
from game.shell import Shell
from game.ui.buttons import button, button_face, button_width, segments
from game.ui.control import Control
from game.ui.labels import heading
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import BLUSH, CAPTION, RASPBERRY, STRONG, TITLE, TOUCH, XL, XS, M, S
from game.views.campaign.sweets import destination_icon, word_picture


def leave(shell: Shell) -> None:
    shell.go("levels", {"level": "shop"})


def header(ui: Screen, box: Box, shell: Shell, title: str) -> None:
    back, box = box.cut_left(TOUCH if ui.narrow else button_width(ui, "Shop", "left"), S)
    button(ui, back, "Shop", partial(leave, shell), "quiet", icon="left")
    heading(ui, box, title, TITLE)


def order_ticket(ui: Screen, stack: Stack, text: str) -> None:
    lines = ui.wrap(text, stack.box.w - 56, STRONG)
    box = stack.take(len(lines) * STRONG.line + 2 * S)
    ui.rect(box, BLUSH, S, RASPBERRY)
    destination_icon(ui, box.x + 22, box.cy, 24, BOX)
    for n, line in enumerate(lines):
        ui.text(line, box.x + 44, box.y + S + (n + 0.5) * STRONG.line, STRONG)
    ui.add(Control("text", f"The order: {text}", box))


class RuleChooser:
    """One word, or two joined by "and" or "or". A third word takes the place of the first."""

    def __init__(self, assortment: Assortment, changed: Callable[[], object]) -> None:
        self._assortment, self._changed = assortment, changed
        self.words: list[str] = []
        self.joint = "and"

    @property
    def rule(self) -> Order | None:
        """None, unless the words choose some sweets and leave others."""
        rule = self._assortment.rule(self.words, self.joint)
        return rule if self.words and rule in self._assortment.rules else None

    def wants(self, sweet: Sweet) -> bool:
        return bool(self.words) and self._assortment.rule(self.words, self.joint).wants(sweet)

    def text(self) -> str:
        """For a link."""
        return ",".join([*self.words, *[self.joint] * (self.joint != "and")])

    def restore(self, text: str) -> None:
        named = dict.fromkeys(text.split(","))
        self.words = [word for word in named if word in self._assortment.words][:2]
        self.joint = next((joint for joint in self._assortment.joints if joint in named), "and")

    def build(self, ui: Screen, stack: Stack) -> None:
        for words in self._assortment.features:
            for word, box in zip(words, stack.take(TOUCH).columns(len(words), XS), strict=True):
                self._word(ui, box, word)
        joints = {joint: JOINTS[joint] for joint in self._assortment.joints}
        segments(ui, stack.take(TOUCH), "Two words", joints, self.joint, self._join)

    def _word(self, ui: Screen, box: Box, word: str) -> None:
        on, name = word in self.words, word_name(word)
        control = ui.add(Control("switch", name, box, on=on, press=partial(self._toggle, word)))
        face, ink = button_face(ui, control, "chosen" if on else "plain")
        x = face.cx - (ui.width(name, CAPTION) + 26 + XS) / 2
        word_picture(ui, Box.around(x + 13, face.cy, 26), SENSOR_OF[word], word)
        ui.text(name, x + 26 + XS, face.cy, CAPTION, ink, most=face.w - M)

    def _toggle(self, word: str) -> None:
        others = [other for other in self.words if other != word]
        self.words = others if word in self.words else [*others[-1:], word]
        if len({SENSOR_OF[word] for word in self.words}) < len(self.words):
            self.joint = "or"  # nothing is both red and blue
        self._changed()

    def _join(self, joint: str) -> None:
        self.joint = joint
        self._changed()


def two_panels(
    ui: Screen, box: Box, first: Callable[[Stack], None], second: Callable[[Stack], None]
) -> None:
    """Side by side, or in one column that scrolls."""
    if ui.portrait or box.w < 700:
        with scrolling(ui, box, "Puzzle") as stack:
            first(stack)
            second(stack)
        return
    halves = box.centred(min(box.w, 1020), box.h).columns((1.4, 1), XL)
    for name, build, half in zip(("Sweets", "Rule"), (first, second), halves, strict=True):
        with scrolling(ui, half, name) as stack:
            build(stack)
