"""A small Markov decision process as a graph.

The states stand in a row. Each action is a label above or below its state, and arrows lead from
it to the states that may follow, with their chances and rewards.
"""

from functools import lru_cache
from math import ceil, cos, hypot, radians, sin
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CAPTION, CARD, COCOA, MUTED, RASPBERRY, SMALL, TINY, TOFFEE, Style, mix
from game.views.mdp_values import StateValues
from learning.figures.palette import Point
from learning.mdp.model import END, MDP
from learning.mdp.numbers import number, signed

_MOST_STATES, _MOST_ACTIONS, _MOST_OUTCOMES = 8, 4, 48
_NARROWEST = 48  # for each state, or for each of the actions that stand side by side
_WIDTH_OF_AN_ARROW = 44  # that a graph needs for each, to show them all at once
_LETTER = 5.6  # about how wide one is, in a label
_FAINT = mix(TOFFEE, CARD, 0.45)


class _Arrow(NamedTuple):
    points: list[Point]
    text: str
    label: Point
    state: int


def fits(mdp: MDP, width: float) -> bool:
    """Whether a graph of this width would be legible."""
    states, actions = len(mdp.labels), max(map(len, mdp.moves))
    return (
        states <= min(_MOST_STATES, width / _NARROWEST / ceil(actions / 2))
        and actions <= _MOST_ACTIONS
        and sum(len(outcomes) for moves in mdp.moves for outcomes in moves) <= _MOST_OUTCOMES
    )


def _in_a_row(mdp: MDP) -> list[int]:
    """In their own order, but an end that only the first half leads to stands on the left."""
    states = range(len(mdp.labels))
    going = [state for state in states if mdp.moves[state]]
    later = going[len(going) // 2 :]
    near_the_last = {o.state for state in later for move in mdp.moves[state] for o in move}
    left = [state for state in states if state not in going and state not in near_the_last]
    return left + [state for state in states if state not in left]


class Graph:
    """Where the states and their actions lie in a box."""

    def __init__(self, mdp: MDP, box: Box) -> None:
        self.mdp, self.box = mdp, box
        self.states = _in_a_row(mdp)
        self.room = min(box.w / len(self.states), 240)  # the width that each state has
        self.radius = min(self.room * 0.36, box.h * 0.15, 48)
        self._rise = min(box.h * 0.33, self.radius + 92)  # from a state to its actions

    def centre(self, state: int) -> Point:
        place = self.states.index(state) - (len(self.states) - 1) / 2
        return self.box.cx + place * self.room, self.box.cy

    def state_box(self, state: int) -> Box:
        return Box.around(*self.centre(state), 2 * self.radius)

    def action_box(self, state: int, action: int) -> Box:
        """The first half of a state's actions stand above it, and the rest below."""
        count = len(self.mdp.moves[state])
        above = ceil(count / 2)
        place, beside = (action, above) if action < above else (action - above, count - above)
        width = min(self.room * 0.86 / beside - 4, 68)
        x, y = self.centre(state)
        x += (place - (beside - 1) / 2) * (width + 4)
        return Box.around(x, y - self._rise if action < above else y + self._rise, width, 24)

    def curve(self, state: int, action: int, target: int) -> list[Point]:
        """From an action to a next state. It arches over the actions that lie between."""
        source, (x, y) = self.action_box(state, action), self.centre(target)
        up = -1 if source.cy < y else 1
        way = -1 if x <= self.centre(state)[0] else 1
        distance = abs(x - self.centre(state)[0]) / self.room
        if target == state:
            # A loop keeps to the side that the action's other arrows leave free.
            leftmost = min(self.centre(o.state)[0] for o in self.mdp.moves[state][action])
            way = 1 if source.cx > x + 1 or (source.cx > x - 1 and leftmost < x) else -1
            start = source.cx + way * source.w / 2, source.cy
            end = self._rim(target, way * 28, up)
            bulge = way * min(26, self.room * 0.16)
            bends = (start[0] + bulge, start[1]), (end[0] + bulge, end[1] + up * self._rise * 0.3)
        elif distance < 1.5 and way * (source.cx - self.centre(state)[0]) > -1:
            start = source.cx + way * source.w / 2, source.cy
            end = self._rim(target, -way * 62, up)
            bends = (
                (start[0] + (end[0] - start[0]) * 0.35, start[1]),
                (end[0] - (end[0] - start[0]) * 0.3, end[1] + up * self._rise * 0.3),
            )
        else:
            start = source.cx + way * 8, source.cy + up * source.h / 2
            end = self._rim(target, -way * 46, up)
            spare = self.box.h / 2 - self._rise
            top = source.cy + up * spare * min(1.4, 0.7 + 0.2 * distance)
            bends = (start[0] + way * self.room * 0.3, top), (x - way * self.room * 0.6, top)
        return _bezier(start, *bends, end)

    def _rim(self, state: int, degrees: float, up: int) -> Point:
        (x, y), angle, radius = self.centre(state), radians(degrees), self.radius + 2
        return x + radius * sin(angle), y + up * radius * cos(angle)


@lru_cache(maxsize=2)
def lay_out(mdp: MDP, box: Box) -> Graph:
    return Graph(mdp, box)


def draw_graph(
    ui: Canvas, graph: Graph, values: StateValues, chosen: int | None, current: tuple[int, int]
) -> None:
    """The `chosen` state's arrows stand out.

    A crowded graph has only those of the `current` state and action.
    """
    crowded = graph.box.w < _WIDTH_OF_AN_ARROW * len(_arrows(graph, None))
    arrows = _arrows(graph, current if crowded else None)
    key = "Arrows: chance, reward" + ". Pick a state and an action." * crowded
    ui.text(key, graph.box.x + 4, graph.box.bottom - 8, TINY, MUTED, most=graph.box.w)
    for arrow in sorted(arrows, key=lambda arrow: arrow.state == chosen):
        colour = TOFFEE if chosen is None else COCOA if arrow.state == chosen else _FAINT
        tip, left, right = _head(arrow.points)
        base = (left[0] + right[0]) / 2, (left[1] + right[1]) / 2
        ui.line([*arrow.points[:-2], base], colour, 1.5)
        ui.polygon([tip, left, right], colour)
    for state in graph.states:
        _draw_actions(ui, graph, values, state)
        _draw_state(ui, graph, values, state, state == chosen)
    for _, text, (x, y), state in arrows:
        ui.rect(Box.around(x, y, ui.width(text, TINY) + 6, 16), CARD, 6)
        ui.text(text, x, y, TINY, COCOA if chosen in (None, state) else MUTED, "centre")


@lru_cache(maxsize=_MOST_STATES * _MOST_ACTIONS)
def _arrows(graph: Graph, only: tuple[int, int] | None) -> list[_Arrow]:
    """One for each next state of every action, or of only one state's action."""
    moves, arrows = graph.mdp.moves, []
    choices = [(state, action) for state in graph.states for action in range(len(moves[state]))]
    taken = [*map(graph.state_box, graph.states)]
    taken += [graph.action_box(*choice).inset(0, -7) for choice in choices]
    for state, action in (choice for choice in choices if only in (None, choice)):
        ways: dict[int, list[str]] = {}
        for o in moves[state][action]:
            ways.setdefault(o.state, []).append(f"{number(o.chance, 3)}, {signed(o.reward, 2)}")
        for target, texts in ways.items():
            points, text = graph.curve(state, action, target), "; ".join(texts)
            taken.append(label := _clearest(points, _LETTER * len(text), taken))
            arrows.append(_Arrow(points, text, (label.cx, label.cy), state))
    return arrows


def _clearest(points: list[Point], width: float, taken: list[Box]) -> Box:
    """The place along an arrow where its label covers least, and that is nearest its middle."""

    def covered(box: Box) -> float:
        return sum(part.w * part.h for part in map(box.overlap, taken))

    places = sorted(range(2, len(points) - 3, 2), key=lambda place: abs(place - len(points) // 2))
    return min((Box.around(*points[place], width, 16) for place in places), key=covered)


def _draw_state(ui: Canvas, graph: Graph, values: StateValues, state: int, chosen: bool) -> None:
    (x, y), radius = graph.centre(state), graph.radius
    ui.circle(x, y, radius, values.fill(state), COCOA if chosen else TOFFEE, 3 if chosen else 1.5)
    if not graph.mdp.moves[state]:  # a double ring marks the end of an episode
        ui.circle(x, y, radius * 0.88, None, TOFFEE, 1.5)
    large, name = radius >= 36, graph.mdp.names[state]
    style = SMALL if large and ui.width(name, SMALL) < 1.7 * radius else TINY
    inside = radius >= 24  # or else the name stands under the circle
    ui.text(
        name,
        x,
        y - radius * 0.3 if inside else y + radius + 9,
        style,
        COCOA,
        "centre",
        graph.room - 4,
    )
    text = values.text(state, 3 if large else 2) if graph.mdp.labels[state] is not END else "0"
    ui.text(
        text, x, y + radius * 0.26 * inside, Style(19, True) if large else CAPTION, COCOA, "centre"
    )


def _draw_actions(ui: Canvas, graph: Graph, values: StateValues, state: int) -> None:
    (x, y), best = graph.centre(state), values.best(state)
    for action in range(len(graph.mdp.moves[state])):
        box, on = graph.action_box(state, action), action in best
        ui.line([(x, y), (box.cx, box.cy)], RASPBERRY if on else TOFFEE, 3 if on else 1.5)
        name, q = graph.mdp.action_name(state, action), values.q_text(state, action)
        if q:
            box = box.inset(0, -7)
        ui.rect(box, RASPBERRY if on else CARD, 12, None if on else TOFFEE, 1.5)
        ink = CARD if on else COCOA
        style = CAPTION if ui.width(name, CAPTION) < box.w - 8 else TINY
        ui.text(name, box.cx, box.cy - 8 * bool(q), style, ink, "centre", box.w - 4)
        ui.text(q, box.cx, box.cy + 8, TINY, ink, "centre", box.w - 4)


def _bezier(*corners: Point, pieces: int = 20) -> list[Point]:
    def at(t: float) -> Point:
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        pairs = [(w * x, w * y) for w, (x, y) in zip(weights, corners, strict=True)]
        return sum(x for x, _ in pairs), sum(y for _, y in pairs)

    return [at(piece / pieces) for piece in range(pieces + 1)]


def _head(points: list[Point]) -> list[Point]:
    (x0, y0), (x, y) = points[-3], points[-1]
    length = hypot(x - x0, y - y0) or 1
    dx, dy = (x - x0) / length, (y - y0) / length
    back = x - 11 * dx, y - 11 * dy
    return [(x, y), (back[0] - 4 * dy, back[1] + 4 * dx), (back[0] + 4 * dy, back[1] - 4 * dx)]
