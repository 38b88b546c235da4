"""Choosing the rule for a challenge."""

from functools import partial

from game.events import Key
from game.links import Fields
from game.rules.campaign.assortment import rule_name
from game.rules.campaign.challenge import ASSORTMENT
from game.rules.campaign.sweets import BOX, JAR
from game.scenes.campaign.board import instruction
from game.scenes.campaign.counter import tiles
from game.scenes.campaign.parts import RuleChooser, header, leave, two_panels
from game.shell import Shell
from game.ui.buttons import button
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BLUSH, CARD, RADIUS, RASPBERRY, TOUCH, XS
from game.views.campaign.people import speech, speech_height
from game.views.campaign.sweets import destination_icon, draw_sweet

_PITCH = (
    "Make up an order, teach it with as few sweets as you can, and I'll take it to a friend."
    " Something nasty, yeah?"
)


class ChallengePage:
    title = "Challenge a friend"

    def __init__(self, shell: Shell, link: Fields) -> None:
        self._shell = shell
        self._chooser = RuleChooser(ASSORTMENT, partial(shell.sound, "tap"))
        self._chooser.restore(link.get("moves", ""))

    def moves(self) -> Fields:
        return {"moves": text} if (text := self._chooser.text()) else {}

    def pause(self) -> None:
        return

    def update(self, seconds: float) -> bool:
        return False

    def key(self, key: Key) -> None:
        if key.name == "escape":
            leave(self._shell)
        elif key.name == "space" and not key.repeat:
            self._solve()

    def build(self, ui: Screen, box: Box) -> None:
        top, box = box.cut_top(TOUCH, XS)
        header(ui, top, self._shell, self.title)
        two_panels(ui, box, partial(self._preview, ui), partial(self._choosing, ui))

    def _preview(self, ui: Screen, stack: Stack) -> None:
        speech(
            ui, stack.take(speech_height(ui, stack.box.w, _PITCH)), "courier", "Fizz", _PITCH, CARD
        )
        boxes = tiles(stack, len(ASSORTMENT.sweets), 88, across=6)
        for sweet, box in zip(ASSORTMENT.sweets, boxes, strict=True):
            wanted = self._chooser.wants(sweet)
            ui.rect(box, BLUSH if wanted else CARD, RADIUS, RASPBERRY if wanted else None)
            draw_sweet(ui, box.cx, box.cy, round(box.w * 0.76), sweet)
            destination_icon(ui, box.x + 12, box.y + 12, 17, BOX if wanted else JAR)
        count = sum(map(self._chooser.wants, ASSORTMENT.sweets))
        ui.describe(boxes[0], f"Your rule chooses {count} of {len(boxes)} sweets.")

    def _choosing(self, ui: Screen, stack: Stack) -> None:
        rule = self._chooser.rule
        text = (
            "That chooses all of the sweets or none."
            if self._chooser.words
            else "Choose one or two words."
        )
        instruction(ui, stack, f"Your order: {rule_name(rule)}" if rule else text)
        self._chooser.build(ui, stack)
        button(
            ui,
            stack.take(TOUCH),
            "Solve it yourself",
            self._solve,
            "primary",
            key="Space",
            enabled=bool(rule),
            id="Go",
        )

    def _solve(self) -> None:
        if rule := self._chooser.rule:
            self._shell.go("levels", {"level": "challenge", "rule": ASSORTMENT.rules[rule]})
