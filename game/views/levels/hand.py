"""A question as a card to play, with a picture of what it asks about."""

from collections.abc import Sequence
from math import ceil

from game.ui.buttons import button_face
from game.ui.control import Action, Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, COCOA, GOLD, MUTED, RASPBERRY, STRONG, TINY, TOFFEE, mix
from game.views.sweet import feature_picture, is_pictured
from learning.tables.table import show
from learning.trees.questions import Question

GAP = 6
_HEIGHT, _GAIN_HEIGHT = 58, 14

_SCALES = (
    f'<path d="M24 44h52l8 42H16z" fill="{GOLD}" stroke="{COCOA}" stroke-width="6"/>'
    f'<path d="M14 20q36 18 72 0M50 30v14M50 74l9-16" fill="none" stroke="{COCOA}"'
    ' stroke-width="7"/>'
)

_SIZES = {"small": (15, 12), "medium": (54, 21), "big": (114, 33)}  # a drop's middle and radius


def card_words(question: Question) -> str:
    if question.kind == "threshold":
        return f"{question.name} ≥ …"
    return f"{show(question.value)}?" if question.kind == "equals" else question.text


def card_label(question: Question) -> str:
    return f"Ask {card_words(question) if question.kind == 'threshold' else question.text}"


def card_width(ui: Screen, question: Question) -> float:
    plain = question.kind == "equals" and question.name.lower() not in ("colour", "shape", "size")
    words = max(ui.width(card_words(question), CAPTION), plain * ui.width(question.name, TINY))
    return max(54, words + 8)


def arrange(ui: Screen, room: Box, least: Sequence[float], gains: bool) -> list[Box]:
    """Places for cards of at least these widths: in equal columns, as large as will fit."""
    height: float = _HEIGHT + _GAIN_HEIGHT * gains
    for across in range(3, 13) if least else ():
        width, rows = (room.w + GAP) / across - GAP, ceil(len(least) / across)
        if width < max(least):
            break
        if ui.portrait:  # the trays need the room more
            more = (16 if ui.narrow else 38) * (width > 85)
            tall = height + more if rows == 1 else height * (across > 5)
        else:
            tall = min(width * (1.3 if rows == 1 else 0.85), (room.h + GAP) / rows - GAP - 12)
        if tall >= max(height, width * 0.6):
            return room.flow([width] * len(least), tall, GAP)
    return room.flow(least, height, GAP)


def prune_card(ui: Screen, box: Box, press: Action) -> None:
    face, ink = button_face(ui, ui.add(Control("button", "Prune this card", box, press=press)))
    picture = _captioned(ui, face, "prune", ink)
    ui.icon("delete", picture.cx, picture.cy, MUTED, min(40, picture.w * 0.8))


def card(
    ui: Screen, box: Box, question: Question, press: Action | None, chosen: bool, gain: float | None
) -> Control:
    """With no `press`, it is out of the hand: it keeps its place, but shows only its words."""
    worth = "" if gain is None else f"gain {gain:.2f}"
    control = ui.add(Control("button", card_label(question), box, value=worth, press=press))
    control.enabled = press is not None
    face, ink = button_face(ui, control, "chosen" if chosen else "plain")
    if not press or ui.width(card_words(question), CAPTION) > face.w - 4:
        _words_only(ui, face, card_words(question), ink)
        return control
    if worth:
        strip, face = face.cut_bottom(_GAIN_HEIGHT)
        ui.text(worth, strip.cx, strip.cy - 4, TINY, RASPBERRY, "centre")
    picture, value = _captioned(ui, face, card_words(question), ink), show(question.value).lower()
    name = question.name.lower().replace("color", "colour")
    if question.kind == "threshold":
        ui.svg(picture.inset(2), _SCALES)
    elif question.kind == "multiway":
        _fan(ui, picture.centred(face.w - 12, picture.h), len(question.values))
    elif is_pictured(name, value):
        feature_picture(ui, picture, name, value)
    elif name == "size" and value in _SIZES:
        _drops(ui, picture.centred(min(face.w * 0.8, picture.w * 1.5), picture.h), value)
    else:
        ui.text(question.name, face.cx, picture.cy, TINY, MUTED, "centre", face.w - 6)
    return control


def held_card(ui: Screen, x: float, y: float, question: Question) -> None:
    """A card on its way from the hand to a tray."""
    box = Box.around(x, y, card_width(ui, question) + 24, 44)
    ui.card(box, COCOA, 12)
    ui.text(card_words(question), x, y, CAPTION, CARD, "centre", box.w)


def _words_only(ui: Screen, face: Box, words: str, ink: str) -> None:
    """If they have too many lines, the middle goes: long answers often differ only at an end."""
    lines, room = list(ui.wrap(words, face.w - 4, TINY)), max(2, int(face.h // TINY.line))
    lines = lines if len(lines) <= room else [f"{lines[0]}…", *lines[1 - room :]]
    for n, line in enumerate(lines):
        y = face.cy + (n - (len(lines) - 1) / 2) * TINY.line
        ui.text(line, face.cx, y, TINY, ink, "centre", face.w - 4)


def _captioned(ui: Screen, face: Box, words: str, ink: str) -> Box:
    """Write along the bottom of a card, and give the square for its picture."""
    large = face.h > 80
    style = STRONG if large and ui.width(words, STRONG) < face.w - 8 else CAPTION
    line, picture = face.inset(2, 7 if large else 3).cut_bottom(22 if large else 19)
    ui.text(words, line.cx, line.cy - 1, style, ink, "centre", line.w)
    return picture.inset(min(10, max(0, picture.h - 44) / 5)).fitted()


def _drops(ui: Screen, box: Box, size: str) -> None:
    """Three sizes in a row, with an arrow over the one that is asked about."""
    shapes = ""
    for name, (x, r) in _SIZES.items():
        fill, edge = ("#B8AA9A", COCOA) if name == size else (CARD, mix(TOFFEE, CARD, 0.3))
        shapes += f'<circle cx="{x}" cy="{96 - r}" r="{r}" fill="{fill}" stroke="{edge}"'
        shapes += ' stroke-width="4"/>'
    x, r = _SIZES[size]
    shapes += f'<path d="M{x - 14} {71 - 2 * r}h28l-14 19z" fill="{RASPBERRY}"/>'
    ui.svg(box.fitted(1.5), shapes, (150, 100))


def _fan(ui: Screen, box: Box, branches: int) -> None:
    ends = [8 + 144 * n / max(1, min(branches, 8) - 1) for n in range(min(branches, 8))]
    shapes = "".join(
        f'<path d="M80 18L{x:.0f} 76" stroke="{MUTED}" stroke-width="6"/>'
        f'<circle cx="{x:.0f}" cy="80" r="8" fill="{RASPBERRY}"/>'
        for x in ends
    )
    shapes += f'<circle cx="80" cy="20" r="12" fill="{COCOA}"/>'
    ui.svg(box.fitted(1.6), shapes, (160, 100))
