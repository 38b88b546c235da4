"""What the game offers every place: the log, notices, long work, storage, sound and travel."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, TypeVar

from game.host import Host
from game.jobs import Job
from game.links import LONGEST_LINK, Fields, write_link
from game.storage import Record, Store
from game.ui.sound import Sound, samples
from learning.errors import InputError
from learning.work import Work

T = TypeVar("T")


class Notice(NamedTuple):
    text: str
    problem: bool


class Preferences(NamedTuple):
    muted: bool = False
    projector: bool = False


class Shell:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.place = ""
        self.destination: str | None = None
        """A link to open before the next frame."""
        self.notice: Notice | None = None
        self.jobs: dict[str, list[Job]] = {}
        self.brief_until = inf
        """By `perf_counter`: work that stops by then leaves this frame the time to draw."""
        self.handed: dict[str, object] = {}
        """What one place leaves for another, such as a table that is too large for a link."""
        self.store = Store(host, self.complain)
        self.preferences = self.store.read("settings", _preferences) or Preferences()

    @property
    def calm(self) -> bool:
        """Reduced motion: nothing bounces or flies, and views jump rather than glide."""
        return self.host.reduced_motion()

    def go(self, place: str, fields: Fields | None = None) -> None:
        self.destination = write_link(place, fields or {})

    def tell(self, text: str) -> None:
        """Show a notice for a few seconds, and log it."""
        self.notice = Notice(text, problem=False)
        self.host.log(text)

    def complain(self, text: str) -> None:
        """Show a problem until it is dismissed, and log it. Raising `InputError` does the same."""
        self.notice = Notice(text, problem=True)
        self.host.log(f"Problem: {text}")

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

    def copy_link(self, fields: Fields) -> None:
        link = write_link(self.place, fields)
        if len(link) > LONGEST_LINK:
            raise InputError("This is too much for a link. Download it and share the file.")
        self.host.copy(self.host.address(link))
        self.tell("Link copied.")

    def sound(self, sound: Sound) -> None:
        if not self.preferences.muted:
            self.host.play(samples(sound))

    def prefer(self, **changes: bool) -> None:
        self.preferences = self.preferences._replace(**changes)
        stored = self.store.read("settings", _preferences) or self.preferences
        self.store.write("settings", stored._replace(**changes)._asdict())


def _preferences(record: Record) -> Preferences:
    return Preferences(bool(record["muted"]), bool(record["projector"]))
