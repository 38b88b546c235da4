"""The customers and the heckler, and the bubbles in which they speak."""

from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, COCOA, GOLD, MUTED, RADIUS, RASPBERRY, SMALL, M, S, Style
from game.views.robot import Mood, robot

HECKLER = "Humbug the gull"
TAPE = (
    f'<g fill="{GOLD}" stroke="{COCOA}" stroke-width="4"><path d="M2 30l10-20 86 60-10 20z"/>'
    '<path d="M98 30L88 10 2 70l10 20z"/></g>'
)

_EDGE = f'stroke="{COCOA}" stroke-width="2.5"'


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}" {_EDGE}/>'


def _stroke(path: str, colour: str = COCOA, width: float = 2.5) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _disc(x: float, y: float, r: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{r}" fill="{fill}" {_EDGE}/>'


def _person(skin: str, coat: str, behind: str, over: str) -> str:
    """In a 100 × 100 box. Hair may go behind the head, and all else over it."""
    body = _shape("M16 98q1-24 34-25t34 25z", coat)
    cheeks = '<path d="M35 59h.1M65 59h.1" stroke="#E8556D" stroke-width="9" opacity="0.3"/>'
    eyes = _stroke("M41 50v2M59 50v2", width=5)
    return behind + body + _disc(50, 52, 25, skin) + cheeks + eyes + over


_SMILE = _stroke("M43 64q7 6 14 0")
_PORTRAITS = {
    "plum": _person(
        "#F8D5B8",
        "#8A5CC7",
        _disc(50, 17, 11, "#E4DDF0") + _disc(28, 43, 10, "#E4DDF0") + _disc(72, 43, 10, "#E4DDF0"),
        _shape("M25 46q1-23 25-23t25 23q-17-3-25-13-8 10-25 13z", "#E4DDF0")
        + _disc(40, 52, 8, "none")
        + _disc(60, 52, 8, "none")
        + _SMILE
        + _stroke("M36 81h.1M42 85h.1M50 87h.1M58 85h.1M64 81h.1", "#FFFFFF", 6),
    ),
    "colonel": _person(
        "#F2B49B",
        "#5E7A45",
        "",
        _shape("M27 36l-6-17q29-17 58 0l-6 17z", "#5E7A45")
        + _shape("M25 36h50q-25 13-50 0z", COCOA)
        + _disc(50, 24, 5, GOLD)
        + f'<circle cx="60" cy="51" r="7" fill="none" stroke="{GOLD}" stroke-width="2.5"/>'
        + _shape(
            "M50 59c-12-4-18 8-33-3 2 18 24 18 33 10 9 8 31 8 33-10-15 11-21-1-33 3z", "#FFFFFF"
        )
        + _disc(31, 90, 4, GOLD)
        + _disc(41, 90, 4, RASPBERRY),
    ),
    "dot": _person(
        "#A9714B",
        GOLD,
        _disc(21, 30, 14, "#3B2418") + _disc(79, 30, 14, "#3B2418"),
        _shape("M25 48q0-23 25-23t25 23q-10-12-25-12t-25 12z", "#3B2418")
        + _stroke("M27 36l6-7M73 36l-6-7", "#F792B9", 6)
        + _shape("M39 61h22q-2 11-11 11t-11-11z", "#FFFFFF")
        + _stroke("M48 62v3", width=4)
        + _disc(64, 89, 5, "#4AA3E0"),
    ),
    "diva": _person(
        "#D9A074",
        RASPBERRY,
        _shape("M24 66C6 50 20 8 50 8s44 42 26 58z", "#2A2030")
        + _shape("M64 22Q70-2 94 4 90 24 64 22z", "#4DC3B3"),
        _shape("M25 48q2-24 25-24t25 24q-8-14-19-14-16 0-31 14z", "#2A2030")
        + _stroke("M35 50l-3-3M65 50l3-3")
        + f'<circle cx="50" cy="66" r="5" fill="{COCOA}" stroke="#DE3A3F" stroke-width="3"/>'
        + _disc(25, 66, 4, GOLD)
        + _disc(75, 66, 4, GOLD)
        + _stroke("M20 90q10-12 18-4t24 0 18 4", "#FDE6EC", 11),
    ),
    "inspector": _person(
        "#EBCBA8",
        "#7C8794",
        "",
        _shape("M29 35q0-25 21-25t21 25z", "#37323B")
        + _stroke("M20 36h60", "#37323B", 6)
        + _stroke("M35 47h11M54 47h11M43 67h14")
        + _shape("M47 79h6l2 18H45z", "#146B54")
        + _shape("M66 70l25 4-4 24H63z", "#FFFDF8")
        + _stroke("M71 81l13 2M70 89l13 2", MUTED, 2),
    ),
    "courier": _person(
        "#C68B5E",
        "#F58634",
        _shape("M27 38l-12 14 9 1-5 12 12-3zM73 38l12 14-9 1 5 12-12-3z", "#4DC3B3"),
        _shape("M25 42q1-24 25-24t25 24z", "#4AA3E0")
        + _shape("M50 42h42q-4-9-20-8z", "#2F7DB5")
        + _stroke("M42 64q9 6 16-3")
        + _disc(62, 68, 7, "#F792B9")
        + _stroke("M34 79v18M66 82v15", "#FFF3CF", 5),
    ),
    "mayor": _person(
        "#F5C4A5",
        "#B3262E",
        _disc(26, 50, 7, "#B8AA9A") + _disc(74, 50, 7, "#B8AA9A"),
        _shape("M33 32L30 3h40l-3 29z", "#37323B")
        + _stroke("M34 26h32", RASPBERRY, 6)
        + _stroke("M21 33h58", "#37323B", 6)
        + _shape("M36 60h28q-3 12-14 12t-14-12z", "#FFFFFF")
        + _stroke("M29 81q21 16 42 0", GOLD, 5)
        + _disc(50, 91, 6, GOLD),
    ),
    "gull": _stroke("M50 84v12h-8M64 84v12h-8", "#F58634", 4)
    + _shape(
        "M26 34c0-28 38-28 38 0 0 14 14 18 33 16-3 26-20 36-41 36-26 0-32-24-30-52z", "#FFFFFF"
    )
    + _shape("M50 54q16 2 42 2-6 20-24 20-16 0-18-22z", "#AEB8C2")
    + _shape("M29 29L3 35l25 5zM28 41L9 45l20 3z", GOLD)
    + _stroke("M40 29v2", width=6)
    + _stroke("M33 24l15-5", width=4),
}


def portrait(ui: Canvas, box: Box, who: str, mood: Mood = "calm") -> None:
    if who.endswith("robot"):
        robot(ui, box, mood, (1, 0))
        if who == "taped robot":
            ui.svg(Box.around(box.x + box.w * 0.66, box.y + box.h * 0.44, box.w * 0.32), TAPE)
    else:
        ui.svg(box.fitted(), _PORTRAITS[who])


def speech_height(ui: Screen, width: float, text: str, spare: float = 0) -> float:
    side, style = _sizes(ui)
    lines = len(ui.wrap(text, width - side - S - 2 * M - spare, style))
    return max(side, CAPTION.line + lines * style.line + M)


def speech(
    ui: Screen,
    box: Box,
    who: str,
    name: str,
    text: str,
    fill: str,
    mood: Mood = "calm",
    spare: float = 0,
) -> Box:
    """A portrait and a bubble. Gives the `spare` room at the bubble's end, for a picture."""
    side, style = _sizes(ui)
    if who == "gull":
        picture, bubble = box.cut_right(side, S)
        edge, tip = bubble.right - 1, bubble.right + 7
    else:
        picture, bubble = box.cut_left(side, S)
        edge, tip = bubble.x + 1, bubble.x - 7
    portrait(ui, picture.cut_bottom(side)[0], who, mood)
    ui.rect(bubble, fill, RADIUS)
    y = bubble.bottom - side / 2
    ui.polygon([(edge, y - 7), (tip, y + 3), (edge, y + 7)], fill)
    room, words = bubble.inset(M, 0).cut_right(spare)
    lines = ui.wrap(text, words.w, style)
    top = words.cy - (CAPTION.line + len(lines) * style.line) / 2
    ui.text(name, words.x, top + CAPTION.line / 2, CAPTION, MUTED)
    for n, line in enumerate(lines):
        ui.text(line, words.x, top + CAPTION.line + (n + 0.5) * style.line, style)
    ui.add(Control("text", f"{name}: {text}", bubble))
    return room


def _sizes(ui: Screen) -> tuple[float, Style]:
    return (48, SMALL) if ui.narrow or ui.box.h < 560 else (72, BODY)
