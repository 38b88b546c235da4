"""A delivery drone, seen from the side, on a gusty course through the warehouse.

The drone flies forward by itself. At every *tick* its pilot reads the 20 instruments and chooses to
climb, hold or dive. A *gate* is the gap between a stack of boxes and a hanging rack. The *score* is
the share of gates passed without touching either. Lengths are in metres and times in seconds.

A course and its weather follow from a seed alone, by plain arithmetic, so every pilot meets the
same gusts on every machine.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

CLIMB, HOLD, DIVE = ACTIONS = ("climb", "hold", "dive")
TICK = 0.05
TICKS = 400  # in one course
GATES = 10
CEILING = 8.0
RADIUS = 0.25  # half the drone's height
REACH = 0.7  # how far from a gate's middle the drone is inside it
SPACING = 7.6
CRUISE = 4.0

_PUSH = {CLIMB: 3.6, HOLD: 0.0, DIVE: -3.6}  # the climb rate that each action tends to
_RESPONSE = 0.22  # the share of the way to that rate that one tick covers

# Instruments read in whole steps, as real ones do: lengths in dm, speeds in dm/s, times in tenths.
INSTRUMENTS = (
    "aim",  # how far above the drone's present heading the gap's middle is
    "gap offset",  # how far above the drone the gap's middle is
    "climb rate",
    "updraught",
    "updraught trend",
    "gate distance",
    "time to gate",
    "room above",
    "room below",
    "gap size",
    "gap height",
    "next gap offset",
    "altitude",
    "headroom",
    "ground speed",
    "headwind",
    "payload",
    "battery",
    "gates left",
    "temperature",
)

Readings: TypeAlias = Sequence[int]
Pilot: TypeAlias = Callable[[Readings], str]


class Gate(NamedTuple):
    """A gap: how far along the course it is, the height of its middle, and its size."""

    x: float
    height: float
    size: float


class Flight:
    """One run down the course that `seed` lays out."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._random = random = Random(seed)
        self.gates = _lay_out(random)
        self.payload = random.randrange(1, 6)
        self.temperature = random.randrange(14, 24)
        self.x, self.y, self.climb_rate = 0.0, CEILING / 2, 0.0
        self.updraught = self.headwind = self._trend = self._gust = 0.0
        self.tick = 0
        self.passed = 0  # the gates behind the drone
        self.touched = [False] * GATES

    @property
    def is_over(self) -> bool:
        return self.tick >= TICKS

    @property
    def clean(self) -> int:
        """The number of gates passed so far without a touch."""
        return self.touched[: self.passed].count(False)

    def readings(self) -> list[int]:
        """The `INSTRUMENTS`, in their order."""
        x, height, size = self.gates[min(self.passed, GATES - 1)]
        following = self.gates[min(self.passed + 1, GATES - 1)].height
        y, speed = self.y, CRUISE - self.headwind
        offset, ahead = 10 * (height - y), max(0.0, x - self.x)
        return [
            round(offset - 2.5 * self.climb_rate),
            round(offset),
            round(5 * self.climb_rate) * 2,
            round(5 * self.updraught) * 2,
            round(20 * self._trend),
            round(2 * ahead) * 5,
            round(10 * ahead / speed),
            round(offset + 5 * size),
            round(5 * size - offset),
            round(10 * size),
            round(2 * height) * 5,
            round(2 * (following - y)) * 5,
            round(2 * y) * 5,
            round(2 * (CEILING - y)) * 5,
            round(10 * speed),
            round(10 * self.headwind),
            self.payload,
            100 - self.tick * (self.payload + 5) // 200,
            GATES - self.passed,
            self.temperature,
        ]

    def step(self, action: str) -> None:
        """Fly for one tick."""
        chance = self._random.random
        if chance() < 0.06:
            self._gust = 4.4 * (chance() - 0.5)
        self._trend = 0.2 * (self._gust - self.updraught)
        self.updraught += self._trend
        self.headwind = 0.95 * self.headwind + 0.3 * (chance() - 0.5)
        wanted = _PUSH[action] + self.updraught - 0.05 * self.payload
        self.climb_rate += _RESPONSE * (wanted - self.climb_rate)
        self.tick += 1
        self.x = CRUISE * TICK * self.tick - 0.3 * self.headwind
        self.y += TICK * self.climb_rate
        if not RADIUS <= self.y <= CEILING - RADIUS:
            self.y = min(max(self.y, RADIUS), CEILING - RADIUS)
            self.climb_rate = 0.0
        if self.passed < GATES:
            x, height, size = self.gates[self.passed]
            if self.x > x + REACH:
                self.passed += 1
            elif self.x > x - REACH and abs(self.y - height) > size / 2 - RADIUS:
                self.touched[self.passed] = True


def _lay_out(random: Random) -> list[Gate]:
    gates, height = [], CEILING / 2
    for number in range(1, GATES + 1):
        low, high = max(1.6, height - 2.8), min(CEILING - 1.6, height + 2.8)
        height = low + (high - low) * random.random()
        gates.append(Gate(number * SPACING, height, 1.5 + 0.6 * random.random()))
    return gates


def fly(pilot: Pilot, seed: int) -> Flight:
    """The whole of one course, flown by this pilot."""
    flight = Flight(seed)
    for _ in range(TICKS):
        flight.step(pilot(flight.readings()))
    return flight
