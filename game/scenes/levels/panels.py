"""The parts of a level's page that speak: the robot, and the stars with their conditions."""

from collections.abc import Sequence

from game.rules.levels.goals import Scores, Target, shown
from game.ui.buttons import button, button_width
from game.ui.control import Action, Control
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    BODY,
    CAPTION,
    CARD,
    COCOA,
    MINT,
    MUTED,
    RADIUS,
    SAND,
    SMALL,
    TOUCH,
    XS,
    M,
    S,
)
from game.views.levels.stars import star
from game.views.robot import Mood, robot


def header_ends(ui: Screen, box: Box, leave: Action, share: Action, what: str) -> Box:
    """The way back to the map, and the button for a link. Gives the room between them."""
    back, box = box.cut_left(button_width(ui, "Map", "left") if box.w > 640 else TOUCH, S)
    button(ui, back, "Map", leave, "quiet", icon="left")
    link, box = box.cut_right(TOUCH)
    button(ui, link, f"Copy a link to this {what}", share, "quiet", icon="link")
    return box


def speech(ui: Screen, stack: Stack, text: str, mood: Mood, fill: str = CARD) -> None:
    """The robot, and a bubble as high as its words."""
    small = ui.narrow or ui.box.h < 480
    style, side = (SMALL, 44) if small or len(text) > 150 else (BODY, 56)
    lines = len(ui.wrap(text, stack.box.w - side - S - 2 * M, style))
    picture, bubble = stack.take(max(side, lines * style.line + 2 * S)).cut_left(side, S)
    robot(ui, picture.cut_bottom(side)[0], mood, (1, 0))
    ui.rect(bubble, fill, RADIUS)
    y = bubble.bottom - side / 2
    ui.polygon([(bubble.x - 7, y), (bubble.x + 1, y - 7), (bubble.x + 1, y + 7)], fill)
    words = bubble.inset(M, (bubble.h - lines * style.line) / 2)
    paragraph(ui, Stack(words), text, style)


def conditions(
    ui: Screen, stack: Stack, targets: Sequence[Target], scores: Scores, won: int | None = None
) -> None:
    """Each star's condition, with the score so far; after a shift, with the stars that it `won`."""
    for n, target in enumerate(targets):
        known = target.measure in scores
        score = shown(target.measure, scores[target.measure]) if known else ""
        text, ink, note = target.text, MUTED, f"now {score}" if known else ""
        if won is not None:
            ink, note = MINT if target.met(scores) else AMBER, f"you: {score}"
            text += " (needs the star above)" * (n >= won and target.met(scores))
        lines = ui.wrap(text, stack.box.w - 30 - 58 * bool(note), SMALL)
        row = stack.take(len(lines) * SMALL.line)
        star(ui, row.x + 11, row.y + 9, 22, n < (won or 0))
        for k, line in enumerate(lines):
            ui.text(line, row.x + 30, row.y + (k + 0.5) * SMALL.line, SMALL, COCOA)
        ui.text(note, row.right, row.y + SMALL.line / 2, CAPTION, ink, "right")
        state = "" if won is None else " Won." if n < won else " Not won."
        ui.add(
            Control("text", f"Star {n + 1}: {text}. {note}{state}".strip(), row, f"Star {n + 1}")
        )


def brief_conditions(ui: Screen, box: Box, targets: Sequence[Target], scores: Scores) -> None:
    """The conditions in one line. A tap shows one in full."""
    now = {measure: f"now {shown(measure, score)}" for measure, score in scores.items()}
    hardest = {target.measure: target for target in targets if target.measure in now}
    briefs = [
        f"{t.brief} · {now[t.measure]}" if hardest.get(t.measure) is t else t.brief for t in targets
    ]
    if sum(ui.width(brief, SMALL) + 34 for brief in briefs) > box.w:
        briefs = [target.brief for target in targets]
    widths = [ui.width(brief, SMALL) + 31 for brief in briefs]
    for n, (target, cell) in enumerate(zip(targets, box.columns(widths, XS), strict=True)):
        text = f"{target.text} ({now[target.measure]})" if target.measure in now else target.text
        ui.rect(cell, SAND, cell.h / 2)
        x = cell.cx - min(widths[n], cell.w) / 2
        star(ui, x + 13, cell.cy, 16, False)
        ui.text(briefs[n], x + 24, cell.cy, SMALL, COCOA, most=cell.w - 24)
        ui.add(
            Control("text", f"Star {n + 1}: {text}", cell.inset(0, -S), f"Star {n + 1}", tip=text)
        )
