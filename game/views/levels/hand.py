"""A question as a card to play, with a picture of what it asks about."""

from game.ui.buttons import button_face
from game.ui.control import Action, Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, COCOA, GOLD, LINE, MUTED, RASPBERRY, TINY, TOFFEE, mix
from game.views.sweet import COLOURS, sweet
from learning.tables.table import show
from learning.trees.questions import Question

HEIGHT, GAIN_HEIGHT = 58, 14

_SCALES = (
    f'<path d="M24 44h52l8 42H16z" fill="{GOLD}" stroke="{COCOA}" stroke-width="6"/>'
    f'<path d="M14 20q36 18 72 0M50 30v14M50 74l9-16" fill="none" stroke="{COCOA}"'
    ' stroke-width="7"/>'
)


def card_words(question: Question) -> str:
    if question.kind == "threshold":
        return f"{question.name} ≥ …"
    return f"{show(question.value)}?" if question.kind == "equals" else question.text


def card_label(question: Question) -> str:
    return f"Ask {card_words(question) if question.kind == 'threshold' else question.text}"


def card_width(ui: Screen, question: Question) -> float:
    plain = question.kind == "equals" and question.name.lower() not in ("colour", "shape", "size")
    words = max(ui.width(card_words(question), CAPTION), plain * ui.width(question.name, TINY))
    return min(150, max(54, words + 8))


def card(
    ui: Screen, box: Box, question: Question, press: Action, chosen: bool, gain: float | None
) -> Control:
    worth = "" if gain is None else f"gain {gain:.2f}"
    control = ui.add(Control("button", card_label(question), box, value=worth, press=press))
    face, ink = button_face(ui, control, "chosen" if chosen else "plain")
    if worth:
        strip, face = face.cut_bottom(GAIN_HEIGHT)
        ui.text(worth, strip.cx, strip.cy - 4, TINY, RASPBERRY, "centre")
    words, picture = face.inset(2, 3).cut_bottom(19)
    ui.text(card_words(question), words.cx, words.cy - 1, CAPTION, ink, "centre", words.w)
    picture, value = (
        picture.inset(0, picture.h * 0.16 * (picture.h > 50)).fitted(),
        show(question.value).lower(),
    )
    name = question.name.lower().replace("color", "colour")
    if question.kind == "threshold":
        ui.svg(picture.inset(2), _SCALES)
    elif question.kind == "multiway":
        _fan(ui, picture, len(question.values))
    elif name == "colour" and value in COLOURS:
        blot = picture.centred(picture.w * 1.2, picture.h * 0.62)
        ui.rect(blot, COLOURS[value], blot.h / 2, mix(COLOURS[value], COCOA, 0.5), 1.5)
    elif name == "shape":
        sweet(ui, picture.inset(1), ("", value, 0, "big"))
    elif name == "size":
        ui.circle(picture.cx, picture.cy, picture.w * 0.46, None, LINE, 2)
        radius = picture.w * {"small": 0.2, "medium": 0.33}.get(value, 0.46)
        ui.circle(picture.cx, picture.cy, radius, TOFFEE)
    else:
        ui.text(question.name, face.cx, picture.cy, TINY, MUTED, "centre", face.w - 6)
    return control


def held_card(ui: Screen, x: float, y: float, question: Question) -> None:
    """A card on its way from the hand to a tray."""
    box = Box.around(x, y, card_width(ui, question) + 24, 44)
    ui.card(box, COCOA, 12)
    ui.text(card_words(question), x, y, CAPTION, CARD, "centre", box.w)


def _fan(ui: Screen, box: Box, branches: int) -> None:
    ends = [8 + 144 * n / max(1, min(branches, 8) - 1) for n in range(min(branches, 8))]
    shapes = "".join(
        f'<path d="M80 18L{x:.0f} 76" stroke="{MUTED}" stroke-width="6"/>'
        f'<circle cx="{x:.0f}" cy="80" r="8" fill="{RASPBERRY}"/>'
        for x in ends
    )
    shapes += f'<circle cx="80" cy="20" r="12" fill="{COCOA}"/>'
    ui.svg(box.centred(box.w * 1.6, box.h), shapes, (160, 100))
