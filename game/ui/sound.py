"""Soft sounds, made from sine waves when they are first played."""

from array import array
from functools import cache
from math import exp, sin, tau
from typing import Literal, TypeAlias

from game.host import SAMPLE_RATE

Sound: TypeAlias = Literal["tap", "ask", "right", "wrong", "star", "win"]

# Each tune is the seconds between its notes, and the notes in semitones above A4.
_TUNES: dict[Sound, tuple[float, tuple[int, ...]]] = {
    "tap": (0.03, (3,)),
    "ask": (0.04, (10,)),
    "right": (0.07, (7, 15)),
    "wrong": (0.1, (-5, -9)),
    "star": (0.06, (19,)),
    "win": (0.08, (3, 7, 10, 15)),
}


@cache
def samples(sound: Sound) -> bytes:
    """Notes that are struck one after another, and fade like small bells."""
    gap, notes = _TUNES[sound]
    step = int(gap * SAMPLE_RATE)
    ring = 3 * step
    envelope = [min(1, n / 60) * (exp(-5 * n / ring) - exp(-5)) * 4000 for n in range(ring)]
    wave = [0.0] * (step * (len(notes) - 1) + ring)
    for number, note in enumerate(notes):
        turn = tau * 440 * 2 ** (note / 12) / SAMPLE_RATE
        for n, loudness in enumerate(envelope):
            wave[number * step + n] += loudness * sin(turn * n)
    return array("h", map(int, wave)).tobytes()
