"""A tree as a picture: each question with its counts and gain, and a tinted card for each leaf."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple

from learning.figures.palette import CARD, FAINT_TEXT, LINE, ClassStyle, class_style, tint
from learning.figures.svg import Svg, shorten, text_width
from learning.figures.tree_layout import Place, laying_out
from learning.tables.table import Value, show
from learning.trees.exports.words import counted, summary, support
from learning.trees.tree import Counts, Node, Tree
from learning.work import Work, finish, part

_MARGIN, _GAP = 20, 14
_CARD_HEIGHT, _ROW_HEIGHT = 68, 128
_WIDEST_TEXT = 220
_MOST_IN_LEGEND = 60
_NODES_BETWEEN_PAUSES = 500
_MOST_COUNTS = 4  # classes whose counts fit on a card


class _Card(NamedTuple):
    node: Node
    answer: str  # on the branch that leads here
    heading: str
    details: tuple[str, ...]
    width: float


def lines(tree: Tree) -> Iterator[str]:
    return tree_figure(tree).lines()


def tree_figure(tree: Tree, titled: bool = True) -> Svg:
    """The picture. If it is `titled`, it starts with a heading and a legend."""
    return finish(drawing_tree(tree, titled))


def drawing_tree(tree: Tree, titled: bool = True) -> Work[Svg]:
    """The same, as work that pauses between batches of nodes."""

    def below(card: _Card) -> Iterable[_Card]:
        question, children = card.node.question, card.node.children
        answers = map(question.label, count()) if question else ()
        return (
            _card(tree, child, answer) for child, answer in zip(children, answers, strict=False)
        )

    layout = yield from part(laying_out(_card(tree, tree.root, ""), below, _room, _GAP), 0, 0.5)
    styles = {label: class_style(n) for n, label in enumerate(tree.classes)}
    title, subtitle = shorten(f"Decision tree for {tree.target}", 21, 600), summary(tree)
    room, top, legend = layout.width, 4.0, []
    if titled:
        room = max(room, text_width(title, 21), text_width(subtitle, 13), 280)
        legend = _legend(tree, min(room, 1400))
        top = (legend[-1][2] if legend else _MARGIN + 32) + 30
    height = top + (len(layout.rows) - 1) * _ROW_HEIGHT + _CARD_HEIGHT + (4 if titled else -12)
    svg = Svg(room + 2 * _MARGIN, height, f"Decision tree for {tree.target}")
    if titled:
        svg.text(_MARGIN, _MARGIN + 8, title, 20, font_weight="600")
        svg.text(_MARGIN, _MARGIN + 32, subtitle, 13, fill=FAINT_TEXT)
    for label, (name, x, y) in zip(tree.classes, legend, strict=False):
        svg.marker(x + 6, y, 6, styles[label])
        svg.text(x + 18, y, name, 13, tooltip=show(label))

    left = _MARGIN + (room - layout.width) / 2
    for done, place in enumerate(layout.places, 1):
        x, y = left + place.x, top + place.depth * _ROW_HEIGHT
        for child in place.children:
            _draw_branch(svg, x, y + _CARD_HEIGHT, left + child.x, child, tree.root.size)
        (_draw_question if place.children else _draw_leaf)(svg, x, y, place.node, styles)
        if done % _NODES_BETWEEN_PAUSES == 0:
            yield 0.5 + done / len(layout.places) / 2
    return svg


def tally(counts: Counts) -> str:
    """Such as "5 no, 9 yes", or "5 × 0, 9 × 1" if the classes are numbers themselves."""
    sign = " " if all(show(label)[:1].isalpha() for label in counts) else " × "
    return ", ".join(f"{n:,}{sign}{show(label)}" for label, n in counts.items())


def _card(tree: Tree, node: Node, answer: str) -> _Card:
    heading = shorten(_heading(tree, node), 15, _WIDEST_TEXT)
    details: tuple[str, ...] = (support(node),)
    if node.question:
        counts = tally(dict(islice(node.counts.items(), _MOST_COUNTS)))
        if not 0 < len(node.counts) <= _MOST_COUNTS or text_width(counts, 12) > 1.3 * _WIDEST_TEXT:
            counts = counted(node.size, "row")
        gain = f"{node.gain:.3f}" if 0.001 <= node.gain < 1e6 else f"{node.gain:.3g}"
        details = (counts, f"gain {gain}")
    marker = 18 if tree.classes and not node.question else 0
    needed = max(text_width(heading, 15) + marker, *(text_width(line, 12) for line in details))
    return _Card(node, answer, heading, details, max(needed + 22, 96 if node.question else 72))


def _heading(tree: Tree, node: Node) -> str:
    """A long column name is cut, and not the value that follows it."""
    if node.question is None:
        return tree.show(node.prediction)
    name, text = node.question.name, node.question.text
    rest = text[len(name) :]
    return shorten(name, 15, max(90, _WIDEST_TEXT - text_width(rest, 15) - 1)) + rest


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
    level = end - 22  # the answer sits between the curve and its card
    middle = (y + level) / 2
    svg.curve(
        ((x, y), (x, middle + 6), (to, middle - 6), (to, level)),
        stroke=LINE,
        stroke_width=1.25 + 4 * min(1, card.node.size / max(rows, 1)),
        stroke_dasharray=None if card.node.size else "3 4",
    )
    answer = _answer(card)
    whole = card.answer if answer != card.answer else None
    svg.text(to, end - 12, answer, 13, "middle", tooltip=whole)


def _tooltip(node: Node) -> str:
    counts = [f"{show(label)}: {n:,}" for label, n in islice(node.counts.items(), 30)]
    return "\n".join([str(node.question or show(node.prediction)), *counts])


def _draw_leaf(
    svg: Svg, x: float, y: float, card: _Card, styles: Mapping[Value, ClassStyle]
) -> None:
    node, tooltip = card.node, _tooltip(card.node)
    style = styles.get(node.prediction, class_style(0))
    dashes = None if node.size else "4 3"
    look = {"fill": tint(style.colour), "stroke": style.colour, "stroke_dasharray": dashes}
    svg.rect(x - card.width / 2, y, card.width, 52, rx=10, tooltip=tooltip, **look)
    if styles:
        svg.marker(x - text_width(card.heading, 14) / 2 - 4, y + 18, 6, style)
    middle = x + 9 if styles else x
    svg.text(middle, y + 18, card.heading, 14, "middle", font_weight="600", tooltip=tooltip)
    svg.text(x, y + 37, card.details[0], 12, "middle", fill=FAINT_TEXT)


def _draw_question(
    svg: Svg, x: float, y: float, card: _Card, styles: Mapping[Value, ClassStyle]
) -> None:
    node, left, tooltip = card.node, x - card.width / 2, _tooltip(card.node)
    svg.rect(left, y, card.width, _CARD_HEIGHT, rx=10, fill=CARD, stroke=LINE, tooltip=tooltip)
    svg.text(x, y + 14, card.heading, 14, "middle", font_weight="600", tooltip=tooltip)
    for row, detail in enumerate(card.details):
        svg.text(x, y + 31 + 15 * row, detail, 12, "middle", fill=FAINT_TEXT)
    start, per_row = left + 11, (card.width - 22) / max(node.size, 1)
    for label, rows in node.counts.items():  # a bar of the classes that came here
        width = rows * per_row
        if width >= 0.2:
            svg.rect(start, y + 57, width - (width > 3), 5, rx=1.5, fill=styles[label].colour)
        start += width
