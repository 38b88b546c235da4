"""Easing. All motion runs on elapsed time."""

from math import exp, pi, sin


def clamp(value: float, low: float = 0, high: float = 1) -> float:
    return low if value < low else high if value > high else value


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def ease(share: float) -> float:
    """Start gently and stop gently."""
    share = clamp(share)
    return share * share * (3 - 2 * share)


def ease_out(share: float) -> float:
    return 1 - (1 - clamp(share)) ** 3


def overshoot(share: float) -> float:
    """Go a little past 1 and settle, for things that pop into view."""
    back = clamp(share) - 1
    return 1 + 2.7 * back**3 + 1.7 * back**2


def arc(share: float) -> float:
    """Up to 1 and back to 0, for a hop."""
    return sin(pi * clamp(share))


def approach(value: float, target: float, seconds: float, near: float, rate: float = 9) -> float:
    """Glide towards a target that may move, and land on it when within `near`."""
    value = target + (value - target) * exp(-rate * seconds)
    return target if abs(value - target) < near else value
