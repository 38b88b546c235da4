"""One frame of the screen: a canvas that also lists the controls on it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.input import Input
from game.ui.layout import Box
from game.ui.painter import Mark
from game.ui.sprites import Sprites
from game.ui.text import Typeface


class _Group(NamedTuple):
    state: object
    marks: list[Mark]
    controls: list[Control]


@dataclass
class Toolkit:
    """What lasts from frame to frame."""

    sprites: Sprites
    typeface: Typeface
    shows_fields: bool
    input: Input = field(default_factory=Input)
    scrolls: dict[str, tuple[float, float]] = field(default_factory=dict)  # offset, content height
    heights: dict[str, float] = field(default_factory=dict)  # of the open dialogs' contents
    groups: dict[Hashable, _Group] = field(default_factory=dict)
    inputs: int = 0  # how many events have come so far


class Screen(Canvas):
    """Scenes build one of these whenever something changes. Controls are added in focus order."""

    def __init__(self, box: Box, scale: float, toolkit: Toolkit) -> None:
        super().__init__(box, scale, toolkit.sprites, toolkit.typeface)
        self.box, self.toolkit, self.input = box, toolkit, toolkit.input
        self.controls: dict[str, Control] = {}
        self.groups: dict[Hashable, _Group] = {}
        self.overlays: list[Callable[[], None]] = []
        """Dialogs, to be built when all that lies under them is done."""
        self.dismiss: Callable[[], object] | None = None
        """Closes the topmost dialog, if there is one."""
        self.tip: tuple[Box, str] | None = None
        """A tip for one part of a picture."""
        self.revealer: Callable[[Box], None] | None = None
        self.unsettled = False
        """Something was measured in this frame that changes its layout, so it is built again."""

    @property
    def portrait(self) -> bool:
        """Panels should stack, rather than sit side by side."""
        return self.box.w < self.box.h * 1.05

    @property
    def narrow(self) -> bool:
        """As narrow as a phone."""
        return self.box.w < 640

    def add(self, control: Control) -> Control:
        name = control.id or control.label
        control.id, copies = name, 1
        while control.id in self.controls:
            copies += 1
            control.id = f"{name} {copies}"
        control.seen = control.box.overlap(self.visible)
        if (revealer := self.revealer) and control.reveal is None:
            control.reveal = lambda: revealer(control.box)
        self.controls[control.id] = control
        return control

    def describe(self, box: Box, label: str, value: str = "") -> None:
        """Say in words what a picture shows."""
        self.add(Control("img", label, box, value=value))

    def group(self, name: str, state: object, build: Callable[[], None]) -> None:
        """Build a part of the screen again only after input, or if its state is no longer equal.

        This keeps panels that stand still out of the cost of an animation's frames. The state
        must hold the part's box and all that it shows. It can open no dialog.
        """
        state = (state, self.toolkit.inputs, self.scale, self.visible)
        group = self.toolkit.groups.get(name)
        if group and group.state == state:
            self.marks += group.marks
            self.controls.update((control.id, control) for control in group.controls)
        else:
            marks, controls = len(self.marks), len(self.controls)
            build()
            group = _Group(state, self.marks[marks:], list(self.controls.values())[controls:])
        self.groups[name] = group
