"""What the game needs of a platform: the browser, a desktop window, or a test.

A host makes one `game.app.App(host)` and calls `app.frame(seconds)` for each display frame. When
that returns False the screen is still, and the host may sleep until it has an event or a new size.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeAlias

import pygame

from game.events import Event

if TYPE_CHECKING:
    from datetime import date

REGULAR_FONT = "SourceSansPro-Regular.ttf"
BOLD_FONT = "SourceSansPro-Semibold.ttf"
SAMPLE_RATE = 22_050

Role: TypeAlias = Literal[
    "button",
    "link",
    "switch",  # `on` is aria-checked
    "option",  # a button that is one of several; `on` is aria-pressed
    "slider",  # `span` is (low, now, high), and `value` says it in words
    "textbox",  # `value` is the text
    "textarea",
    "application",  # a picture that takes the focus and the arrow keys; `value` reads it as text
    "img",  # a picture that takes no focus; `value` reads it as text
    "heading",
    "text",
]


class Widget(NamedTuple):
    """One thing on screen, as keyboards and screen readers meet it. Lists are in focus order."""

    id: str
    role: Role
    label: str
    box: tuple[int, int, int, int]  # x, y, width, height in CSS pixels
    value: str = ""
    on: bool = False  # for a link: it is the current place
    enabled: bool = True
    span: tuple[float, float, float] | None = None


class Mirror(NamedTuple):
    """The whole screen, as keyboards and screen readers meet it."""

    place: str
    title: str  # of the page or window
    dialog: str  # the title of the one that is open, if any
    widgets: list[Widget]
    focus: str | None  # None is the canvas itself


class Viewport(NamedTuple):
    """The canvas's size in CSS pixels, and the device pixels in each."""

    width: int
    height: int
    density: float


class Host(Protocol):
    """Links are given without their `#`, as in `trees?v=1&table=dice`."""

    fonts: Path
    """The folder that holds `REGULAR_FONT` and `BOLD_FONT`."""

    shows_fields: bool
    """The host lays its own text fields over the canvas, so the game draws only their frames."""

    def viewport(self) -> Viewport:
        """Asked every frame."""

    def surface(self, size: tuple[int, int]) -> pygame.Surface:
        """The opaque surface to draw on, in device pixels. Asked when the viewport changes."""

    def present(self, changed: list[pygame.Rect]) -> None:
        """Show these parts of the surface."""

    def events(self) -> list[Event]:
        """All that has happened since the last call."""

    def mirror(self, shown: Mirror) -> None:
        """Called when it changes."""

    def log(self, line: str) -> None:
        """Add a line to the visible log."""

    def announce(self, text: str) -> None:
        """Tell a screen reader of a result, without adding to the log."""

    def reduced_motion(self) -> bool:
        """The user has asked their system for less motion."""

    def read(self, key: str) -> str | None:
        """What is stored now, other tabs' writes included. Raises OSError if storage is blocked."""

    def write(self, key: str, text: str) -> None:
        """Store text under a key such as `progress`. Raises OSError if it is blocked or full.

        Empty text removes the key. A browser's room is shared by all copies on one origin.
        """

    def lasting(self) -> bool:
        """Whether what is stored stays until the user removes it. A browser may refuse that."""

    def today(self) -> "date":
        """By the user's own clock and time zone."""

    def pick_file(self, endings: tuple[str, ...], several: bool = False) -> None:
        """Ask for a file with an ending such as `.csv`. It arrives as `File`, or as `Files`."""

    def save_file(self, name: str, content: bytes) -> None:
        """Hand the user a file."""

    def link(self) -> str:
        """The link that the game was opened with; empty if there is none."""

    def set_link(self, link: str, push: bool) -> None:
        """Show a link in the address bar, as a new step of the history if `push`.

        This never causes a `Navigate` event.
        """

    def address(self, link: str) -> str:
        """The whole address that opens a link, for sharing."""

    def copy(self, text: str, done: Callable[[bool], object]) -> None:
        """Put text on the clipboard. `done` hears whether that worked, perhaps in a later frame."""

    def load(self, module: str) -> bool:
        """Whether a module and all that it needs can be imported yet. If not, start fetching it.

        The game asks this for a place's module (`game.scenes.trees`), and for `openpyxl` to stand
        for all the file readers. Raises OSError if the fetch failed; the next call tries again.
        """

    def play(self, samples: bytes) -> None:
        """Play mono, signed 16-bit sound at `SAMPLE_RATE`."""

    def lettering(self, text: str, pixels: int, colour: str, bold: bool) -> pygame.Surface | None:
        """A line of text in the platform's fonts, for scripts that ours lacks; None if it can't.

        The surface is transparent, and about 1.26 times `pixels` high with the baseline at 0.98.
        """
