"""What a host tells the game. Positions are in CSS pixels, from the canvas's top left."""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class Key:
    """A key went down or up.

    `name` is the character typed, in lower case ("a", "?", "+"), or one of: space, enter, escape,
    tab, left, right, up, down, home, end, pageup, pagedown, backspace, delete. `control` is Ctrl
    or Command. While a text field has the focus, only enter and escape are sent. A page moves the
    focus by itself, so it sends `Focus` in place of tab.
    """

    name: str
    down: bool = True
    shift: bool = False
    control: bool = False
    repeat: bool = False


@dataclass(frozen=True)
class Pointer:
    """The mouse or one finger. `leave` says that it left the canvas or was cancelled."""

    phase: Literal["down", "move", "up", "leave"]
    x: float
    y: float
    finger: int = 0
    touch: bool = False


@dataclass(frozen=True)
class Wheel:
    """The wheel turned over (x, y). Positive `dy` scrolls down; a notch is about 100."""

    x: float
    y: float
    dx: float
    dy: float


@dataclass(frozen=True)
class Focus:
    """The keyboard's focus moved to a mirrored widget, or away from them all."""

    id: str | None


@dataclass(frozen=True)
class Activate:
    """A screen reader pressed a mirrored widget."""

    id: str


@dataclass(frozen=True)
class Edit:
    """A text field now holds `text`."""

    id: str
    text: str


@dataclass(frozen=True)
class Paste:
    """Text was pasted outside any text field."""

    text: str


@dataclass(frozen=True)
class File:
    """A file was picked or dropped. A host reads at most `FILE_LIMIT` + 1 bytes of it."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Navigate:
    """The address changed from outside the game: Back, Forward or a typed link."""

    link: str


@dataclass(frozen=True)
class Blur:
    """The window lost the keyboard, so no key counts as held."""


Event: TypeAlias = Key | Pointer | Wheel | Focus | Activate | Edit | Paste | File | Navigate | Blur

FILE_LIMIT = 200_000_000
