"""Containers: a scrolling area, and a dialog over the rest of the screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.events import Key
from game.ui.buttons import button
from game.ui.control import Action, Control
from game.ui.labels import heading
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.screen import OpenDialog, Screen
from game.ui.theme import COCOA, TOFFEE, TOUCH, XL, XS, L, M, S

_GUTTER = 10


@contextmanager
def scrolling(
    ui: Screen, box: Box, name: str, gap: float = S, padded: bool = False
) -> Iterator[Stack]:
    """A stack that scrolls, by wheel, drag and keys, if what is taken from it does not fit.

    If the box is `padded`, the bar stands beside it, and never makes the content narrower.
    """
    scrolls = ui.toolkit.scrolls
    offset, before = scrolls.get(name, (0, 0))
    offset = clamp(offset, 0, max(0, before - box.h))
    spare = 0.0

    def move(by: float) -> None:
        now, content = scrolls.get(name, (0, 0))
        scrolls[name] = clamp(now + by, 0, spare), content

    def key(key: Key) -> bool:
        moves = {"up": -TOUCH, "down": TOUCH, "pageup": -box.h * 0.9, "pagedown": box.h * 0.9}
        moves |= {"home": -spare, "end": spare}
        move(moves.get(key.name, 0))
        return key.name in moves

    def reveal(inner: Box) -> None:
        moved = scrolls.get(name, (0, 0))[0] - offset
        above, below = inner.y - moved - box.y - XS, inner.bottom - moved - box.bottom + XS
        move(above if above < 0 else max(0, min(above, below)))

    area = ui.add(Control("application", name, box, f"{name} area", key=key))
    area.scroll = lambda _, dy: move(dy)
    area.drag = lambda drag: move(-drag.dy)
    had_bar = before > box.h + 1
    gutter = _GUTTER if had_bar and not padded else 0
    stack = Stack(Box(box.x, box.y - offset, box.w - gutter, box.h), gap)
    outer = ui.revealer, ui.area
    ui.revealer, ui.area = reveal, area.id
    with ui.clipped(box):
        yield stack
    ui.revealer, ui.area = outer
    content = stack.used
    scrolls[name], spare = (offset, content), max(0, content - box.h)
    ui.unsettled |= offset > spare + 0.5 or (had_bar != (spare > 1) and not padded)
    if name in ui.measured:
        ui.unsettled |= abs(content - before) > 0.5 and max(content, before) > box.h
    if spare <= 1:
        del ui.controls[area.id]
        return
    thumb = max(32, box.h * box.h / content)
    travel = max(1, box.h - thumb)
    handle = Box(box.right + (4 if padded else -5), box.y + travel * offset / spare, 5, thumb)
    ui.rect(handle, TOFFEE, 2.5)
    grip = Control(None, f"{name} bar", handle.inset(-6, 0), takes_swipes=True)
    ui.add(grip).drag = lambda drag: move(drag.dy * spare / travel)


def content_height(ui: Screen, name: str) -> float:
    """That of a scrolling area that is yet to be built. The frame is built again if it is wrong."""
    ui.measured.add(name)
    return ui.toolkit.scrolls.get(name, (0, 0))[1]


def section(ui: Screen, stack: Stack, name: str, build: Action) -> None:
    """A group that only input changes, and that takes its height from a stack."""
    heights, top = ui.toolkit.heights, stack.y

    def measure() -> None:
        build()
        heights[name] = stack.y - top

    ui.group(name, (stack.box.x, top, stack.box.w), measure)
    stack.y = top + heights[name]


def scroll_to(ui: Screen, name: str, offset: float) -> None:
    """Set where a scrolling area stands, before it is built."""
    ui.toolkit.scrolls[name] = offset, ui.toolkit.scrolls.get(name, (0, 0))[1]


def dialog(
    ui: Screen,
    title: str,
    close: Action,
    build: Callable[[Stack], object],
    width: float = 560,
    live: bool = False,
) -> None:
    """A card over everything else, as high as what `build` takes from its stack, which scrolls.

    Escape, the cross, and a click outside all close it. Nothing under it gets input, and the
    place's time stands still, unless the dialog is `live`: it shows something that moves.
    """

    def overlay() -> None:
        ui.controls.clear()
        ui.dialog, ui.tip = OpenDialog(title, close, live), None
        ui.add(Control(None, "Outside", ui.box, press=close))
        ui.shade(ui.box, COCOA)
        margin, padding = (S, L) if ui.narrow or ui.box.h < 480 else (XL, XL)
        frame = TOUCH + M + XS + padding
        content = ui.toolkit.heights.get(title, 0)
        room = ui.room.inset(margin)
        card = room.centred(min(width, room.w), min(content + frame, room.h))
        ui.card(card)
        ui.add(Control(None, "Inside", card, press=lambda: None))
        top = Box(card.x + padding, card.y + M, card.w - padding - M, TOUCH)
        cross, name = top.cut_right(TOUCH, S)
        heading(ui, name, title)
        button(ui, cross, "Close", close, "quiet", icon="close")
        body = Box(top.x, top.bottom + XS, card.w - 2 * padding, max(1, card.h - frame))
        with scrolling(ui, body, title, padded=True) as stack:
            build(stack)
        ui.toolkit.heights[title] = stack.used
        ui.unsettled |= abs(stack.used - content) > 0.5

    ui.overlays.append(overlay)
