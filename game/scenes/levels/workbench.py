"""The workbench on screen: the trays, and the hand of cards that split them."""

from functools import partial
from typing import cast

from game.events import Key
from game.rules.levels.bench import Bench
from game.scenes.levels.parts import Naming, by_class, parts_of
from game.scenes.levels.stage import digit
from game.shell import Shell
from game.ui.buttons import button
from game.ui.control import Drag
from game.ui.fields import slider
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import TOUCH, S
from game.views.classes import marker
from game.views.inspector import feature_text
from game.views.levels import hand
from game.views.levels.trays import TraysView
from learning.tables.table import show
from learning.trees.questions import Question
from learning.trees.tree import Address


class Workbench:
    def __init__(self, shell: Shell, bench: Bench, naming: Naming | None = None) -> None:
        self.shell, self.bench, self._naming = shell, bench, naming
        self._held: tuple[float, float, Question] | None = None  # a card that is being dragged
        self.gains = self.chances = False
        self.view = self.new_view()
        self.refresh()

    @property
    def sliding(self) -> bool:
        return self.bench.asked is not None and self.bench.asked.kind == "threshold"

    def new_view(self) -> TraysView:
        return TraysView(self.select)

    def refresh(self) -> None:
        bench = self.bench
        naming = self._naming or by_class(bench.tree)
        root = parts_of(bench.tree, bench.table, range(len(bench.table)), naming, self.chances)
        self.view.show(root, bench.selected, self.shell.calm)

    def select(self, address: Address) -> None:
        self.bench.select(address)
        self.refresh()

    def ask(self, question: Question) -> None:
        address = self.bench.selected
        self.lay(question)
        node = self.bench.tree.at(address)
        mixed = sum(bool(child.errors) for child in node.children)
        self.shell.sound("ask" if mixed else "right")
        sizes = zip(question.labels, node.children, strict=True)
        split = ", ".join(f"{answer}: {child.size}" for answer, child in sizes)
        self.shell.host.announce(f"{question.text} {split}. Mixed trays here: {mixed}.")
        self.refresh()

    def lay(self, question: Question) -> None:
        """A threshold stays selected, so that it can be moved."""
        self.bench.ask(question)
        if not self.sliding:
            self.bench.move_on()

    def undo(self) -> None:
        self.bench.undo()
        self.refresh()

    def reset(self) -> None:
        self.bench.reset()
        self.refresh()

    def key(self, key: Key) -> None:
        bench = self.bench
        if (number := digit(key, len(bench.hand))) is not None:
            self.ask(bench.hand[number][0])
        elif key.name in ("delete", "backspace"):
            self._prune()
        elif key.name == "enter":
            self._move_on()
        elif key.name in ("left", "right", "up", "down"):
            self.walk(key.name)

    def walk(self, direction: str) -> None:
        bench, sign = self.bench, 1 if direction in ("right", "down") else -1
        if direction in ("left", "right") and self.sliding and bench.asked:
            low, high, step = bench.scale(bench.asked.column)
            self._slide(min(high, max(low, round(cast(float, bench.asked.value) + sign * step, 6))))
            return
        addresses = [address for address, _ in bench.tree.walk()]
        self.select(addresses[(addresses.index(bench.selected) + sign) % len(addresses)])
        node = bench.tree.at(bench.selected)
        self.shell.host.announce(str(node.question or f"Tray of {node.size}, {node.errors} wrong"))

    def build(self, ui: Screen, box: Box, path: Address | None = None) -> None:
        """A card under the pointer, or with the focus, shows how each sample would answer."""
        bench, eyed = self.bench, (ui.input.hover, ui.input.focus)
        cards = bench.hand if any(eyed) else ()
        card = next((q for q, _ in cards if hand.card_label(q) in eyed), None)
        answers: dict[int, str] = {}
        if card and card.kind != "threshold" and not bench.asked:
            for n in bench.draft.rows(bench.selected):
                row = bench.table.rows[n]
                if card.kind == "multiway":
                    answers[n] = show(row[card.column])
                elif card.match(row):
                    answers[n] = ""
        self.view.build(ui, box, path, answers)
        if self._held and ui.input.held:
            ui.overlays.append(partial(hand.held_card, ui, *self._held))

    def tools(self, ui: Screen, stack: Stack, prunes: bool = True, swaps: bool = True) -> None:
        """What can be done to a selected card depends on the level."""
        bench, asked = self.bench, self.bench.asked
        if asked and self.sliding and swaps:
            self._threshold(ui, stack, asked)
        if asked and prunes and (self.sliding or not swaps):
            onward = self.sliding and swaps and bench.waiting and bench.used < bench.most
            prune, *done = stack.take(TOUCH).columns(2 if onward else 1, S)
            button(ui, prune, "Prune this card", self._prune, icon="delete")
            if onward:
                button(ui, done[0], "Next tray", self._move_on, "chosen", icon="arrow").on = False
            return
        cards, scissors = bench.hand, bool(asked and prunes)
        widths = [hand.card_width(ui, question) for question, _ in cards] + [54] * scissors
        boxes = hand.arrange(ui, stack.rest, widths, self.gains)
        for (question, gain), box in zip(cards, boxes, strict=False):
            press = partial(self.ask, question)
            card = hand.card(
                ui, box, question, press, question == asked, gain if self.gains else None
            )
            if not ui.portrait and ui.box.h > 560:  # elsewhere a drag must scroll the hand
                card.drag = partial(self._drag, question, box)
        if scissors:
            hand.prune_card(ui, boxes[-1], self._prune)
        if boxes:
            stack.take(boxes[-1].bottom - stack.y)

    def _drag(self, question: Question, home: Box, drag: Drag) -> None:
        away = not home.contains(drag.x, drag.y)
        self._held = (drag.x, drag.y, question) if away and drag.phase == "move" else None
        if drag.phase != "end":
            return
        bench, target = self.bench, self.view.part_at(drag.x, drag.y)
        if target is not None and self.view.chooses and bench.used < bench.most:
            self.select(target)
        if target is not None or drag.tap:
            # Another tray has other cards: a threshold, say, starts in the middle of its own.
            twins = (q for q, _ in bench.hand if hand.card_label(q) == hand.card_label(question))
            if card := next(twins, None):
                self.ask(card)
            else:
                self.shell.tell("That card would not split that tray.")

    def _threshold(self, ui: Screen, stack: Stack, asked: Question) -> None:
        """A slider, over a line on which each sample stands at its own value."""
        bench = self.bench
        scale, table = bench.scale(asked.column), bench.table
        box, value = stack.take(TOUCH + 14), cast(float, asked.value)
        shown = feature_text(asked.name, value)
        if self.gains:
            shown += f" · gain {bench.tree.at(bench.selected).gain:.2f}"
        slider(ui, box._replace(h=TOUCH), f"Cut {asked.name} at", value, scale, self._slide, shown)
        for n in bench.draft.rows(bench.selected):
            share = (cast(float, table.cells[asked.column][n]) - scale.low) / (
                scale.high - scale.low
            )
            line = Box(box.x + 10, box.bottom - 7, box.w - 20, 0)
            marker(ui, line.x + share * line.w, line.y, 12, table.classes.index(table.labels[n]))

    def _slide(self, value: float) -> None:
        self.bench.slide(value)
        self.refresh()

    def _prune(self) -> None:
        if self.bench.asked:
            self.bench.prune()
            self.shell.sound("tap")
            self.shell.host.announce(f"Pruned. Cards left in the tree: {self.bench.used}.")
            self.refresh()

    def _move_on(self) -> None:
        self.bench.move_on()
        self.refresh()
