"""The messages that float over a place, and the rules by which each goes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["news", "problem", "warning", "offer"]

_LASTS: dict[Kind, float] = {"news": 4, "offer": 20}  # seconds; the others wait for the player


@dataclass(eq=False)
class Message:
    text: str
    kind: Kind
    holds: Callable[[], object] | None = None  # whether its cause is still there
    undo: Callable[[], object] | None = None
    since: float | None = None  # when it was first on screen


class Messages:
    """At most three: a warning, an offer to undo, and the answer to the latest action."""

    def __init__(self) -> None:
        self.shown: tuple[Message, ...] = ()

    def show(self, message: Message) -> None:
        answers = ("news", "problem")
        replaced = answers if message.kind in answers else (message.kind,)
        self.shown = (*(old for old in self.shown if old.kind not in replaced), message)

    def dismiss(self, *messages: Message) -> None:
        self.shown = tuple(message for message in self.shown if message not in messages)

    def clear(self) -> None:
        self.shown = ()

    def of(self, *kinds: Kind) -> list[Message]:
        return [message for message in self.shown if message.kind in kinds]

    def undo(self) -> bool:
        """Take up the offer to undo. False if there is none."""
        for offer in self.of("offer"):
            self.dismiss(offer)
            if offer.undo:
                offer.undo()
            return True
        return False

    def expire(self, now: float) -> float | None:
        """Drop those whose time or cause has gone. Gives the time at which the next will go."""
        ends = []
        for message in self.shown:
            if message.since is None:
                message.since = now
            end = message.since + _LASTS[message.kind] if message.kind in _LASTS else None
            if (end is not None and now > end) or (message.holds and not message.holds()):
                self.dismiss(message)
            elif end is not None:
                ends.append(end)
        return min(ends, default=None)
