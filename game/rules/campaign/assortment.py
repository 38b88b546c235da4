"""Rules of one or two words about eighteen sweets: the daily puzzle's, and a challenge's."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product

from game.rules.campaign.sweets import SENSOR_OF, Order, Sweet, read_sweet
from game.rules.campaign.words import kind_of_sweet

JOINTS = {"and": "both (and)", "or": "either (or)", "xor": "just one"}


class Assortment:
    """Every sweet that three colours, three shapes and one more feature can make."""

    def __init__(self, *features: Sequence[str], joints: Sequence[str] = ("and", "or")) -> None:
        self.features, self.joints = features, joints
        self.words = [word for feature in features for word in feature]
        colours, shapes, extras = features
        self.sweets = [read_sweet(" ".join(words)) for words in product(colours, extras, shapes)]

    @cached_property
    def rules(self) -> dict[Order, str]:
        """Those that choose some sweets but not all, each with its name in a link."""
        orders = {self.rule((word,), "and"): word for word in self.words}
        for joint, pair in product(self.joints, combinations(self.words, 2)):
            orders[self.rule(pair, joint)] = f"-{joint}-".join(pair)
        return {o: name for o, name in orders.items() if len(set(map(o.wants, self.sweets))) == 2}

    def rule(self, words: Sequence[str], joint: str) -> Order:
        ordered = tuple(sorted(words, key=self.words.index))
        if joint == "and" or len(ordered) < 2:
            return Order((ordered,))
        a, b = ordered
        return Order(((a,), (b,)) if joint == "or" else ((a, f"-{b}"), (f"-{a}", b)))


def word_name(word: str) -> str:
    return "no sticker" if word == "plain" else word


def rule_name(order: Order) -> str:
    """As "red hearts", or "anything blue, plus anything with a sticker"."""
    kinds = (
        kind_of_sweet({SENSOR_OF[word]: word for word in words if word in SENSOR_OF})
        for words in order.alternatives
    )
    return ", plus ".join(kinds) + ", but nothing that is both" * ("-" in str(order))


def fitting(rules: Sequence[Order], sweet: Sweet, liked: bool) -> list[Order]:
    return [rule for rule in rules if rule.wants(sweet) == liked]
