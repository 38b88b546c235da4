"""Building a tree on screen: the trays, and the hand of cards that split them."""

from functools import partial
from typing import cast

from game.events import Key
from game.rules.levels.card_tree import CardTree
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
from game.views.levels.whole_tree import WholeTreeView
from learning.tables.table import show
from learning.trees.questions import Question
from learning.trees.tree import Address

_SMALL_DECK = 12


class TreeEditor:
    quick = False
    """Thresholds stay midway, and any card shows its answers before it is played."""

    def __init__(self, shell: Shell, cards: CardTree, naming: Naming | None = None) -> None:
        self.shell, self.cards, self._naming = shell, cards, naming
        self._held: tuple[float, float, Question] | None = None  # a card that is being dragged
        self.gains = self.chances = False
        self.view = self.new_view()
        self.refresh()

    @property
    def sliding(self) -> bool:
        asked = self.cards.asked
        return asked is not None and asked.kind == "threshold" and not self.quick

    @property
    def _offered(self) -> list[Question]:
        """A small deck keeps its places. In a large one, the gaps would crowd out the hand."""
        deck = self.cards.deck
        steady = len(deck) <= _SMALL_DECK and not self.quick
        return deck if steady else [question for question, _ in self.cards.hand]

    def new_view(self) -> TraysView | WholeTreeView:
        return TraysView(self.select)

    def refresh(self) -> None:
        cards = self.cards
        naming = self._naming or by_class(cards.tree)
        root = parts_of(cards.tree, cards.table, range(len(cards.table)), naming, self.chances)
        self.view.show(root, cards.selected, self.shell.calm)

    def select(self, address: Address) -> None:
        """With no card to spare, a tray can change only through the card above it."""
        self.cards.select(address if self.cards.can_change(address) else address[:-1])
        self.refresh()

    def ask(self, question: Question) -> None:
        address = self.cards.selected
        self.lay(question)
        node = self.cards.tree.at(address)
        mixed = sum(bool(child.errors) for child in node.children)
        self.shell.sound("ask" if mixed else "right")
        sizes = zip(question.labels, node.children, strict=True)
        split = ", ".join(f"{answer}: {child.size}" for answer, child in sizes)
        self.shell.host.announce(f"{question.text} {split}. Mixed trays here: {mixed}.")
        self.refresh()

    def lay(self, question: Question) -> None:
        """A threshold stays selected, so that it can be moved."""
        self.cards.ask(question)
        if not self.sliding:
            self.cards.move_on()

    def undo(self) -> None:
        self.cards.undo()
        self.refresh()

    def reset(self) -> None:
        self.cards.reset()
        self.refresh()

    def key(self, key: Key) -> None:
        if (number := digit(key, len(self._offered))) is not None:
            self._play(self._offered[number])
        elif key.name in ("delete", "backspace"):
            self._prune()
        elif key.name == "enter":
            self._move_on()
        elif key.name in ("left", "right", "up", "down"):
            self.walk(key.name)

    def walk(self, direction: str) -> None:
        cards, sign = self.cards, 1 if direction in ("right", "down") else -1
        if direction in ("left", "right") and self.sliding and cards.asked:
            low, high, step = cards.scale(cards.asked.column, cards.selected)
            self._slide(min(high, max(low, round(cast(float, cards.asked.value) + sign * step, 6))))
            return
        addresses = [address for address, _ in cards.tree.walk() if cards.can_change(address)]
        here = addresses.index(cards.selected) if cards.selected in addresses else 0
        self.select(addresses[(here + sign) % len(addresses)])
        node = cards.tree.at(cards.selected)
        self.shell.host.announce(str(node.question or f"Tray of {node.size}, {node.errors} wrong"))

    def build(self, ui: Screen, box: Box, path: Address | None = None) -> None:
        """A card under the pointer, or with the focus, shows how each sample would answer."""
        cards, eyed = self.cards, (ui.input.hover, ui.input.focus)
        held = cards.hand if any(eyed) else ()
        card = next((q for q, _ in held if hand.card_label(q) in eyed), None)
        answers: dict[int, str] = {}
        if card and (self.quick or (card.kind != "threshold" and not cards.asked)):
            for n in cards.draft.rows(cards.selected):
                row = cards.table.rows[n]
                if card.kind == "multiway":
                    answers[n] = show(row[card.column])
                elif card.match(row):
                    answers[n] = ""
        self.view.build(ui, box, path, answers)
        if self._held and ui.input.held:
            ui.overlays.append(partial(hand.held_card, ui, *self._held))

    def tools(self, ui: Screen, stack: Stack, prunes: bool = True, swaps: bool = True) -> None:
        """What can be done to a selected card depends on the level."""
        cards, asked = self.cards, self.cards.asked
        if asked and self.sliding and swaps:
            self._threshold(ui, stack, asked)
        if asked and prunes and (self.sliding or not swaps):
            onward = self.sliding and swaps and cards.waiting and cards.used < cards.most
            prune, *done = stack.take(TOUCH).columns(2 if onward else 1, S)
            button(ui, prune, "Prune this card", self._prune, icon="delete")
            if onward:
                button(ui, done[0], "Next tray", self._move_on, "chosen", icon="arrow").on = False
            return
        deck, scissors = self._offered, bool(asked and prunes)
        widths = [hand.card_width(ui, question) for question in deck] + [54] * scissors
        boxes = hand.arrange(ui, stack.rest, widths, self.gains)
        for question, box in zip(deck, boxes, strict=False):
            held = cards.in_hand(question)
            press = partial(self._play, question) if held else None
            gain = held[1] if held and self.gains else None
            card = hand.card(ui, box, question, press, bool(held and held[0] == asked), gain)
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
        cards, target = self.cards, self.view.part_at(drag.x, drag.y)
        if target is not None and self.view.chooses and cards.used < cards.most:
            self.select(target)
        if target is not None or drag.tap:
            self._play(question)

    def _play(self, card: Question) -> None:
        if held := self.cards.in_hand(card):
            self.ask(held[0])
        else:
            self.shell.tell("That card would not split that tray.")

    def _threshold(self, ui: Screen, stack: Stack, asked: Question) -> None:
        """A slider, over a line on which each sample stands at its own value."""
        cards = self.cards
        scale, table = cards.scale(asked.column, cards.selected), cards.table
        box, value = stack.take(TOUCH + 14), cast(float, asked.value)
        shown = feature_text(asked.name, value)
        if self.gains:
            shown += f" · gain {cards.tree.at(cards.selected).gain:.2f}"
        slider(ui, box._replace(h=TOUCH), f"Cut {asked.name} at", value, scale, self._slide, shown)
        for n in cards.draft.rows(cards.selected):
            share = (cast(float, table.cells[asked.column][n]) - scale.low) / (
                scale.high - scale.low
            )
            line = Box(box.x + 10, box.bottom - 7, box.w - 20, 0)
            marker(ui, line.x + share * line.w, line.y, 12, table.classes.index(table.labels[n]))

    def _slide(self, value: float) -> None:
        self.cards.slide(value)
        self.refresh()

    def _prune(self) -> None:
        if self.cards.asked:
            self.cards.prune()
            self.shell.sound("tap")
            self.shell.host.announce(f"Pruned. Cards left in the tree: {self.cards.used}.")
            self.refresh()

    def _move_on(self) -> None:
        self.cards.move_on()
        self.refresh()
