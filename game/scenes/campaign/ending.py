"""The ending: fireworks over the finished shop, and a last word from everybody."""

from collections.abc import Sequence

from game.events import Key
from game.links import Fields
from game.rules.campaign.puzzles import Chapter
from game.rules.campaign.task import counted
from game.scenes.campaign.parts import leave
from game.scenes.levels.atlas import Atlas
from game.shell import Shell
from game.ui.buttons import button, button_face
from game.ui.control import Control
from game.ui.labels import heading, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CARD, HUGE, MUTED, STRONG, TOUCH, S
from game.views.campaign.people import HECKLER, portrait, speech, speech_height
from game.views.campaign.shop import STAGES, shop
from game.views.levels.stars import SHOWER_SECONDS, shower

_HURT = "gull", HECKLER, "…No, that's fair. I'll just be over here. By the bins."
_LAST_WORDS = (
    (
        "mayor",
        "The Mayor",
        "I have always believed in this shop, ever since about ten minutes ago.",
    ),
    (
        "plum",
        "Mrs Plum",
        "I tried your way on Gerald. Two shirts, alike but for the stain. He's done the washing.",
    ),
    ("colonel", "Colonel Brittle", "Something in my eye! Sixty grams of it! CARRY ON."),
    (
        "inspector",
        "Inspector Sorrel",
        "I have filled in Form 90: Feelings. It ran to a second page.",
    ),
    (
        "courier",
        "Fizz",
        "The van's gone to get chips. By itself. It's coming back, I showed it how.",
    ),
    ("diva", "Madame Praline", "I shall now sing. Somebody move the jars."),
    ("dot", "Dot, aged six", "I put a sticker on the robot. It means he's mine."),
    (
        "robot",
        "The robot",
        "I have studied everyone who came tonight, and found the rule."
        " A friend is anything that isn't a seagull!",
    ),
    _HURT,
    (
        "robot",
        "The robot",
        "One more example? The seagull goes in the BOX? Oh!"
        " A friend is anything that keeps turning up.",
    ),
    (
        "gull",
        HECKLER,
        "I've looked and looked, and I can't find one it gets wrong. Shut up. It's the sea air.",
    ),
)


class EndingPage:
    title = "The end"

    def __init__(
        self, shell: Shell, atlas: Atlas, chapters: Sequence[Chapter], link: Fields
    ) -> None:
        self._shell, self._atlas, self._chapters = shell, atlas, chapters
        self._line = {str(n): n for n in range(len(_LAST_WORDS) + 1)}.get(link.get("view", ""), 0)
        self._seconds = 0.0

    def moves(self) -> Fields:
        return {"view": str(self._line)} if self._line else {}

    def pause(self) -> None:
        return

    def update(self, seconds: float) -> bool:
        bursting = self._seconds < SHOWER_SECONDS and not self._shell.calm
        self._seconds += seconds
        return bursting

    def key(self, key: Key) -> None:
        if key.name == "escape":
            leave(self._shell)
        elif key.name == "space" and not key.repeat:
            self._go_on()

    def build(self, ui: Screen, box: Box) -> None:
        box = box.centred(box.w, min(box.h, box.w * 0.66 + 190))
        foot, street = box.cut_bottom(min(180, box.h * 0.5), S)
        customers = [chapter.customer.id for chapter in self._chapters]
        shop(ui, street, len(STAGES) - 1, 24, customers, self._line > _LAST_WORDS.index(_HURT))
        ui.describe(street, f"Your shop: {STAGES[-1]}.")
        if not self._shell.calm:
            across = street.x + street.w * (0.25 + self._line * 0.37 % 0.5)
            shower(ui, across, street.y + street.h * 0.3, self._seconds, 50)
        bar, words = foot.centred(min(foot.w, 640), foot.h).cut_bottom(TOUCH, S)
        over = self._line == len(_LAST_WORDS)
        if over:
            self._tally(ui, Stack(words))
        else:
            who, name, text = _LAST_WORDS[self._line]
            bubble = words.centred(words.w, speech_height(ui, words.w, text))
            speech(ui, bubble, who, name, text, CARD, "happy")
        text = "Back to the shop" if over else "Go on"
        if over or _LAST_WORDS[self._line] != _HURT:
            button(ui, bar.centred(280, TOUCH), text, self._go_on, "primary", key="Space", id="Go")
            return
        example = Control("button", "Show the robot one more example: Humbug", bar, "Go")
        example.box, example.press = bar.centred(min(bar.w, 330), TOUCH), self._go_on
        face, ink = button_face(ui, ui.add(example), "chosen")
        portrait(ui, Box.around(face.x + 28, face.cy, 38), "gull")
        ui.text("Show the robot one more example", face.x + 54, face.cy, STRONG, ink)

    def _tally(self, ui: Screen, stack: Stack) -> None:
        stars = self._atlas.progress.stars
        won = [stars.get(puzzle.id, 0) for chapter in self._chapters for puzzle in chapter.puzzles]
        heading(ui, stack.take(40), "The end", HUGE, "centre")
        text = (
            f"{counted(sum(map(bool, won)), 'order')} filled, {sum(won)} of {3 * len(won)} stars,"
            " and not one rule written by hand. Humbug has a new puzzle for you every day."
        )
        paragraph(ui, stack, text, colour=MUTED, align="centre")

    def _go_on(self) -> None:
        if self._line == len(_LAST_WORDS):
            leave(self._shell)
            return
        self._line, self._seconds = self._line + 1, 0
        self._shell.sound("star")
        for _, name, text in _LAST_WORDS[self._line : self._line + 1]:
            self._shell.host.log(f"{name}: {text}")
