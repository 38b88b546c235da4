"""What the game asks of a place. Any of these may raise `InputError` to show its message."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from game.events import File, Key
from game.links import Fields
from game.ui.layout import Box
from game.ui.screen import Screen
from learning.errors import InputError


class Scene(ABC):
    about = ""
    """A few sentences for the help."""

    shortcuts: Sequence[tuple[str, str]] = ()
    """For the help: a key, and what it does."""

    @abstractmethod
    def build(self, ui: Screen, box: Box) -> None:
        """Draw the place and add its controls. This runs after input, and after an update."""

    def update(self, seconds: float) -> bool:
        """Let time pass. True if anything moved, which also asks for another frame."""
        return False

    def key(self, key: Key) -> None:
        """A key went down that no control took. Keys that are held are in `ui.input.keys`."""
        return

    def take_file(self, file: File) -> None:
        raise InputError("This place opens no files. The Tree Lab takes tables.")

    def take_text(self, text: str) -> None:
        """Text was pasted."""
        return

    def link(self) -> Fields:
        """The fields that restore this state. The address bar follows them, so keep it cheap."""
        return {}

    def follow(self, fields: Fields) -> None:
        """Restore the state of a link that differs from `link()`. A bad one must change nothing."""
        return
