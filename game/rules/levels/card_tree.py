"""A tree that the player builds: trays of samples, and question cards that split them.

All that the player has done is a *plan*: the card at each address. The tree follows from it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias, cast

from game.rules.levels.play import History, within
from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.drafts import Draft, Move
from learning.trees.growing import grow
from learning.trees.questions import Question
from learning.trees.settings import Settings
from learning.trees.tree import Address, Node, Tree

Plan: TypeAlias = Mapping[Address, Question]

MOST_CARDS = 60


class Scale(NamedTuple):
    """The places where a threshold can stand."""

    low: float
    high: float
    step: float


def plan_of(tree: Tree) -> Plan:
    return {address: node.question for address, node in tree.walk() if node.question}


def cards_as_moves(plan: Plan) -> list[Any]:
    """Each card as its address, column and value, parents first."""
    return [[list(address), plan[address].column, plan[address].value] for address in sorted(plan)]


class CardTree:
    """`helper` is the size of tray that the robot finishes by itself."""

    def __init__(
        self,
        table: Table,
        settings: Settings,
        most: int = MOST_CARDS,
        helper: int = 0,
        plan: Plan | None = None,
    ) -> None:
        self.table, self.settings, self.most, self.helper = table, settings, most, helper
        self.history: History[Plan] = History(plan or {})
        self.selected: Address = ()
        self._helped: dict[tuple[int, ...], Node] = {}  # by the rows in a tray
        self._hand: list[tuple[Question, float]] | None = None
        self._deck: list[Question] | None = None
        self._finished: Tree | None = None
        self._rebuild()

    @property
    def tree(self) -> Tree:
        return self.draft.tree

    @property
    def used(self) -> int:
        return len(self.history.now)

    @property
    def waiting(self) -> list[Address]:
        """The mixed trays that are the player's to split."""
        return [a for a in self.draft.open if self.tree.at(a).size > self.helper]

    @property
    def hand(self) -> list[tuple[Question, float]]:
        """The cards that would split the selected samples, each with its gain."""
        if self._hand is None:
            columns = range(len(self.table.columns))
            self._hand = [card for column in columns for card in self._cards(column, self.selected)]
        return self._hand

    @property
    def deck(self) -> list[Question]:
        """The cards that would split all the samples. Each keeps its place on screen, in or out
        of the hand, so that pressing one place again and again builds nothing."""
        if self._deck is None:
            columns = range(len(self.table.columns))
            self._deck = [card for column in columns for card, _ in self._cards(column, ())]
        return self._deck

    def in_hand(self, card: Question) -> tuple[Question, float] | None:
        """A card of the deck as the selected samples would have it, if it splits them.

        A threshold, say, starts in the middle of their own values.
        """
        for question, gain in self.hand:
            if question.column == card.column and (
                card.kind != "equals" or question.value == card.value
            ):
                return question, gain
        return None

    @property
    def asked(self) -> Question | None:
        """The card that is selected, if it is not a tray."""
        return self.history.now.get(self.selected)

    def finished(self) -> Tree:
        """The tree that goes on shift: the player's, and the helper's part."""
        if self._finished:
            return self._finished
        tree = self.tree
        for address in self.draft.open:
            if tree.at(address).size <= self.helper:
                rows = tuple(self.draft.rows(address))
                if rows not in self._helped:
                    self._helped[rows] = grow(self.table.take(rows), self.settings).root
                tree = tree.grafted(address, self._helped[rows])
        self._finished = tree
        return tree

    def select(self, address: Address) -> None:
        self.selected, self._hand = address, None

    def can_change(self, address: Address) -> bool:
        """A card can always be swapped, but a tray needs a card to spare."""
        return address in self.history.now or self.used < self.most

    def move_on(self) -> None:
        """Select the next tray that waits: below the selected card, if there is one."""
        waiting, here = self.waiting, self.selected
        if self.used < self.most:
            self.select(next((a for a in waiting if a >= here), waiting[0] if waiting else here))

    def ask(self, question: Question) -> None:
        """Lay a card on the selected tray, or in place of the selected card and all below it."""
        plan = self._without(self.selected)
        if len(plan) >= self.most:
            raise InputError("No cards are left. Pick a card in the tree to swap it, or undo.")
        self._change({**plan, self.selected: question}, question.kind == "threshold")

    def insert(self, question: Question) -> None:
        """Lay a yes-or-no card above the selected one. Those below stay where they split."""
        old, plan = self.history.now, dict(self._without(self.selected))

        def lay(address: Address, rows: list[int], card: Question, was: list[Address]) -> None:
            plan[address] = card
            for branch, part in self._parts(rows, card).items():
                below = was[branch]
                while below in old and len(parts := self._parts(part, old[below])) == 1:
                    below = (*below, *parts)
                if below in old:
                    lay((*address, branch), part, old[below], [(*below, 0), (*below, 1)])

        lay(self.selected, self.draft.rows(self.selected), question, [self.selected] * 2)
        self._change(plan)

    def slide(self, value: float) -> None:
        """Move the selected threshold. The cards below it stay."""
        if (old := self.asked) and old.kind == "threshold":
            moved = Question(old.column, value, old.name)
            self._change({**self.history.now, self.selected: moved}, sliding=True)

    def prune(self) -> None:
        self._change(self._without(self.selected))

    def undo(self) -> None:
        after = self.history.now
        self.history.undo()
        before = self.history.now
        changed = [a for a in {**after, **before} if after.get(a) != before.get(a)]
        self.selected = min(changed, default=self.selected)
        self._rebuild()

    def reset(self) -> None:
        self.history.reset()
        self.selected = ()
        self._rebuild()

    def restock(self, table: Table) -> None:
        """Other samples under the same cards."""
        self.table, self._helped, self._deck = table, {}, None
        self._rebuild()

    def moves(self) -> list[Any]:
        plan = self.history.now
        return [] if plan == self.history.first else [cards_as_moves(plan)]

    def restore(self, moves: Any) -> None:
        plan: dict[Address, Question] = {}
        for branches, column, value in moves[0][: self.most] if moves else ():
            address = tuple(int(within(branch, 0, 99)) for branch in branches)
            if address and address[-1] >= len(plan[address[:-1]].labels):
                raise ValueError(address)
            column = int(within(column, 0, len(self.table.columns) - 1))
            cards = [split.question for split in self.draft.candidates((), column)]
            if self.table.columns[column].numeric:
                card = Question(column, within(value, -2e9, 2e9), cards[0].name)
            else:
                card = {card.value: card for card in cards}[value]
            if plan.setdefault(address, card) is not card:
                raise ValueError(address)
        if moves:
            self.selected = ()
            self._change(plan)
            self.move_on()

    def scale(self, column: int, address: Address) -> Scale:
        cells = cast(tuple[float, ...], self.table.cells[column])
        places = next((p for p in range(6) if all(round(c, p) == c for c in cells)), 6)
        values = [cells[n] for n in self.draft.rows(address)] or cells
        step = 10.0**-places
        return Scale(min(values), max(*values, min(values) + step), step)

    def _cards(self, column: int, address: Address) -> list[tuple[Question, float]]:
        splits = self.draft.candidates(address, column)
        if splits and self.table.columns[column].numeric:
            low, high, step = self.scale(column, address)
            middle = round(low + max(1, round((high - low) / 2 / step)) * step, 6)
            card = Question(column, middle, self.table.names[column])
            return [(card, max(split.gain for split in splits))]
        if len(self.table.values(column)) == 2:  # the second card would only swap yes and no
            splits = splits[:1]
        return [(split.question, split.gain) for split in splits]

    def _parts(self, rows: list[int], question: Question) -> dict[int, list[int]]:
        """The rows that take each branch, for the branches that get any."""
        parts: dict[int, list[int]] = {}
        for n in rows:
            parts.setdefault(question.branch(self.table.rows[n]) or 0, []).append(n)
        return parts

    def _without(self, address: Address) -> Plan:
        return {a: q for a, q in self.history.now.items() if a[: len(address)] != address}

    def _change(self, plan: Plan, sliding: bool = False) -> None:
        before = self.history.now
        self.history.change(plan, ("slide", self.selected) if sliding else None)
        if plan.keys() - before.keys() == {self.selected} and before.items() < plan.items():
            self._adopt(self.draft.ask(self.selected, plan[self.selected]))
        else:
            self._rebuild()

    def _rebuild(self) -> None:
        plan = self.history.now
        moves = [Move(address, plan[address]) for address in sorted(plan)]
        self._adopt(Draft.start(self.table, self.settings, moves))

    def _adopt(self, draft: Draft) -> None:
        self.draft = draft
        self._hand = self._finished = None
