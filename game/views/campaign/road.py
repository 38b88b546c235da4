"""A road that runs up the screen, with its painted line, its cones and the van."""

from collections.abc import Sequence
from functools import partial

from game.rules.campaign.driving import LANES, Road
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import ease, lerp
from game.ui.theme import CARD, COCOA, GOLD, RASPBERRY

_TARMAC, _LANE, _GRASS = "#6B6470", "#7B7480", "#A9D6A0"
_CONE = (
    f'<g stroke="{COCOA}" stroke-width="5"><path d="M50 10L76 82H24z" fill="#F58634"/>'
    '<path d="M14 86h72" stroke-width="9"/></g><path d="M40 54h20" stroke="#FFFFFF"'
    ' stroke-width="11"/>'
)
_VAN = (
    f'<g stroke="{COCOA}" stroke-width="5"><path d="M18 24v14M82 24v14M18 68v14M82 68v14"'
    f' stroke-width="11"/><rect x="20" y="4" width="60" height="92" rx="17" fill="{RASPBERRY}"/>'
    '<rect x="28" y="19" width="44" height="17" rx="6" fill="#CFE7F8"/></g>'
    '<circle cx="50" cy="66" r="14" fill="#FFFFFF"/>'
)


class RoadView:
    """The lanes fill the box's height. There is a ditch on either side, as wide as a lane."""

    def __init__(self, road: Road, box: Box) -> None:
        self.road = road
        self.high = min(box.h / len(road.line), 44)
        self.wide = min(box.w / (LANES + 1.4), max(self.high, 26))
        self.box = box.centred(self.wide * (LANES + 1.4), self.high * len(road.line))

    def at(self, stretch: float, lane: float) -> tuple[float, float]:
        across = min(max(lane, -0.8), LANES - 0.2) - (LANES - 1) / 2
        return self.box.cx + across * self.wide, self.box.bottom - (stretch + 0.5) * self.high

    def draw(self, ui: Canvas) -> None:
        ui.picture(self.box, ("road", self.road), partial(_draw_road, self.road), CARD)

    def van(self, ui: Canvas, lanes: Sequence[int], stretches: float) -> tuple[float, float]:
        """So far along these lanes, with its tracks behind it."""
        done = min(int(stretches), len(lanes) - 1)
        onward, share = min(done + 1, len(lanes) - 1), stretches - done
        for stretch, lane in enumerate(lanes[: done + 1]):
            ui.circle(*self.at(stretch, lane), 4, CARD, RASPBERRY, 2)
        x, y = self.at(lerp(done, onward, share), lerp(lanes[done], lanes[onward], ease(share)))
        ui.svg(Box.around(x, y, round(self.wide * 1.05)), _VAN)
        return x, y


def _draw_road(road: Road, ui: Canvas, box: Box) -> None:
    view = RoadView(road, box)
    ui.rect(box, _GRASS, 10)
    for lane in range(LANES):
        strip = Box.around(view.at(0, lane)[0], box.cy, view.wide + 1, box.h)
        ui.rect(strip, _LANE if lane % 2 else _TARMAC)
    ui.line([view.at(*place) for place in enumerate(road.line)], GOLD, 5)
    for place in road.cones:
        ui.svg(Box.around(*view.at(*place), round(min(view.wide, view.high * 1.2))), _CONE)
