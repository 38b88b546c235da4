"""The campaign's sweets, the sensors that read them, and the orders that choose among them."""

from collections.abc import Iterable
from typing import NamedTuple

from learning.errors import InputError
from learning.tables.table import Value

SENSORS = ("colour", "shape", "weight", "size", "sticker")
COLOURS = ("red", "gold", "green", "blue", "purple", "pink", "brown", "white", "black", "orange")
SHAPES = ("heart", "ball", "ring", "bar", "stick")
SIZES = ("big", "small")
STICKERS = ("sticker", "plain")
SENSOR_OF = {
    word: sensor
    for sensor, words in (
        ("colour", COLOURS),
        ("shape", SHAPES),
        ("size", SIZES),
        ("sticker", STICKERS),
    )
    for word in words
}

BOX, JAR = "box", "jar"  # where a wanted sweet goes, and where the others do


class Sweet(NamedTuple):
    """Its fields are the sensors. A puzzle that has no use for one leaves it at its default."""

    colour: str
    shape: str
    weight: int = 0
    size: str = ""
    sticker: str = ""

    def __str__(self) -> str:
        sticker = {"sticker": "with a sticker", "plain": "with no sticker"}.get(self.sticker)
        weight = f"{self.weight} g" if self.weight else ""
        return " ".join(filter(None, (weight, self.size, self.colour, self.shape, sticker)))

    def read(self, sensors: Iterable[str]) -> tuple[Value, ...]:
        return tuple(getattr(self, sensor) for sensor in sensors)


def read_sweet(text: str) -> Sweet:
    """From words in any order, such as "big red heart 40 sticker"."""
    words = text.split()
    named = {SENSOR_OF[word]: word for word in words if not word.isdigit()}
    return Sweet(weight=sum(int(word) for word in words if word.isdigit()), **named)


class Order(NamedTuple):
    """Which sweets a customer wants: those that meet every condition of some alternative.

    As text, `red+heart/ring` is red hearts, and rings. A condition is a word, `-word` for its
    opposite, `60` for 60 g or more, or `-60` for less.
    """

    alternatives: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        return "/".join(map("+".join, self.alternatives))

    @property
    def sensors(self) -> set[str]:
        """Those that it has anything to do with."""
        words = (word.removeprefix("-") for words in self.alternatives for word in words)
        return {SENSOR_OF.get(word, "weight") for word in words}

    def wants(self, sweet: Sweet) -> bool:
        return any(all(_meets(sweet, c) for c in conditions) for conditions in self.alternatives)

    def label(self, sweet: Sweet) -> str:
        return BOX if self.wants(sweet) else JAR


def read_order(text: str) -> Order:
    order = Order(tuple(tuple(part.split("+")) for part in text.split("/")))
    for conditions in order.alternatives:
        for word in (condition.removeprefix("-") for condition in conditions):
            if word not in SENSOR_OF and not word.isdecimal():
                raise InputError(f"An order cannot ask for '{word[:20]}'.")
    return order


def _meets(sweet: Sweet, condition: str) -> bool:
    word = condition.removeprefix("-")
    holds = sweet.weight >= int(word) if word.isdecimal() else word in sweet
    return holds == (word == condition)
