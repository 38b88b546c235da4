"""A tree as a picture: a card for each question, and a tinted one for each leaf."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

from learning.figures.palette import CARD, FAINT_TEXT, LINE, ClassStyle, class_style, tint
from learning.figures.svg import Svg, number, shorten, text_width
from learning.figures.tree_layout import Place, laying_out
from learning.portions import emptying
from learning.tables.table import Value, show
from learning.trees.exports.words import counted, summary, support
from learning.trees.tree import Node, Tree
from learning.work import pausing

_MARGIN, _GAP = 28, 14
_CARD_HEIGHT, _ROW_HEIGHT = 56, 124
_WIDEST_TEXT = 220
_MOST_IN_LEGEND = 60


class _Card(NamedTuple):
    node: Node
    answer: str  # on the branch that leads here
    heading: str
    detail: str
    width: float


def lines(tree: Tree) -> Iterator[str | None]:
    layout = yield from pausing(laying_out(_card(tree.root, ""), _below, _room, _GAP))
    styles = {label: class_style(n) for n, label in enumerate(tree.classes)}
    title, subtitle = shorten(f"Decision tree for {tree.target}", 21, 600), summary(tree)
    room = max(layout.width, text_width(title, 21), text_width(subtitle, 13), 280)
    legend = _legend(tree, min(room, 1400))
    top = legend[-1][2] + 34
    height = top + (len(layout.rows) - 1) * _ROW_HEIGHT + _CARD_HEIGHT + _MARGIN
    svg = Svg(room + 2 * _MARGIN, height, f"Decision tree for {tree.target}")
    svg.text(_MARGIN, _MARGIN + 8, title, 20, font_weight="600")
    svg.text(_MARGIN, _MARGIN + 32, subtitle, 13, fill=FAINT_TEXT)
    for label, (name, x, y) in zip(tree.classes, legend, strict=False):
        svg.marker(x + 6, y, 6, styles[label])
        svg.text(x + 18, y, name, 13, tooltip=show(label))

    left = _MARGIN + (room - layout.width) / 2
    yield from svg.opening()
    for place in layout.places:
        x, y = left + place.x, top + place.depth * _ROW_HEIGHT
        for child in place.children:
            _draw_branch(svg, x, y + _CARD_HEIGHT, left + child.x, child, tree.root.size)
            yield from svg.drawn()
        _draw_card(svg, x, y, place.node, styles)
        yield from svg.drawn()
        place.children = []  # no cycles are left to collect
    yield "</svg>"
    layout.rows.clear()
    yield from pausing(emptying(layout.places, size=2_000))


def _card(node: Node, answer: str) -> _Card:
    heading = shorten(_heading(node), 15, _WIDEST_TEXT)
    detail = counted(node.size, "row") if node.question else support(node)
    needed = max(text_width(heading, 15) + (0 if node.question else 18), text_width(detail, 12))
    return _Card(node, answer, heading, detail, max(needed + 22, 96 if node.question else 72))


def _heading(node: Node) -> str:
    """A long column name is cut, and not the value that follows it."""
    if node.question is None:
        return show(node.prediction)
    name, text = node.question.name, node.question.text
    rest = text[len(name) :]
    return shorten(name, 15, max(90, _WIDEST_TEXT - text_width(rest, 15) - 1)) + rest


def _below(card: _Card) -> Iterable[_Card]:
    question = card.node.question
    return map(_card, card.node.children, map(question.label, count())) if question else ()


def _answer(card: _Card) -> str:
    return shorten(card.answer, 13, 160)


def _room(card: _Card) -> float:
    return max(card.width, text_width(_answer(card), 13) + 12)


def _legend(tree: Tree, room: float) -> list[tuple[str, float, float]]:
    """Each class's name and where it starts, in as many rows as it takes."""
    entries, x, y = [], 0.0, _MARGIN + 60.0
    for label in islice(tree.classes, _MOST_IN_LEGEND):
        name = shorten(show(label), 13, 160)
        width = 18 + text_width(name, 13)
        if x + width > room:
            x, y = 0.0, y + 22
        entries.append((name, _MARGIN + x, y))
        x += width + 16
    return entries


def _draw_branch(svg: Svg, x: float, y: float, to: float, child: Place[_Card], rows: int) -> None:
    """A curve as thick as its share of the rows, and the answer that takes it."""
    card, end = child.node, y + _ROW_HEIGHT - _CARD_HEIGHT
    level = end - 23  # the answer sits between the curve and its card
    middle = (y + level) / 2
    bends = " ".join(map(number, (x, middle + 6, to, middle - 6, to, level)))
    svg.add(
        "path",
        d=f"M{number(x)} {number(y)}C{bends}",
        fill="none",
        stroke=LINE,
        stroke_width=1.25 + 5 * min(1, card.node.size / max(rows, 1)),
        stroke_dasharray=None if card.node.size else "3 4",
    )
    answer = _answer(card)
    whole = card.answer if answer != card.answer else None
    svg.text(to, end - 12, answer, 13, "middle", tooltip=whole)


def _draw_card(svg: Svg, x: float, y: float, card: _Card, styles: dict[Value, ClassStyle]) -> None:
    node, left = card.node, x - card.width / 2
    counts = [f"{show(label)}: {n:,}" for label, n in islice(node.counts.items(), 30)]
    tooltip = "\n".join([str(node.question or show(node.prediction)), *counts])
    style = styles[node.prediction]
    svg.rect(
        left,
        y,
        card.width,
        _CARD_HEIGHT,
        rx=10,
        fill=CARD if node.question else tint(style.colour),
        stroke=LINE if node.question else style.colour,
        stroke_width=1.25,
        stroke_dasharray=None if node.size else "4 3",
        tooltip=tooltip,
    )
    if node.question is None:
        svg.marker(x - text_width(card.heading, 15) / 2 - 4, y + 20, 6, style)
        svg.text(x + 9, y + 20, card.heading, 14, "middle", font_weight="600", tooltip=tooltip)
        svg.text(x, y + 39, card.detail, 12, "middle", fill=FAINT_TEXT)
        return
    svg.text(x, y + 15, card.heading, 14, "middle", font_weight="600", tooltip=tooltip)
    svg.text(x, y + 32, card.detail, 12, "middle", fill=FAINT_TEXT)
    start, per_row = left + 11, (card.width - 22) / max(node.size, 1)
    for label, rows in node.counts.items():  # a bar of the classes that came here
        width = rows * per_row
        if width >= 0.2:
            svg.rect(start, y + 43, width - (width > 3), 5, rx=1.5, fill=styles[label].colour)
        start += width
