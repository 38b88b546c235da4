"""A strip of small tickets under a world, one for each walk or trip."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from game.ui.control import Action, Control
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    CAPTION,
    CREAM,
    MINT,
    MINT_TINT,
    MUTED,
    RASPBERRY,
    TINY,
    TOUCH,
    XS,
    S,
)
from game.views.levels.specimen import Specimen, specimen

_WIDTH = 66


class Ticket(NamedTuple):
    label: str
    title: str
    note: str
    good: bool
    press: Action
    chosen: bool = False
    flagged: bool = False
    thing: Specimen | None = None


def cut_strip(box: Box, count: int) -> tuple[Box, Box]:
    """The room for so many tickets at the bottom of a box, and the rest."""
    rows = 2 if count * (_WIDTH + XS) > box.w + XS and box.h > 0.6 * box.w else 1
    return box.cut_bottom(rows * (TOUCH + XS) - XS, S)


def tickets(ui: Screen, strip: Box, count: int, issued: Sequence[Ticket], name: str) -> None:
    across = ceil(count / 2) if strip.h > TOUCH else count
    width = min(96, (strip.w + XS) / across - XS)
    boxes = strip.centred(across * (width + XS) - XS, strip.h).flow([width] * count, TOUCH, XS)
    for number, box in enumerate(boxes[len(issued) :], len(issued) + 1):
        ui.rect(box, CREAM, 10)
        words = f"{name} {number}" if box.w > 50 else str(number)
        ui.text(words, box.cx, box.cy, TINY, MUTED, "centre")
    for ticket, box in zip(issued, boxes, strict=False):
        ui.add(Control("option", ticket.label, box, on=ticket.chosen, press=ticket.press))
        fill, ink = (MINT_TINT, MINT) if ticket.good else (AMBER_TINT, AMBER)
        ui.rect(box, fill, 10, RASPBERRY if ticket.chosen else None, 2)
        if ticket.thing:
            specimen(ui, Box.around(box.cx, box.cy - 8, 26), ticket.thing)
        else:
            ui.text(ticket.title, box.cx, box.cy - 8, CAPTION, ink, "centre", box.w - 2)
        note = RASPBERRY if ticket.flagged else ink
        ui.text(
            ticket.note,
            box.cx,
            box.cy + 11,
            TINY._replace(bold=ticket.flagged),
            note,
            "centre",
            box.w,
        )
