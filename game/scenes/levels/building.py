"""The stages on which the player lays cards: building a tree, and guessing with one."""

from typing import Any

from game.events import Key
from game.rules.levels.shift import Pace
from game.rules.levels.sorting import Building, Guessing
from game.scenes.levels.shelving import SortingStage
from game.scenes.levels.stage import Stage, digit, instruct
from game.scenes.levels.tree_editor import TreeEditor
from game.shell import Shell
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.views.levels.specimen import key_to_classes
from game.views.levels.tray_layout import Tone
from game.views.levels.trays import TraysView
from learning.tables.table import show
from learning.trees.questions import Question
from learning.trees.tree import Address, Node


class BuildingStage(SortingStage):
    next_step = "start the shift"  # once the tree is built

    def __init__(self, shell: Shell, play: Building) -> None:
        super().__init__(shell, play, self.mend)
        self.play, self.cards = play, play.cards
        self.editor = TreeEditor(shell, play.cards, self._by_size if self.cards.helper else None)
        self._pruning = bool(self.cards.history.first)
        if self._pruning:
            self.numbers_hint = (
                "Each card now shows the chance that luck alone would split so well."
            )
            self.editor.select(max(self.cards.history.now, key=len, default=()))

    @property
    def ready(self) -> bool:
        return bool(self.cards.used)

    @property
    def crowded(self) -> bool:
        return self.cards.used > 1 and self.can_undo

    @property
    def can_undo(self) -> bool:
        return self.cards.history.can_undo

    def undo(self) -> None:
        self.editor.undo()

    def reset(self) -> None:
        self.editor.reset()

    def show_numbers(self) -> None:
        self.editor.gains, self.editor.chances = True, self._pruning
        self.editor.refresh()

    def start(self) -> None:
        self.send(self.cards.finished(), tuple(range(len(self.play.samples))))

    def refresh(self) -> None:
        self.editor.refresh()

    def view(self) -> Any:
        return self.cards.selected

    def restore_view(self, view: Any) -> None:
        if tuple(view) in dict(self.cards.tree.walk()):
            self.editor.select(tuple(map(int, view)))

    def mend(self, address: Address) -> None:
        """Back to work, at the part of the player's own tree that an address leads through."""
        self.resume()
        own = [a for a, _ in self.cards.tree.walk() if address[: len(a)] == a]
        self.editor.select(own[-1])

    def update(self, seconds: float) -> bool:
        return self.editor.view.update(seconds) | super().update(seconds)

    def key(self, key: Key) -> None:
        self.editor.key(key)

    def build_work(self, ui: Screen, box: Box) -> None:
        self.editor.build(ui, key_to_classes(ui, box, self.play.samples, self.play.tutorial))

    def watch(self, ui: Screen, box: Box) -> None:
        if not self.play.tutorial:  # which keeps to two lines of text
            super().watch(ui, box)

    def tools(self, ui: Screen, stack: Stack) -> None:
        instruct(ui, stack, *self._instruction())
        if self.cards.asked or self.cards.used < self.cards.most:
            self.editor.tools(ui, stack, not self.play.tutorial, not self._pruning)

    def _instruction(self) -> tuple[str, bool]:
        cards, step = self.cards, self.next_step
        if self.editor.sliding and not self._pruning:
            then = "go to the next tray" if cards.waiting else step
            return f"Slide the cut to a good place, then {then}.", False
        if self._pruning:
            return "Press a card in the tree, then prune it.", False
        if not cards.used:
            return "Pick a card to split the tray.", False
        if not cards.waiting:
            return f"All tidy! {step.capitalize()}.", True
        if cards.used < cards.most:
            if cards.asked:
                return "Swap this card for another, or press a mixed tray.", False
            if cards.selected in cards.waiting:
                return "Pick a card to split the ringed tray.", False
            return "This tray is done. Press a mixed one.", False
        if cards.most == 1:
            return f"Still mixed. Try another card, or {step}.", False
        return f"No cards left. {step.capitalize()}, or change one.", False

    def _by_size(self, address: Address, node: Node) -> tuple[Tone, str, int | None]:
        small = node.size <= self.cards.helper or not node.errors
        return ("tidy", "done", None) if small else ("mixed", f"{node.size} sweets", None)


class _Interview(TreeEditor):
    """The robot's answers choose the tray, and not the player."""

    def __init__(self, shell: Shell, play: Guessing) -> None:
        self._guessing = play
        super().__init__(shell, play.cards, self._name)

    def new_view(self) -> TraysView:
        return TraysView(None)

    def lay(self, question: Question) -> None:
        self._guessing.ask(question)

    def _name(self, address: Address, node: Node) -> tuple[Tone, str, int | None]:
        if address != self._guessing.cards.selected:
            return "out", "", None
        return ("tidy", "found!", None) if node.size == 1 else ("plain", f"{node.size} left", None)


class GuessingStage(Stage):
    humming = "Could it be…"
    not_ready = "Ask until only one is left."
    numbers_hint = "Each card now shows its information in bits. A perfect half is worth 1."

    def __init__(self, shell: Shell, play: Guessing) -> None:
        super().__init__(shell, play)
        self.play, self._interview = play, _Interview(shell, play)

    @property
    def action(self) -> str:
        return "Name the sweet"

    @property
    def ready(self) -> bool:
        return self.play.found is not None

    @property
    def can_undo(self) -> bool:
        return self.play.cards.history.can_undo

    def undo(self) -> None:
        self.play.cards.undo()
        self.play.answer()
        self._interview.refresh()

    def reset(self) -> None:
        self._interview.reset()

    def resume(self) -> None:
        super().resume()
        self.reset()

    def show_numbers(self) -> None:
        self._interview.gains = True

    def start(self) -> None:
        self.pace = Pace([0.2])

    def refresh(self) -> None:
        self._interview.refresh()

    def verdict(self) -> str:
        return f"{show(self.play.found)}: you found it!"

    def update(self, seconds: float) -> bool:
        return self._interview.view.update(seconds) | super().update(seconds)

    def key(self, key: Key) -> None:
        if digit(key, 9) is not None:
            self._interview.key(key)

    def build(self, ui: Screen, box: Box) -> None:
        self._interview.build(ui, box, self.play.cards.selected or None)

    def tools(self, ui: Screen, stack: Stack) -> None:
        cards = self.play.cards
        answer = f"My answer is {('yes', 'no')[cards.selected[-1]]}. " if cards.selected else ""
        todo = "Only one is left. Name it!" if self.ready else "Pick a card to ask me."
        instruct(ui, stack, answer + todo, self.ready)
        self._interview.tools(ui, stack)
