"""What a host tells the game. Positions are in CSS pixels, from the canvas's top left."""

from typing import Literal, NamedTuple, TypeAlias


class Key(NamedTuple):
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


class Pointer(NamedTuple):
    """The mouse or one finger. `leave` says that it left the canvas or was cancelled."""

    phase: Literal["down", "move", "up", "leave"]
    x: float
    y: float
    finger: int = 0
    touch: bool = False


class Wheel(NamedTuple):
    """The wheel turned over (x, y). Positive `dy` scrolls down; a notch is about 100."""

    x: float
    y: float
    dx: float
    dy: float


class Focus(NamedTuple):
    """The keyboard's focus moved to a mirrored widget, or away from them all."""

    id: str | None


class Activate(NamedTuple):
    """A screen reader pressed a mirrored widget."""

    id: str


class Edit(NamedTuple):
    """A text field now holds `text`."""

    id: str
    text: str


class Paste(NamedTuple):
    """Text was pasted outside any text field."""

    text: str


class File(NamedTuple):
    """A file was picked or dropped. A host reads at most `FILE_LIMIT` + 1 bytes of it."""

    name: str
    content: bytes


class Files(NamedTuple):
    """Two or more were picked or dropped at once. Together they are within `FILE_LIMIT`."""

    files: list[File]


class Navigate(NamedTuple):
    """The address changed from outside the game: Back, Forward or a typed link."""

    link: str
    returning: bool = False  # by Back or Forward, so a link with no fields is a state too


class Blur(NamedTuple):
    """The window lost the keyboard, so no key counts as held."""


class Hidden(NamedTuple):
    """The page went out of sight, or is about to close. This may be the last frame."""


Event: TypeAlias = (
    Key
    | Pointer
    | Wheel
    | Focus
    | Activate
    | Edit
    | Paste
    | File
    | Files
    | Navigate
    | Blur
    | Hidden
)

FILE_LIMIT = 200_000_000
