"""The levels that end in a tree: build one, guess with one, or buy the samples for one."""

from dataclasses import replace
from math import fsum
from random import Random
from typing import Any

from game import links
from game.links import Fields
from game.rules.levels.card_tree import MOST_CARDS, CardTree, plan_of
from game.rules.levels.examples import joined, read_deliveries, read_samples
from game.rules.levels.goals import Goal, Scores
from game.rules.levels.level import Level
from game.rules.levels.play import Play, no_par, within
from learning.tables.table import Table, Value
from learning.tables.writing import to_csv
from learning.trees.drafts import Draft
from learning.trees.growing import grow, growing
from learning.trees.pruning import chi2_pruning
from learning.trees.questions import Question
from learning.trees.sampling import shuffled
from learning.trees.settings import CART, ID3
from learning.trees.smallest import Size, searching, size_of
from learning.trees.tree import Tree
from learning.work import Work

_RANDOM_BUYERS = 20
_BITS = replace(CART, criterion="entropy")
_SIZES: dict[str, Size] = {"cards": "questions", "asked": "asked"}


class Sorting(Play):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        keys = level.keys
        self.samples = read_samples(keys)
        self.deliveries = read_deliveries(keys, self.samples)
        self.settings = ID3 if keys.choice("algorithm", ("cart", "id3"), "cart") == "id3" else CART
        self.words["things"] = keys.text("things", "sweets", longest=20)

    def right(self, tree: Tree) -> int:
        return sum(tree.predict(row) == row[-1] for row in self.deliveries.rows)

    def lab(self) -> tuple[str, Fields]:
        return self._lab(self.samples)

    def _lab(self, table: Table) -> tuple[str, Fields]:
        return "trees", {"data": links.pack(to_csv(table)), "algorithm": self.settings.algorithm}


class Building(Sorting):
    """Build a tree from cards, or prune one that is grown."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        keys, samples = level.keys, self.samples
        plan = plan_of(grow(samples, self.settings)) if keys.flag("grown") else None
        most = keys.whole("cards", max(1, len(plan or ())), MOST_CARDS, MOST_CARDS)
        # With one sample of each class, all questions tie on Gini gain, but not on bits.
        hand = (
            _BITS
            if len(samples.classes) == len(samples) and self.settings is CART
            else self.settings
        )
        self.cards = CardTree(samples, hand, most, keys.whole("helper", 0, 8, 0), plan)
        self.tutorial = keys.flag("tutorial")
        self.totals = {"right": len(self.deliveries), "fit": len(samples), "mixed": len(samples)}
        self.totals |= {"cards": None, "asked": None}
        self.machine: Tree | None = None

    def preparing(self) -> Work[None]:
        """The machine is the algorithm itself, with as many cards as the player has."""
        draft = Draft.start(self.samples, self.settings)
        while draft.open and draft.tree.question_count < self.cards.most:
            draft = yield from draft.stepping()
        self.machine = draft.tree
        yield from super().preparing()

    def par(self, goal: Goal) -> Work[float]:
        assert self.machine
        if goal.rival == "machine":
            return self.score(self.machine)[goal.measure]
        if goal.rival == "pruned":
            return self.score((yield from chi2_pruning(self.machine)))[goal.measure]
        if goal.rival != "best" or goal.measure not in _SIZES:
            raise no_par(goal)
        size = _SIZES[goal.measure]
        table = joined(self.samples, self.deliveries) if size == "questions" else self.samples
        return size_of((yield from searching(table, self.settings, size)), size)

    def score(self, tree: Tree) -> Scores:
        leaves = tree.leaves()
        return {
            "right": self.right(tree),
            "fit": len(self.samples) - sum(leaf.errors for leaf in leaves),
            "mixed": sum(leaf.size for leaf in leaves if leaf.errors),
            "cards": tree.question_count,
            "asked": size_of(tree, "asked"),
        }

    def moves(self) -> list[Any]:
        return self.cards.moves()

    def restore(self, moves: Any) -> None:
        self.cards.restore(moves)

    def outcome(self) -> Scores:
        return self.score(self.cards.finished())

    def so_far(self) -> Scores:
        return {measure: score for measure, score in self.outcome().items() if measure != "right"}

    def lab(self) -> tuple[str, Fields]:
        place, fields = super().lab()
        prunes = any(goal.rival == "pruned" for goal in self.level.goals)
        return place, {**fields, "prune": "chi2"} if prunes else fields


class Guessing(Sorting):
    """Find the hidden sample. The robot always answers for the larger group, so luck is no help."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        descriptions = {row[:-1] for row in self.samples.rows}
        if not len(descriptions) == len(self.samples.classes) == len(self.samples):
            level.keys.fail("samples", "must all differ, both in name and in some other column.")
        self.cards = CardTree(self.samples, _BITS)
        self.totals = {"asked": None}

    @property
    def found(self) -> Value:
        node = self.cards.tree.at(self.cards.selected)
        return node.prediction if node.size == 1 else None

    def ask(self, question: Question) -> None:
        self.cards.ask(question)
        self.answer()

    def answer(self) -> None:
        """Follow the larger group down to its tray."""
        cards = self.cards
        while children := cards.tree.at(cards.selected).children:
            sizes = [child.size for child in children]
            cards.select((*cards.selected, sizes.index(max(sizes))))

    def par(self, goal: Goal) -> Work[float]:
        if goal.rival not in ("best", "machine"):
            raise no_par(goal)
        best = goal.rival == "best"
        tree = yield from searching(self.samples, CART, "depth") if best else growing(self.samples)
        return tree.depth

    def moves(self) -> list[Any]:
        return self.cards.moves()

    def restore(self, moves: Any) -> None:
        self.cards.restore(moves)
        self.cards.select(())
        self.answer()

    def outcome(self) -> Scores:
        return self.so_far()

    def so_far(self) -> Scores:
        return {"asked": self.cards.used}


class Shopping(Sorting):
    """A sample's class is known once it is bought, so there are no refunds. The machine grows
    the tree."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.coins = level.keys.whole("coins", 1, len(self.samples))
        self.basket: tuple[int, ...] = ()
        self.totals = {"right": len(self.deliveries), "spent": self.coins}

    @property
    def bought(self) -> Table:
        return self.samples.take(self.basket)

    def buy(self, number: int) -> None:
        if number not in self.basket and len(self.basket) < self.coins:
            self.basket += (number,)

    def tree(self) -> Tree | None:
        if not self.basket:
            return None
        return replace(grow(self.bought, self.settings), classes=self.samples.classes)

    def par(self, goal: Goal) -> Work[float]:
        """The machine spends every coin at random, and scores its average."""
        if (goal.rival, goal.measure) != ("machine", "right"):
            raise no_par(goal)
        random, scores = Random(0), []
        for _ in range(_RANDOM_BUYERS):
            basket = self.samples.take(shuffled(range(len(self.samples)), random)[: self.coins])
            scores.append(self.right((yield from growing(basket, self.settings))))
        return fsum(scores) / len(scores)

    def moves(self) -> list[Any]:
        return list(self.basket)

    def restore(self, moves: Any) -> None:
        self.basket = ()
        for number in moves:
            self.buy(int(within(number, 0, len(self.samples) - 1)))

    def outcome(self) -> Scores:
        tree = self.tree()
        return {**self.so_far(), "right": self.right(tree) if tree else 0}

    def so_far(self) -> Scores:
        return {"spent": len(self.basket)}

    def lab(self) -> tuple[str, Fields]:
        return self._lab(self.bought if self.basket else self.samples)
