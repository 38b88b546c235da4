"""Shelves seen from the front, filling up during a shift. A mistake on one can be pressed."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from game.ui.control import Action, Control
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, CARD, COCOA, GOLD, STRONG, TOUCH, S
from game.views.classes import marker
from game.views.levels.specimen import CAPTION_HEIGHT, WOOD, Specimen, specimen

_NAME, _PLANK = 24, 7


class Item(NamedTuple):
    thing: Specimen
    explain: Action | None  # for a mistake


class Shelf(NamedTuple):
    name: str
    mark: int | None
    room: int  # how many items it holds in the end
    items: Sequence[Item]


def shelves(ui: Screen, box: Box, all_shelves: Sequence[Shelf], captions: bool) -> None:
    """One above another, or side by side in a box that is too low for that."""
    if box.h < 110 * len(all_shelves) and box.w > box.h * 2:
        for shelf, column in zip(all_shelves, box.columns(len(all_shelves), S), strict=True):
            _unit(ui, column, [shelf], captions)
    else:
        _unit(ui, box, all_shelves, captions)


def _unit(ui: Screen, box: Box, all_shelves: Sequence[Shelf], captions: bool) -> None:
    for side in (96, 72, 60, 52, 44, 38, 32, 26, 20, 14):
        across, tall = max(1, int(box.w // side)), side + CAPTION_HEIGHT * (captions and side > 30)
        rows = [max(1, ceil(shelf.room / across)) for shelf in all_shelves]
        height = sum(_NAME + count * (tall + _PLANK) + S for count in rows) - S
        if height <= box.h:
            break
    stack = Stack(box.moved(0, max(0, box.h - height) / 2 * (len(all_shelves) > 1)), gap=0)
    for shelf, count in zip(all_shelves, rows, strict=True):
        name, lead = stack.take(_NAME), 22 * (shelf.mark is not None)
        if shelf.mark is not None:
            marker(ui, name.x + 9, name.cy, 18, shelf.mark)
        ui.text(shelf.name, name.x + lead, name.cy, STRONG, COCOA, most=name.w - lead)
        wrong = sum(item.explain is not None for item in shelf.items)
        ui.describe(name, f"Shelf {shelf.name}", f"{len(shelf.items)} shelved, {wrong} wrong")
        for row in range(count):
            plank, room = stack.take(tall + _PLANK).cut_bottom(_PLANK - 1, 1)
            ui.rect(plank, WOOD, 3)
            for n, item in enumerate(shelf.items[row * across : (row + 1) * across]):
                _item(ui, Box(room.x + n * side, room.y, side, tall), item)
        stack.take(S)


def _item(ui: Screen, box: Box, item: Item) -> None:
    if item.explain:
        reach = box.centred(max(box.w, TOUCH), max(box.h, TOUCH))
        control = ui.add(
            Control("button", f"Mistake: {item.thing.about}", reach, press=item.explain)
        )
        lit = ui.input.hover == control.id
        ui.rect(box.inset(1, 0), GOLD if lit else AMBER_TINT, 10, AMBER, 2)
    specimen(ui, box.inset(2), item.thing)
    if item.explain:
        ui.circle(box.right - 8, box.y + 6, 9, AMBER)
        ui.icon("close", box.right - 8, box.y + 6, CARD, 14)
