"""The consultation's card: a question, a verdict, a correction, or what was learnt from one."""

from functools import partial

from game.scenes.consult.talk import Talk
from game.ui.buttons import Kind, button, button_width
from game.ui.control import Action
from game.ui.fields import bar, field
from game.ui.labels import label, note, paragraph, pill
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to, scrolling, section
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER_TINT,
    CAPTION,
    HUGE,
    MINT_TINT,
    MUTED,
    SMALL,
    STRONG,
    TITLE,
    TOUCH,
    M,
    S,
)
from game.views.classes import class_colour, marker
from game.views.robot import Mood, robot
from game.views.rule_card import parts, rule_card, rule_height
from learning.applications.expert.teaching import Change
from learning.applications.expert.wording import target_phrase
from learning.tables.table import show
from learning.trees.exports.words import counted

_MOST_BUTTONS = 30
_MOST_CASES = 5
_MOST_RULES = 12
_MOST_BARS = 9
_AREA = "The consultation"
_EXCEPTION = (
    "The tree cannot tell this case from earlier ones by these answers. "
    "So it is an exception, which I try before the other rules."
)


class TalkCard:
    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self._reveal: Action | None = None

    def build(self, ui: Screen, box: Box) -> None:
        if self._talk.fresh:
            scroll_to(ui, _AREA, 0)
            self._talk.fresh = False
        with scrolling(ui, box, _AREA, M, padded=True) as stack:
            self._turn(ui, stack)
            section(ui, stack, "so far", partial(self._so_far, ui, stack))
        if self._reveal and self._talk.unseen:
            self._talk.unseen -= 1  # The first build only measures it.
            self._reveal()
            ui.unsettled = True

    def _turn(self, ui: Screen, stack: Stack) -> None:
        dialogue = self._talk.dialogue
        if dialogue.change:
            self._learnt(ui, stack, dialogue.change)
        elif self._talk.objecting:
            target = target_phrase(dialogue.knowledge.tree.target)
            self._say(ui, stack, "puzzled", "Teach me.", f"What should {target} be?")
            self._choices(ui, stack, "Another answer", typing=True)
        elif dialogue.column is not None:
            self._question(ui, stack, dialogue.column)
        else:
            self._verdict(ui, stack)

    def _so_far(self, ui: Screen, stack: Stack) -> None:
        self._facts(ui, stack)
        if self._talk.dialogue.correction is None and not (self._talk.objecting or self._talk.how):
            self._outlook(ui, stack)

    def _say(self, ui: Screen, stack: Stack, mood: Mood, lead: str, text: str) -> None:
        side = 64 if ui.narrow or ui.box.h < 480 else 88
        face, words = stack.take(side).cut_left(side, M)
        robot(ui, face, mood, (1, 0))
        style = next((s for s in (HUGE, TITLE) if ui.width(text, s) <= words.w), STRONG)
        leads, lines = len(ui.wrap(lead, words.w, SMALL)), len(ui.wrap(text, words.w, style))
        high = leads * SMALL.line + 4 + lines * style.line
        said = Stack(words.moved(0, max(0, side - high) / 2), 4)
        paragraph(ui, said, lead, SMALL, MUTED)
        paragraph(ui, said, text, style, is_heading=True)
        stack.y = max(stack.y, said.y + stack.gap)

    def _question(self, ui: Screen, stack: Stack, column: int) -> None:
        dialogue = self._talk.dialogue
        cases, asked = dialogue.knowledge.cases, len(dialogue.consultation.answers)
        target = target_phrase(cases.target)
        lead = f"Question {asked + 1}" if asked else f"Answer, and I will find {target}."
        lead = lead if dialogue.correction is None else "What makes this case different?"
        self._say(ui, stack, "thinking", lead, self._talk.question)
        hint = (
            f"A {cases.columns[column].kind}" if cases.columns[column].numeric else "Another answer"
        )
        self._choices(ui, stack, hint, typing=not 0 < len(self._talk.options) <= _MOST_BUTTONS)
        actions: list[tuple[str, str, str, Action]] = [
            ("I don't know", "help", "U", self._talk.shrug),
            ("Why do you ask?", "hint", "W", self._talk.explain),
        ]
        if dialogue.correction is not None:
            actions.append(("Learn it as it is", "check", "", self._talk.learn_now))
        self._actions(ui, stack, actions)
        if self._talk.why:
            top = stack.rest
            note(ui, stack, "\n".join(self._talk.why))
            if ui.revealer:
                self._reveal = partial(ui.revealer, top._replace(h=stack.y - top.y))

    def _choices(self, ui: Screen, stack: Stack, hint: str, typing: bool) -> None:
        options = self._talk.options[:_MOST_BUTTONS]
        texts = [show(option)[:80] for option in options]
        widest = max([button_width(ui, text, key="9") + S for text in texts], default=0)
        across = max(1, min(int((stack.box.w + S) // (widest + S)), len(options), 4))
        across = -(-len(options) // -(-len(options) // across)) if options else 1
        height, grid = TOUCH if len(options) > 9 or ui.narrow else 52, Stack(stack.rest, S)
        boxes = grid.flow([(stack.box.w + S) / across - S] * len(options), height)
        keys = self._talk.keys
        for number, (text, box) in enumerate(zip(texts, boxes, strict=True)):
            key = keys[number] if number < len(keys) and keys[number] != text else ""
            button(
                ui, box, text, partial(self._talk.pick, number), key=key, id=f"Choice {number + 1}"
            )
        if options:
            stack.take(grid.used)
        if typing:
            send, entry = stack.take(TOUCH).cut_right(96, S)
            change = partial(setattr, self._talk, "typed")
            field(
                ui,
                entry,
                hint,
                self._talk.typed,
                change,
                self._talk.submit,
                hint=hint,
                id=f"Typed answer {len(self._talk.dialogue.consultation.answers)}",
                autofocus=not options,
            )
            button(
                ui,
                send,
                "Answer",
                self._talk.submit,
                "primary",
                enabled=bool(self._talk.typed.strip()),
            )

    def _actions(
        self, ui: Screen, stack: Stack, actions: list[tuple[str, str, str, Action]]
    ) -> None:
        widths = [button_width(ui, name, icon, key) for name, icon, key, _ in actions]
        row = Stack(stack.rest, S if stack.box.w > 400 else 0)
        for (name, icon, key, press), box in zip(actions, row.flow(widths, TOUCH), strict=True):
            kind: Kind = (
                "chosen"
                if press == self._talk.explain and (self._talk.why or self._talk.how)
                else "quiet"
            )
            button(ui, box, name, press, kind, icon=icon, key=key)
        stack.take(row.used)

    def _verdict(self, ui: Screen, stack: Stack) -> None:
        consultation, knowledge = self._talk.dialogue.consultation, self._talk.dialogue.knowledge
        lead = f"I find that {target_phrase(knowledge.tree.target)} is"
        self._say(ui, stack, "happy", lead, show(consultation.verdict))
        if caveat := consultation.caveat():
            note(ui, stack, caveat, tint=AMBER_TINT)
        actions: list[tuple[str, str, str, Action]] = [
            ("How do you know?", "hint", "W", self._talk.explain),
            ("That is wrong", "close", "X", self._talk.dispute),
        ]
        self._actions(ui, stack, actions)
        for (rule, weight, _), cases in self._talk.how:
            aside = counted(rule.cases, "case") + (f", {weight:.0%} of the vote" * (weight < 1))
            card = stack.take(rule_height(ui, stack.box.w, rule.text))
            rule_card(ui, card, rule.text, knowledge.classes.index(rule.label), aside)
            if cases and not rule.cases:
                label(ui, stack.take(SMALL.line), "The most similar cases:", CAPTION, MUTED)
            for case in cases[:_MOST_CASES]:
                paragraph(ui, stack, knowledge.case_text(case)[:600], SMALL, MUTED)
            if len(cases) > _MOST_CASES:
                paragraph(ui, stack, f"and {len(cases) - _MOST_CASES:,} more", SMALL, MUTED)

    def _learnt(self, ui: Screen, stack: Stack, change: Change) -> None:
        counts = f"{counted(len(change.removed), 'rule')} removed, {len(change.added):,} added"
        self._say(ui, stack, "happy", counts, "I have learnt the case")
        rules = Stack(stack.rest, S)
        old = {condition for text in change.removed for condition in parts(text)[0]}
        novel = {new for text in change.added for new in parts(text)[0]} - old if old else set()
        for texts, aside, tint in (
            (change.removed, "− removed", AMBER_TINT),
            (change.added, "+ added", MINT_TINT),
        ):
            for text in texts[:_MOST_RULES]:
                card = rules.take(rule_height(ui, rules.box.w, text))
                rule_card(ui, card, text, None, aside, novel, tint)
            if len(texts) > _MOST_RULES:
                paragraph(ui, rules, f"and {len(texts) - _MOST_RULES:,} more", SMALL, MUTED)
        stack.take(rules.used)
        if change.knowledge.lessons[-1] in change.knowledge.exceptions:
            paragraph(ui, stack, _EXCEPTION, SMALL, MUTED)

    def _facts(self, ui: Screen, stack: Stack) -> None:
        answers = self._talk.dialogue.consultation.answers
        facts = [self._talk.dialogue.knowledge.fact(*answer)[:44] for answer in answers.items()]
        if facts:
            title = stack.take(SMALL.line)
            ui.text("You told me", title.x, title.bottom - 4, CAPTION, MUTED)
            ui.describe(title, "You told me", ", ".join(facts))
            row = Stack(stack.rest, 6)
            for fact, box in zip(
                facts, row.flow([ui.width(f, CAPTION) + 20 for f in facts], 26), strict=True
            ):
                pill(ui, box.x, box.cy, fact)
            stack.take(row.used)

    def _outlook(self, ui: Screen, stack: Stack) -> None:
        """Each class's share of the vote."""
        dialogue = self._talk.dialogue
        outlook, classes = dialogue.consultation.outlook, dialogue.knowledge.classes
        bars = [(show(name), share, classes.index(name)) for name, share in outlook[:_MOST_BARS]]
        if rest := outlook[_MOST_BARS:]:
            bars.append((f"{len(rest)} more", sum(share for _, share in rest), -1))
        percents = _whole_percents([share for _, share, _ in bars])
        rows, name = Stack(stack.rest, 2), "The vote" + " so far" * (dialogue.column is not None)
        title = rows.take(24)
        ui.text(name, title.x, title.cy, CAPTION, MUTED)
        ui.describe(
            title, name, ", ".join(f"{b[0]} {n}%" for b, n in zip(bars, percents, strict=True))
        )
        for (text, share, index), percent in zip(bars, percents, strict=True):
            words, track = rows.take(22).cut_left(min(150, stack.box.w * 0.4), S)
            if index >= 0:
                marker(ui, words.x + 8, words.cy, 14, index)
            ui.text(text, words.x + 22, words.cy, SMALL, most=words.w - 22)
            ui.text(f"{percent}%", track.right, track.cy, CAPTION, align="right")
            colour = class_colour(index) if index >= 0 else MUTED
            bar(ui, Box(track.x, track.cy - 4, max(8, track.w - 44), 8), share, colour)
        stack.take(rows.used)


def _whole_percents(shares: list[float]) -> list[int]:
    """They add up to 100: the largest remainders are the ones that are rounded up."""
    percents = [int(100 * share + 1e-9) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda n: percents[n] - 100 * shares[n])
    for n in by_remainder[: 100 - sum(percents)]:
        percents[n] += 1
    return percents
