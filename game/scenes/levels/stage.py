"""What a level's page asks of each kind of level."""

from abc import ABC, abstractmethod
from typing import Any

from game.events import Key
from game.rules.levels.goals import Scores
from game.rules.levels.play import Play
from game.rules.levels.shift import Pace
from game.shell import Shell
from game.ui.labels import prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MINT, MUTED


class Stage(ABC):
    """The player works; `start` begins a shift; and when its `pace` is over, there are `scores`."""

    humming = "Here come new ones. I ask what the tree asks, and I trust it completely."
    not_ready = "Pick a card first."
    numbers_hint = "Here are the gains, as the machine sees them. More gain means tidier trays."

    def __init__(self, shell: Shell, play: Play) -> None:
        self.shell, self._play = shell, play
        self.pace: Pace | None = None
        self.numbers = False
        """The last hint has been asked for."""

    @abstractmethod
    def build(self, ui: Screen, box: Box) -> None:
        """The picture, on a card's ground."""

    @abstractmethod
    def tools(self, ui: Screen, stack: Stack) -> None:
        """What to do next in one line, and the controls for it."""

    @abstractmethod
    def start(self) -> None: ...

    def scores(self) -> Scores:
        """Of the shift that is over."""
        return self._play.outcome()

    @abstractmethod
    def reset(self) -> None: ...

    @property
    def action(self) -> str:
        """What the main button says."""
        return "Start the shift"

    @property
    def ready(self) -> bool:
        """A shift can start."""
        return True

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        """The robot is practising, and the shift will follow."""
        return False

    @property
    def crowded(self) -> bool:
        """On a small screen, the work needs the room that the order took."""
        return False

    def watch(self, ui: Screen, box: Box) -> None:
        """What goes beside the picture during a shift, where there is room."""
        return

    def undo(self) -> None:
        return

    def refresh(self) -> None:
        """The play's moves have been replaced."""
        return

    def view(self) -> Any:
        """What is selected, as JSON, for the address bar."""
        return None

    def restore_view(self, view: Any) -> None:
        return

    def start_shift(self) -> None:
        """Go straight to the shift, as a link to a result does."""
        self.start()

    def show_numbers(self) -> None:
        self.numbers = True

    def resume(self) -> None:
        """Back to work, after a shift."""
        self.pace = None

    def verdict(self) -> str:
        """What the robot says of the shift that is over."""
        return ""

    def update(self, seconds: float) -> bool:
        if self.pace and not self.pace.over:
            self.pace.advance(seconds)
            return True
        return False

    def key(self, key: Key) -> None:
        return


def instruct(ui: Screen, stack: Stack, text: str, ready: bool = False) -> None:
    """The line that says what to do next."""
    lines = min(2, len(ui.wrap(text, stack.box.w, CAPTION)))
    prompt(ui, stack.take(lines * CAPTION.line), text, CAPTION, MINT if ready else MUTED)


def digit(key: Key, count: int) -> int | None:
    """Which of so many things a key from 1 to 9 picks, counting from 0."""
    keys = [str(n) for n in range(1, min(count, 9) + 1)]
    return keys.index(key.name) if key.name in keys else None
