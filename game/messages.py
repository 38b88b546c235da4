"""The messages that float over a place, and the rules by which each goes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["news", "problem", "warning", "offer"]

_NEWS_LASTS = 4  # seconds
_OFFER_LASTS = 15  # at least: it goes at the first action after that


@dataclass(eq=False)
class Message:
    text: str
    kind: Kind
    holds: Callable[[], object] | None = None  # whether its cause is still there
    undo: Callable[[], object] | None = None
    since: float | None = None  # when it was first on screen

    def age(self, now: float) -> float:
        if self.since is None:
            self.since = now
        return now - self.since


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

    def outdated_by_action(self, now: float) -> list[Message]:
        """Those that go if the player acts now."""
        offers = [offer for offer in self.of("offer") if offer.age(now) > _OFFER_LASTS]
        return self.of("news", "problem") + offers

    def expire(self, now: float) -> bool:
        """Drop those whose time or cause has gone. True while one is waiting for its time."""
        for message in self.shown:
            late = message.age(now) > _NEWS_LASTS and message.kind == "news"
            if late or (message.holds and not message.holds()):
                self.dismiss(message)
        return bool(self.of("news"))
