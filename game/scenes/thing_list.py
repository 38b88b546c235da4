"""The list of the user's things that each place's dialog shows: open, rename or forget one."""

from collections.abc import Callable
from functools import partial

from game.shell import Shell
from game.things import Kind, Thing
from game.ui.buttons import button
from game.ui.fields import field
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH, S

_ICONS: dict[Kind, str] = {"table": "table", "tree": "tree", "world": "flag", "cases": "hint"}


class ThingList:
    """Make one when a dialog opens. `current` is the id of the thing that is on screen."""

    def __init__(
        self, shell: Shell, kinds: tuple[Kind, ...], open: Callable[[Thing], object], current: str
    ) -> None:
        self._shell, self._kinds, self._open, self._current = shell, kinds, open, current
        self._renaming = self._typed = ""

    def build(self, ui: Screen, stack: Stack) -> None:
        things = self._shell.things.all(*self._kinds)
        if not things:
            return
        label(ui, stack.take(28), "Yours, on this device", CAPTION, MUTED)
        across = max(1, int(stack.box.w // 360))
        width = (stack.box.w - S * (across - 1)) / across
        for thing, box in zip(things, stack.flow([width] * len(things), TOUCH), strict=True):
            if thing.id == self._renaming:
                self._name_field(ui, box)
            else:
                self._row(ui, box, thing)

    def _row(self, ui: Screen, box: Box, thing: Thing) -> None:
        cross, box = box.cut_right(TOUCH)
        pencil, box = box.cut_right(TOUCH)
        kept = self._shell.things.is_kept(thing.id)
        name = thing.name if kept else f"{thing.name} (this visit only)"
        icon = _ICONS[thing.kind] if ui.width(name, CAPTION) + 70 < box.w else ""
        current = thing.id == self._current
        button(
            ui, box, name, partial(self._open, thing), "chosen" if current else "plain", icon=icon
        )
        rename, forget = partial(self._ask_name, ui, thing), partial(self._forget, thing)
        button(ui, pencil, f"Rename {thing.name}", rename, "quiet", icon="edit")
        button(ui, cross, f"Forget {thing.name}", forget, "quiet", icon="delete")

    def _name_field(self, ui: Screen, box: Box) -> None:
        tick, box = box.cut_right(TOUCH, S)
        field(ui, box, "New name", self._typed, partial(setattr, self, "_typed"), self._rename)
        button(ui, tick, "Use this name", self._rename, "primary", icon="check")

    def _ask_name(self, ui: Screen, thing: Thing) -> None:
        self._renaming, self._typed = thing.id, thing.name
        ui.input.focus = "New name"

    def _rename(self) -> None:
        self._shell.things.rename(self._renaming, self._typed)
        self._renaming = ""

    def _forget(self, thing: Thing) -> None:
        self._shell.offer_undo(f"Forgot {thing.name}.", self._shell.things.forget(thing.id))
