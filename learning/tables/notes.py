"""What a reader tells its user: the decisions that it took, and the ones that it cannot take."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

Note: TypeAlias = Callable[[str], None]  # is told what the user should know
Choice: TypeAlias = Literal["keep", "categorical", "task", "header", "dates", "worksheet"]


class Advice(str):
    """A note or an error's message that one of the user's choices would settle.

    The text names no option or button, so that a command or a screen can offer its own.
    """

    choice: Choice
    column: str

    def __new__(cls, text: str, choice: Choice = "header", column: str = "") -> "Advice":
        advice = super().__new__(cls, text)
        advice.choice, advice.column = choice, column
        return advice


def unheard(note: str) -> None:
    """What becomes of notes if nobody listens."""


def listed(texts: Iterable[str], most: int = 20) -> str:
    """The first few of some texts, with commas between."""
    texts = list(texts)
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
