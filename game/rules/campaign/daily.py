"""The daily puzzle: find a secret rule in six tastings. The date decides everything."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from random import Random
from typing import TypeVar

from game.rules.campaign.assortment import Assortment, fitting
from game.rules.campaign.sweets import SHAPES, SIZES, STICKERS, Order
from game.rules.levels.progress import Day

T = TypeVar("T")

TASTINGS = 6

# One of each group, so that no day has two colours that are easily confused.
_COLOURS = (("red", "green", "brown"), ("gold", "white"), ("blue", "purple"))


class Daily:
    def __init__(self, day: date) -> None:
        random = Random(day.toordinal()).random  # the one method that is the same in every Python

        def one_of(things: Sequence[T]) -> T:
            return things[int(random() * len(things))]

        shapes = sorted(SHAPES, key=lambda _: random())[:3]
        self.date = day
        self.assortment = Assortment([*map(one_of, _COLOURS)], shapes, one_of((SIZES, STICKERS)))
        self.secret = one_of([*self.assortment.rules])
        sweets = self.assortment.sweets
        self.clue = one_of([n for n, sweet in enumerate(sweets) if self.secret.wants(sweet)])
        """A sweet that is known to be liked, for nothing."""

    def likes(self, number: int) -> bool:
        return self.secret.wants(self.assortment.sweets[number])

    def possible(self, tasted: Sequence[int]) -> list[Order]:
        """The rules that fit the clue and these tastings."""
        rules = [*self.assortment.rules]
        for number in (self.clue, *tasted):
            rules = fitting(rules, self.assortment.sweets[number], self.likes(number))
        return rules

    def halving(self) -> list[int]:
        """The solver's tastings: each time, the sweet that splits the rules left most evenly."""
        tasted: list[int] = []
        while len(rules := self.possible(tasted)) > 1:
            likers = [sum(rule.wants(s) for rule in rules) for s in self.assortment.sweets]
            unevenness = [abs(2 * count - len(rules)) for count in likers]
            tasted.append(unevenness.index(min(unevenness)))
        return tasted

    def finished(self, record: Day, guess: Order, today: date) -> Day:
        return Day(record.tasted, str(guess), guess == self.secret, today == self.date)

    def summary(self, record: Day, streak: int) -> str:
        """A square for each tasting says how much it ruled out, and nothing about the rule."""
        left = [len(self.possible(record.tasted[:n])) for n in range(len(record.tasted) + 1)]
        squares = "".join(
            "⬜" if after == before else "🟩" if 5 * after <= 3 * before else "🟨"
            for before, after in pairwise(left)
        )
        score = f"{len(record.tasted) if record.solved else 'X'}/{TASTINGS}"
        run = f" · streak {streak}" if streak > 1 else ""
        return f"Sweet Sorter {self.date} {score}{run}\n{squares}{'🍬' if record.solved else '❌'}"
