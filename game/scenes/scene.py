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

    @property
    def page_title(self) -> str:
        """What is open, such as a table's name. It goes before the place's name in the title."""
        return ""

    @abstractmethod
    def build(self, ui: Screen, box: Box) -> None:
        """Draw the place and add its controls. This runs after input, and after an update."""

    def update(self, seconds: float) -> bool:
        """Let time pass. True if anything moved, which also asks for another frame."""
        return False

    def pause(self) -> None:
        """The player has stopped watching: for another place, another tab, the menu or the help.

        Stop any clock that runs against them, and store what is waiting: the page may be closing.
        """
        return

    def key(self, key: Key) -> None:
        """A key went down that no control took. Keys that are held are in `ui.input.keys`."""
        return

    def take_file(self, file: File) -> None:
        raise InputError("This place opens no files. The Tree Lab takes tables.")

    def take_files(self, files: Sequence[File]) -> None:
        raise InputError(f"That is {len(files)} files. This place opens one at a time.")

    def take_text(self, text: str) -> None:
        """Text was pasted."""
        return

    def link(self) -> Fields:
        """The fields that restore this state. The address bar follows them, so keep it cheap."""
        return {}

    def follow(self, fields: Fields) -> None:
        """Restore the state of a link that differs from `link()`. A bad one must change nothing.

        After a `LinkPartError`, this is called again without the fields that the error names.
        """
        return
