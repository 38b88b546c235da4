"""What the game offers every place: the log, messages, long work, storage, sound and travel."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple, TypeVar

from game.host import Host
from game.jobs import Job
from game.links import LONGEST_LINK, Fields, write_link
from game.messages import Message, Messages
from game.storage import Record, Store
from game.things import Things
from game.ui.sound import Sound, samples
from learning.errors import InputError
from learning.notation import LECTURE, NOTATIONS, Notation
from learning.work import Work

T = TypeVar("T")

_WITH_FORMULAS = ("trees", "grid", "practice")  # the places whose links carry the notation
_MOMENT = 0.6  # seconds: longer than a double tap


class Preferences(NamedTuple):
    muted: bool = False
    projector: bool = False
    notation: str = ""  # until one is chosen


class Shell:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.place = ""
        self.destination: str | None = None
        """A link to open before the next frame."""
        self.shown_link = ""
        """What the address bar holds."""
        self.messages = Messages()
        self.jobs: dict[str, list[Job]] = {}
        self.now = 0.0
        """The time of this frame, in seconds."""
        self.presses_from = 0.0
        """Until this time, presses are ignored."""
        self.brief_until = inf
        """By `perf_counter`: work that stops by then leaves this frame the time to draw."""
        self.store = Store(host, self.warn)
        self.things = Things(self.store)
        self.preferences = self.store.read("settings", _preferences) or Preferences()

    @property
    def calm(self) -> bool:
        """Reduced motion: nothing bounces or flies, and views jump rather than glide."""
        return self.host.reduced_motion()

    @property
    def notation(self) -> Notation:
        return NOTATIONS.get(self.preferences.notation, LECTURE)

    @property
    def keeping(self) -> str:
        """A true sentence on how long stars and saved things last here."""
        if self.host.lasting():
            return "Your stars and saved things are kept on this device."
        return (
            "This browser may clear your stars and saved things: Safari does after a week without "
            "a visit. To be safe, export your progress from the Levels, and download your work."
        )

    def tell(self, text: str) -> None:
        """Show a message for a few seconds, or until the player's next action. It is logged."""
        self.messages.show(Message(text, "news"))
        self.host.log(text)

    def complain(self, text: str) -> None:
        """Say why an action failed, until the next one. Raising `InputError` does the same."""
        self.messages.show(Message(text, "problem"))
        self.host.log(f"Problem: {text}")

    def warn(self, text: str, holds: Callable[[], object] | None = None) -> None:
        """Show a problem that outlasts the next action, until dismissed or while it `holds`."""
        self.messages.show(Message(text, "warning", holds))
        self.host.log(f"Problem: {text}")

    def offer_undo(
        self, text: str, undo: Callable[[], object], holds: Callable[[], object] | None = None
    ) -> None:
        """Say what has just gone, with an Undo button. It is withdrawn when `holds` turns false."""
        self.messages.show(Message(text, "offer", holds, undo))
        self.host.log(text)

    def ignore_presses(self) -> None:
        """Call this as a result appears, so that a second tap does not throw it away unseen."""
        self.presses_from = self.now + _MOMENT

    def start(self, label: str, work: Work[T], done: Callable[[T], object]) -> Job:
        """Do long work a slice at a time, while this place is open. `done` gets the result."""
        job = Job(label, work, done)
        self.jobs.setdefault(self.place, []).append(job)
        return job

    def fetch(self, module: str) -> Work[None]:
        """Work that waits for code that the page loads late, such as `openpyxl` for readers."""
        try:
            while not self.host.load(module):
                yield 0
        except OSError as error:
            raise InputError(f"A part of the game could not be downloaded: {error}") from error

    def go(self, place: str, fields: Fields | None = None) -> None:
        self.destination = write_link(place, fields or {})

    def link(self, fields: Fields) -> str:
        """The link to a state of the open place, with the notation if one was chosen."""
        notation = self.preferences.notation
        if notation and self.place in _WITH_FORMULAS and "notation" not in fields:
            fields = {**fields, "notation": notation}
        return write_link(self.place, fields)

    def show_link(self, link: str, push: bool) -> None:
        self.shown_link = link
        self.host.set_link(link, push)

    def new_step(self, fields: Fields) -> None:
        """Call this with the present state before a big change, so that Back returns to it."""
        if len(link := self.link(fields)) <= LONGEST_LINK:
            self.show_link(link, push=False)
            self.show_link(link, push=True)

    def copy(self, text: str, said: str = "Copied.") -> None:
        """Put text on the clipboard, and say so once it is there."""
        refusal = "The browser did not let the game copy that."
        self.host.copy(text, lambda copied: self.tell(said) if copied else self.complain(refusal))

    def copy_link(self, fields: Fields) -> None:
        link = self.link(fields)
        if len(link) > LONGEST_LINK:
            raise InputError("This is too much for a link. Download it and share the file.")
        self.copy(self.host.address(link), "Link copied.")

    def sound(self, sound: Sound) -> None:
        if not self.preferences.muted:
            self.host.play(samples(sound))

    def prefer(self, **changes: Any) -> None:
        self.preferences = self.preferences._replace(**changes)
        stored = self.store.read("settings", _preferences) or self.preferences
        self.store.write("settings", stored._replace(**changes)._asdict())


def _preferences(record: Record) -> Preferences:
    notation = record["notation"] if record.get("notation") in NOTATIONS else ""
    return Preferences(bool(record["muted"]), bool(record["projector"]), notation)
