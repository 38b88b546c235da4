"""What a puzzle's page asks of each kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.events import Key
from game.rules.campaign.attempt import Attempt
from game.rules.campaign.sweets import Sweet
from game.rules.campaign.task import Move
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED


class Board(ABC):
    """The player's controls, and the picture of the robot at work."""

    action = "Teach the robot"
    greeting = "I learn from examples. Show me a few sweets, and I'll work out the rest!"
    direct = False  # the picture is itself the control

    def __init__(self, attempt: Attempt, make: Callable[[Move], None]) -> None:
        self.attempt, self.make = attempt, make
        self.tool = 0
        """Which token or robot the next press is for."""

    @abstractmethod
    def controls(self, ui: Screen, stack: Stack) -> None: ...

    @abstractmethod
    def picture(self, ui: Screen, box: Box, seconds: float) -> None:
        """The last try, so long after it began."""

    @property
    @abstractmethod
    def seconds(self) -> float:
        """How long the last try takes to watch."""

    @abstractmethod
    def height(self, width: float) -> float:
        """Of the picture, where the page is one column."""

    @property
    def culprit(self) -> Sweet | None:
        """What the heckler holds up."""
        return None

    def key(self, key: Key) -> None:
        return


def instruction(ui: Screen, stack: Stack, text: str) -> None:
    paragraph(ui, stack, text, CAPTION, MUTED)
