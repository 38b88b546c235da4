"""The daily puzzle on screen. Each tasting is stored at once, so no reload gives it back."""

from datetime import date
from functools import partial

from game.events import Key
from game.links import Fields
from game.rules.campaign.assortment import rule_name
from game.rules.campaign.daily import TASTINGS, Daily
from game.rules.campaign.task import counted
from game.rules.levels.progress import Day, Progress
from game.scenes.campaign.board import instruction
from game.scenes.campaign.counter import sweet_button, tiles, with_arrows
from game.scenes.campaign.parts import RuleChooser, header, leave, two_panels
from game.scenes.levels.atlas import Atlas
from game.shell import Shell
from game.ui.buttons import button
from game.ui.labels import heading, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER_TINT, CARD, MINT_TINT, MUTED, SMALL, TOUCH, XS
from game.views.campaign.people import HECKLER, speech, speech_height
from game.views.campaign.sweets import verdict_mark

_RULES = (
    "Today I like one sort of sweet, and I'm not saying which. It's one word, or two with “and” or"
    " “or”. The ticked one is free. You get six tastings and one guess. No refunds."
)
_YUMS = (
    "Oh, that's lovely. Don't look at me.",
    "Yes. Obviously yes.",
    "Mmf. Is there another?",
    "I like it, and I resent that.",
    "Better than a dropped ice cream.",
    "Delicious. That was your last one.",
)
_YUCKS = (
    "PTOO. And I eat bins.",
    "No. Take it away. Further.",
    "I've had nicer bottle tops.",
    "Are you trying to kill me?",
    "Revolting. Well done.",
    "Yuck. And that was your last one.",
)


class DailyPage:
    def __init__(self, shell: Shell, atlas: Atlas, day: date, link: Fields) -> None:
        self._shell, self._atlas, self.daily = shell, atlas, Daily(day)
        self.title = f"Daily puzzle, {day.day} {day:%B %Y}"
        self._chooser = RuleChooser(self.daily.assortment, partial(shell.sound, "tap"))
        self._chooser.restore(link.get("moves", ""))
        numbers = {str(n): n for n in range(len(self.daily.assortment.sweets))}
        self._offered = numbers.get(link.get("view", ""))

    @property
    def _day(self) -> Day:
        return self._atlas.progress.days.get(str(self.daily.date), Day())

    def moves(self) -> Fields:
        fields = {"moves": self._chooser.text(), "view": str(self._offered)}
        return {name: text for name, text in fields.items() if text not in ("", "None")}

    def pause(self) -> None:
        return

    def update(self, seconds: float) -> bool:
        return False

    def key(self, key: Key) -> None:
        if key.name == "escape":
            leave(self._shell)
        elif key.name in ("space", "t") and not key.repeat:
            self._taste()

    def build(self, ui: Screen, box: Box) -> None:
        top, box = box.cut_top(TOUCH, XS)
        header(ui, top, self._shell, self.title)
        second = self._result if self._day.guess else self._guessing
        two_panels(ui, box, partial(self._tasting, ui), partial(second, ui))

    def _tasting(self, ui: Screen, stack: Stack) -> None:
        daily, day, sweets = self.daily, self._day, self.daily.assortment.sweets
        words = self._remark()
        speech(ui, stack.take(speech_height(ui, stack.box.w, _RULES)), "gull", HECKLER, words, CARD)
        buttons, known = [], (daily.clue, *day.tasted)
        for n, box in enumerate(tiles(stack, len(sweets), 88, across=6)):
            press, sweet = partial(self._offer, n), sweets[n]
            boxed = daily.secret.wants(sweet) if day.guess else self._chooser.wants(sweet)
            control = sweet_button(
                ui, box, sweet, f"Sweet {n + 1}", press, n == self._offered, "box" * boxed
            )
            if n in known:
                verdict_mark(ui, box.right - 12, box.bottom - 14, daily.likes(n), 11)
                control.label += ", liked" if daily.likes(n) else ", spat out"
            buttons.append(control)
        with_arrows(ui, buttons)
        if not day.guess:
            left = TASTINGS - len(day.tasted)
            verb = "Choose a sweet for him" if self._offered is None else "Let him taste it"
            text = f"{verb} · {left} left" if left else "No tastings left"
            button(
                ui,
                stack.take(TOUCH),
                text,
                self._taste,
                "primary",
                key="Space",
                id="Go",
                enabled=left > 0 and self._offered is not None,
            )

    def _remark(self) -> str:
        daily, day = self.daily, self._day
        if day.guess:
            gloat = "Who told you?" if day.solved else "HA! Wrong!"
            return f"{gloat} I like {rule_name(daily.secret)}."
        if not day.tasted:
            return _RULES
        sweet, liked = daily.assortment.sweets[day.tasted[-1]], daily.likes(day.tasted[-1])
        return f"The {sweet}? {(_YUMS if liked else _YUCKS)[len(day.tasted) - 1]}"

    def _guessing(self, ui: Screen, stack: Stack) -> None:
        left = len(self.daily.possible(self._day.tasted))
        heading(ui, stack.take(32), "What does he like?")
        fit = f"{counted(left, 'rule')} still {'fits' if left == 1 else 'fit'} the tastings."
        instruction(ui, stack, f"{fit} Choose one or two words.")
        self._chooser.build(ui, stack)
        rule = self._chooser.rule
        text = f"Guess: {rule_name(rule)}" if rule else "Guess"
        button(ui, stack.take(TOUCH), text, self._guess, enabled=bool(rule), id="Guess")
        paragraph(
            ui, stack, "A gift box marks each sweet that your rule would choose.", SMALL, MUTED
        )

    def _result(self, ui: Screen, stack: Stack) -> None:
        day, today = self._day, self._shell.host.today()
        streak = self._atlas.progress.streak(today)
        heading(ui, stack.take(32), "Solved!" if day.solved else "Not this time")
        left = [len(self.daily.possible(day.tasted[:n])) for n in range(len(day.tasted) + 1)]
        story = f"Rules that fitted, tasting by tasting: {' → '.join(map(str, left))}."
        tint = MINT_TINT if day.solved else AMBER_TINT
        note(ui, stack, story, counted(len(day.tasted), "tasting"), tint)
        par = len(self.daily.halving())
        boast = " You beat it!" * (day.solved and len(day.tasted) < par)
        paragraph(ui, stack, f"The solver needed {counted(par, 'tasting')} to be sure.{boast}")
        run = f"Your streak: {counted(streak, 'day')}."
        paragraph(
            ui, stack, run if day.on_time else f"{run} Only a puzzle's own day counts for it."
        )
        share = partial(self._share, streak * (day.on_time and self.daily.date == today))
        button(ui, stack.take(TOUCH), "Copy my result", share, "primary", icon="link")
        about = (
            "The copy shows only how much each tasting told you. The best one halves the rules that"
            " are left, which is just how a tree picks its questions."
        )
        paragraph(ui, stack, about, SMALL, MUTED)

    def _offer(self, number: int) -> None:
        if number in (self.daily.clue, *self._day.tasted):
            self._shell.tell("You know about that one already.")
        elif not self._day.guess:
            self._offered = None if number == self._offered else number

    def _taste(self) -> None:
        self._atlas.refresh()
        day, number = self._day, self._offered
        if day.guess or len(day.tasted) >= TASTINGS:
            return
        if number is None or number in (self.daily.clue, *day.tasted):
            self._shell.tell("Choose a sweet for him first.")
            return
        self._offered = None
        self._keep(Day((*day.tasted, number)), self.daily.likes(number))

    def _guess(self) -> None:
        self._atlas.refresh()
        if (rule := self._chooser.rule) is None or self._day.guess:
            return
        if rule not in self.daily.possible(self._day.tasted):
            self._shell.tell("That can't be it: compare its gift boxes with the ticks and crosses.")
            return
        self._offered = None
        day = self.daily.finished(self._day, rule, self._shell.host.today())
        self._keep(day, day.solved)
        self._shell.ignore_presses()

    def _keep(self, day: Day, good: bool) -> None:
        self._atlas.record(Progress(days={str(self.daily.date): day}))
        self._shell.sound("wrong" if not good else "win" if day.guess else "right")
        self._shell.host.log(f"Gull: {self._remark()}")

    def _share(self, streak: int) -> None:
        link = self._shell.link({"level": "daily", "date": str(self.daily.date)})
        text = f"{self.daily.summary(self._day, streak)}\n{self._shell.host.address(link)}"
        self._shell.copy(text, "Result copied.")
