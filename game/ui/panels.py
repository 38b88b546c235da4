"""Containers: a scrolling area, and a dialog over the rest of the screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.events import Key
from game.ui.buttons import button
from game.ui.control import Action, Control
from game.ui.labels import heading
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import COCOA, TOFFEE, TOUCH, XL, XS, L, M, S

_GUTTER = 10


@contextmanager
def scrolling(ui: Screen, box: Box, name: str, gap: float = S) -> Iterator[Stack]:
    """A stack that scrolls, by wheel, drag and keys, if what is taken from it does not fit."""
    scrolls = ui.toolkit.scrolls
    offset, content = scrolls.get(name, (0, 0))
    spare = max(0, content - box.h)
    offset = clamp(offset, 0, spare)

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

    thumb = max(32, box.h * box.h / content) if spare > 1 else 0
    if thumb:
        area = ui.add(Control("application", name, box, f"{name} area", key=key))
        area.scroll = lambda _, dy: move(dy)
        area.drag = lambda drag: move(-drag.dy)
    stack = Stack(Box(box.x, box.y - offset, box.w - (_GUTTER if thumb else 0), box.h), gap)
    outer, ui.revealer = ui.revealer, reveal
    with ui.clipped(box):
        yield stack
    ui.revealer = outer
    scrolls[name] = offset, stack.used
    ui.unsettled |= abs(stack.used - content) > 0.5 and max(stack.used, content) > box.h
    if thumb:
        travel = max(1, box.h - thumb)
        handle = Box(box.right - 5, box.y + travel * offset / spare, 5, thumb)
        ui.rect(handle, TOFFEE, 2.5)
        grip = Control(None, f"{name} bar", handle.inset(-6, 0))
        ui.add(grip).drag = lambda drag: move(drag.dy * spare / travel)


def scroll_to(ui: Screen, name: str, offset: float) -> None:
    """Set where a scrolling area stands, before it is built."""
    ui.toolkit.scrolls[name] = offset, ui.toolkit.scrolls.get(name, (0, 0))[1]


def dialog(
    ui: Screen, title: str, close: Action, build: Callable[[Stack], object], width: float = 560
) -> None:
    """A card over everything else, as high as what `build` takes from its stack, which scrolls.

    Escape, the cross, and a click outside all close it. Nothing under it gets input.
    """

    def overlay() -> None:
        ui.controls.clear()
        ui.dismiss, ui.tip = close, None
        ui.add(Control(None, "Outside", ui.box, press=close))
        ui.shade(ui.box, COCOA)
        margin, padding = (S, L) if ui.narrow or ui.box.h < 480 else (XL, XL)
        frame = TOUCH + M + XS + padding
        content = ui.toolkit.heights.get(title, 0)
        room = ui.box.inset(margin)
        card = room.centred(min(width, room.w), min(content + frame, room.h))
        ui.card(card)
        ui.add(Control(None, "Inside", card, press=lambda: None))
        top = Box(card.x + padding, card.y + M, card.w - padding - M, TOUCH)
        cross, name = top.cut_right(TOUCH, S)
        heading(ui, name, title)
        button(ui, cross, "Close", close, "quiet", icon="close")
        body = Box(top.x, top.bottom + XS, card.w - 2 * padding, max(1, card.h - frame))
        with scrolling(ui, body, title) as stack:
            build(stack)
        ui.toolkit.heights[title] = stack.used
        ui.unsettled |= abs(stack.used - content) > 0.5

    ui.overlays.append(overlay)
