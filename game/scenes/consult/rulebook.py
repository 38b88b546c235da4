"""The list of rules: those that can still apply, or those that a search finds among all."""

from game.rules.consulting import Expert
from game.ui.fields import field
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to, scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH, XS, S
from game.views.rule_card import fixed_height, rule_card, rule_height
from learning.applications.expert.knowledge import Rule, search
from learning.trees.exports.words import counted

_FEW = 12


class Rulebook:
    def __init__(self, query: str = "") -> None:
        self.query = query[:200]
        self._shown: list[Rule] = []
        self._state: object = None

    def build(self, ui: Screen, box: Box, expert: Expert) -> None:
        query, consultation = self.query.strip(), expert.dialogue.consultation
        if (state := (id(expert.rules), query or consultation)) != self._state:
            self._state = state
            self._shown = search(expert.rules, query) if query else expert.possible_rules()
            scroll_to(ui, "The rules", 0)
        top, box = box.cut_top(TOUCH, XS)
        field(ui, top, "Search the rules", self.query, self._edit, hint="Search all the rules")
        line, box = box.cut_top(26, XS)
        label(ui, line.inset(XS, 0), self._summary(expert), CAPTION, MUTED)
        knowledge = expert.knowledge
        known = {knowledge.fact(*answer) for answer in consultation.answers.items()}
        with scrolling(ui, box, "The rules", padded=True) as stack:
            for rule, card in self._cards(ui, stack, box, knowledge.tree.depth):
                index = knowledge.classes.index(rule.label)
                rule_card(ui, card, rule.text, index, counted(rule.cases, "case"), known)

    def _cards(self, ui: Screen, stack: Stack, box: Box, depth: int) -> list[tuple[Rule, Box]]:
        """A few rules are shown whole. Many share one height, so that only those in view cost."""
        shown, width = self._shown, stack.box.w
        if len(shown) <= _FEW:
            return [(rule, stack.take(rule_height(ui, width, rule.text))) for rule in shown]
        height = fixed_height(min(3, 1 + int(depth * 105 / max(1, width))))
        whole, pitch = stack.take(len(shown) * (height + S) - S), height + S
        first = max(0, int((box.y - whole.y) // pitch))
        return [
            (rule, Box(whole.x, whole.y + n * pitch, width, height))
            for n, rule in enumerate(shown[first : first + int(box.h // pitch) + 2], first)
        ]

    def _edit(self, text: str) -> None:
        self.query = text[:200]

    def _summary(self, expert: Expert) -> str:
        everything, shown = counted(len(expert.rules), "rule"), len(self._shown)
        if self.query.strip():
            return f"{shown:,} of {everything} match"
        if shown < len(expert.rules):
            return f"{shown:,} of {everything} can still apply"
        return f"{everything}, learnt from {counted(len(expert.knowledge.cases), 'case')}"
