"""A view onto something larger than its box, which glides to where it is sent."""

from math import exp, log
from typing import NamedTuple

from game.ui.motion import approach

_RATE = 14


class Shot(NamedTuple):
    """The point in the middle of the view, and the enlargement."""

    x: float
    y: float
    zoom: float


class Camera:
    def __init__(self) -> None:
        self.now = self.goal = Shot(0, 0, 1)

    def jump(self, shot: Shot) -> None:
        self.now = self.goal = shot

    def update(self, seconds: float) -> bool:
        now, goal = self.now, self.goal
        if now == goal:
            return False
        closer = approach(log(now.zoom / goal.zoom), 0, seconds, 0.02, _RATE)
        self.now = Shot(
            approach(now.x, goal.x, seconds, 1 / goal.zoom, _RATE),
            approach(now.y, goal.y, seconds, 0.01, _RATE),
            goal.zoom * exp(closer),
        )
        return True
