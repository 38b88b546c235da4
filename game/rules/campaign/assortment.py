"""Rules of one or two words about eighteen sweets: the daily puzzle's, and a challenge's."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product

from game.rules.campaign.sweets import SENSOR_OF, SHAPES, Order, Sweet, read_sweet


class Assortment:
    """Every sweet that three colours, three shapes and one more feature can make."""

    def __init__(self, *features: Sequence[str]) -> None:
        self.features = features
        self.words = [word for feature in features for word in feature]
        colours, shapes, extras = features
        self.sweets = [read_sweet(" ".join(words)) for words in product(colours, extras, shapes)]

    @cached_property
    def rules(self) -> list[Order]:
        """Those that choose some sweets, but not all."""
        orders = [self.rule((word,), False) for word in self.words]
        for either in (False, True):
            orders += (self.rule(pair, either) for pair in combinations(self.words, 2))
        return [order for order in orders if len(set(map(order.wants, self.sweets))) == 2]

    def rule(self, words: Sequence[str], either: bool) -> Order:
        """The words joined by "or" if `either` will do, or else by "and"."""
        ordered = tuple(sorted(words, key=self.words.index))
        return Order(tuple((word,) for word in ordered) if either else (ordered,))


def word_name(word: str) -> str:
    return "no sticker" if word == "plain" else word


def rule_name(order: Order) -> str:
    """As "red and a heart", or "blue, or with a sticker"."""

    def said(word: str) -> str:
        if SENSOR_OF[word] == "sticker":
            return "with a sticker" if word == "sticker" else "with no sticker"
        return f"a {word}" if word in SHAPES else word

    return " or ".join(" and ".join(map(said, words)) for words in order.alternatives)


def fitting(rules: Sequence[Order], sweet: Sweet, liked: bool) -> list[Order]:
    return [rule for rule in rules if rule.wants(sweet) == liked]
