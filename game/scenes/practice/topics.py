"""The first page: every topic with how far it is mastered, and any homework that was begun."""

from functools import partial

from game.links import Fields, choice
from game.rules.practice.links import PLACE
from game.scenes.practice.memory import RUN, Memory, Standing
from game.scenes.practice.parts import RULES, caption, card
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import button_face, segments
from game.ui.choosers import Option, option_cards
from game.ui.control import Control
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
    CARD,
    MINT,
    MINT_TINT,
    MUTED,
    RASPBERRY,
    SMALL,
    STRONG,
    TOFFEE,
    TOUCH,
    M,
    S,
)
from learning.exercises.assignment import TITLE
from learning.exercises.topics import TOPICS
from learning.grids.world import REWARD_RULES

_SIGNS = dict(
    zip(
        TOPICS,
        ["bit", "Δ", "1st", "ID3", "≥", "σ²", "χ²", "%", "max", "→", "Σ", "α", "Q"],
        strict=True,
    )
)


class TopicList(Scene):
    def __init__(self, shell: Shell, fields: Fields) -> None:
        self._shell, self._memory = shell, Memory(shell.store)
        self._rewards = choice(fields, "rewards", self._memory.rewards(), RULES)

    def link(self) -> Fields:
        return {} if self._rewards == "state" else {"rewards": self._rewards}

    def build(self, ui: Screen, box: Box) -> None:
        standings = self._memory.standings()
        mastered = sum(standings.get(topic, Standing()).mastered for topic in TOPICS)
        with card(ui, box, "Topics") as stack:
            words = f"Pick a topic. To master it, get {RUN} in a row right at the first try."
            tally = f" You have mastered {mastered} of {len(TOPICS)}." if mastered else ""
            paragraph(ui, stack, words + tally)
            self._homework(ui, stack)
            for title, on_a_map in (("Decision trees", False), ("Reinforcement learning", True)):
                caption(ui, stack, title)
                topics = [name for name, topic in TOPICS.items() if topic.on_a_map == on_a_map]
                across = max(1, int(stack.box.w // 320))
                boxes = stack.flow([stack.box.columns(across, S)[0].w] * len(topics), 60)
                for topic, place in zip(topics, boxes, strict=True):
                    self._topic(ui, place, topic, standings.get(topic, Standing()))
            caption(ui, stack, "When does your course pay rewards?")
            row = stack.take(TOUCH)
            segments(
                ui, row._replace(w=min(row.w, 440)), "Rewards", RULES, self._rewards, self._pay
            )
            paragraph(ui, stack, REWARD_RULES[self._rewards], SMALL, MUTED)

    def _homework(self, ui: Screen, stack: Stack) -> None:
        options = []
        for fields, answers in reversed(self._memory.homeworks().values()):
            asked, done = (
                fields.get("questions", "").count(",") + 1,
                sum(map(bool, answers.values())),
            )
            about = f"{fields.get('name') or fields.get('student')}: {done} of {asked} answered"
            go = partial(self._shell.go, PLACE, fields)
            options.append(Option(fields.get("title", TITLE), about, False, go))
        if options:
            caption(ui, stack, "Your homework")
            option_cards(ui, stack, options, 250)

    def _topic(self, ui: Screen, box: Box, name: str, standing: Standing) -> None:
        topic = TOPICS[name]
        rules = self.link() if topic.on_a_map else {}
        go = partial(self._shell.go, PLACE, {"topic": name, "n": str(standing.tried + 1), **rules})
        about = f"{topic.summary} {said(standing)}."
        face, ink = button_face(
            ui, ui.add(Control("link", topic.title, box, value=about, press=go))
        )
        tile, words = face.inset(M, 0).cut_left(36, M)
        tint, colour = (MINT_TINT, MINT) if standing.mastered else (BLUSH, RASPBERRY)
        ui.rect(tile.centred(36), tint, 10)
        ui.text(_SIGNS[name], tile.cx, tile.cy, STRONG, colour, "centre")
        ui.text(topic.title, words.x, face.y + 19, STRONG, ink, most=words.w)
        ui.text(topic.summary, words.x, face.y + 40, SMALL, MUTED, most=words.w - 42)
        draw_standing(ui, words.right, face.cy, standing)

    def _pay(self, rewards: str) -> None:
        self._rewards = rewards
        self._memory.note_rewards(rewards)


def said(standing: Standing) -> str:
    return "Mastered" if standing.mastered else f"{standing.run} of {RUN} in a row"


def draw_standing(ui: Screen, right: float, y: float, standing: Standing) -> None:
    """A dot for each exercise of the run, or a tick."""
    if standing.mastered:
        ui.circle(right - 11, y, 11, MINT_TINT, MINT, 1.5)
        ui.icon("check", right - 11, y, MINT, 15)
        return
    for n in range(RUN):
        done = n < standing.run
        ui.circle(
            right - 5 - 14 * (RUN - 1 - n), y, 5, MINT if done else CARD, MINT if done else TOFFEE
        )
