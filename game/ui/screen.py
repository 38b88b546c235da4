"""One frame of the screen: a canvas that also lists the controls on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple

from game.ui.canvas import Canvas
from game.ui.control import Control
from game.ui.groups import Group, Turns, attention
from game.ui.input import Input
from game.ui.layout import Box
from game.ui.sprites import Sprites
from game.ui.text import Typeface


class OpenDialog(NamedTuple):
    title: str
    close: Callable[[], object]
    live: bool  # the place's time goes on behind it


@dataclass
class Toolkit:
    """What lasts from frame to frame."""

    sprites: Sprites
    typeface: Typeface
    shows_fields: bool
    input: Input = field(default_factory=Input)
    scrolls: dict[str, tuple[float, float]] = field(default_factory=dict)  # offset, content height
    heights: dict[str, float] = field(default_factory=dict)  # of dialogs' contents, and sections
    groups: dict[str, Group] = field(default_factory=dict)
    turns: Turns = field(default_factory=Turns)
    taken_keys: tuple[str, ...] = ()  # "Space" and "Enter", if they press the focused control
    inputs: int = 0  # how many events have come so far


class Screen(Canvas):
    """Scenes build one of these whenever something changes. Controls are added in focus order."""

    def __init__(self, box: Box, scale: float, toolkit: Toolkit) -> None:
        super().__init__(box, scale, toolkit.sprites, toolkit.typeface)
        self.box, self.toolkit, self.input = box, toolkit, toolkit.input
        self.room = box
        """What the messages leave for the place and its dialogs."""
        self.controls: dict[str, Control] = {}
        self.groups: dict[str, Group] = {}
        self.overlays: list[Callable[[], None]] = []
        """Dialogs, to be built when all that lies under them is done."""
        self.dialog: OpenDialog | None = None
        """The topmost one."""
        self.tip: tuple[Box, str] | None = None
        """A tip for one part of a picture."""
        self.revealer: Callable[[Box], None] | None = None
        self.area = ""
        """The id of the scrolling area that is being built."""
        self.measured: set[str] = set()
        """The scrolling areas on whose heights the layout depends."""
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

    def affords(self, made: int, least: int, most: int) -> bool:
        """Whether a view that has `made` so many sprites in this frame should make another.

        It may make `least`, or one fewer while groups wait; and up to `most` if there is time.
        """
        return self.toolkit.turns.affords(made, least, most)

    def add(self, control: Control) -> Control:
        control.id = name = control.id or control.label
        copies = 1
        while control.id in self.controls:
            copies += 1
            control.id = f"{name} {copies}"
        control.seen, control.area = control.box.overlap(self.visible), self.area
        if self.revealer and control.reveal is None:
            control.reveal = partial(self.revealer, control.box)
        self.controls[control.id] = control
        return control

    def release(self) -> None:
        """Let go of all that may refer to the screen, or it would wait for a collection."""
        self.controls, self.groups, self.overlays = {}, {}, []

    def describe(self, box: Box, label: str, value: str = "") -> None:
        """Say in words what a picture shows."""
        self.add(Control("img", label, box, value=value))

    def group(
        self,
        name: str,
        state: Any,
        build: Callable[[], None],
        *,
        sealed: bool = False,
        patient: bool = False,
    ) -> None:
        """Build a part of the screen again only after input, or if its state is no longer equal.

        This keeps panels that stand still out of the cost of an animation's frames. The state
        must hold the part's box and all that it shows. It can open no dialog. The state of one
        that is `sealed` also holds all that input can change, so input alone never rebuilds it.

        In a frame that is short of time, a group waits for a later one if input elsewhere is the
        only reason to build it. A `patient` one, whose state is a tuple that starts with its box,
        also waits if the rest of that has changed.
        """
        toolkit, place = self.toolkit, (self.scale, self.visible)
        group, may_wait = toolkit.groups.get(name), False
        if group and group.whole and group.place == place and not group.is_stirred(self.input):
            same = group.state == state
            may_wait = same or (patient and group.state[0] == state[0])
            may_wait = may_wait and self.input.last not in group.controls
            fresh = same and (sealed or group.inputs == toolkit.inputs)
            if fresh or (may_wait and toolkit.turns.must_wait(name, group)):
                self.marks += group.marks
                self.controls |= group.controls
                self.groups |= group.inner
                self.groups[name] = group
                return
        marks = len(self.marks)
        self.groups[name] = self._built(state, place, build)
        if group and may_wait and patient and toolkit.turns.must_wait_to_show(name):
            self.marks[marks:] = group.marks

    def _built(self, state: object, place: object, build: Callable[[], None]) -> Group:
        waiting, began = self.toolkit.turns.waiting, perf_counter()
        marks, controls, groups = len(self.marks), len(self.controls), len(self.groups)
        waited, unsettled, self.unsettled = len(waiting), self.unsettled, False
        tip = self.tip
        build()
        own = dict(islice(self.controls.items(), controls, None))
        inner = dict(islice(self.groups.items(), groups, None))
        whole = len(waiting) == waited and not self.unsettled and self.tip is tip
        self.unsettled |= unsettled
        return Group(
            state,
            place,
            self.toolkit.inputs,
            self.marks[marks:],
            own,
            inner,
            attention(self.input, own),
            perf_counter() - began,
            whole,
        )
