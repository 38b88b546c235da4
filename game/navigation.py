"""Which place is open: loading it, following links to it, and recovering when it fails."""

from functools import partial
from importlib import import_module

from game.links import LONGEST_LINK, LinkPartError, choice, fields_of, place_of
from game.scenes.places import OPENING, PLACES
from game.scenes.scene import Scene
from game.scenes.stand_in import StandIn
from game.shell import Shell
from learning.errors import InputError
from learning.notation import NOTATIONS


class Navigation:
    """A place keeps its state while others are visited."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scenes: dict[str, Scene] = {}
        self._stand_in: Scene | None = None
        self._returning = False
        self.awaited: str | None = None
        """A link whose place has not arrived yet."""

    @property
    def scene(self) -> Scene:
        return self._stand_in or self._scenes[self._shell.place]

    @property
    def title(self) -> str:
        place = "" if self._shell.place == OPENING else PLACES[self._shell.place].title
        return " · ".join(filter(None, (self.scene.page_title[:60], place, "Sweet Sorter")))

    def open(self, link: str, push: bool, returning: bool = False) -> None:
        shell, name = self._shell, place_of(link) or OPENING
        if name not in PLACES:
            shell.warn(f"This link leads to '{name[:40]}', and there is no such place.")
            link = name = shell.place or OPENING
        if push and link != shell.shown_link:
            shell.host.set_link(link, push=True)
        shell.place, shell.shown_link, self.awaited, self._returning = name, link, link, returning
        self._stand_in = StandIn(PLACES[name].title, "Opening…")

    def arrive(self) -> bool:
        """Open the awaited link if its code is here. True if the wait is over."""
        shell, link = self._shell, self.awaited
        place = PLACES[shell.place]
        assert link is not None
        try:
            if not shell.host.load(place.module):
                return False
        except OSError as error:
            self.awaited = None
            retry = [("Try again", partial(self.open, link, push=False))]
            self._stand_in = StandIn("This place could not be downloaded", str(error), retry)
            return True
        self.awaited = None
        if place.name not in self._scenes:
            self._scenes[place.name] = import_module(place.module).open_scene(shell)
        self._stand_in = None
        self._follow(link)
        return True

    def _follow(self, link: str) -> None:
        """Open as much of a link as can be opened, and say what could not."""
        problems: list[str] = []
        try:
            fields = dict(fields_of(link))
            while True:
                try:
                    opened = self._restore(fields)
                    break
                except LinkPartError as error:
                    if fields.keys().isdisjoint(error.fields):
                        raise
                    problems.append(str(error))
                    fields = {name: fields[name] for name in fields if name not in error.fields}
            if problems and opened:
                problems.append("The rest of the link is open.")
        except InputError as error:
            problems = problems[:1] or [str(error)]
        if problems:
            self._shell.warn(" ".join(problems))

    def _restore(self, fields: dict[str, str]) -> bool:
        """A link with no fields only names the place, unless Back or Forward led to it."""
        if "notation" in fields:
            notation = choice(fields, "notation", "", NOTATIONS)
            if notation != self._shell.preferences.notation:
                self._shell.prefer(notation=notation)
        own = {name: fields[name] for name in fields if name != "notation"}
        if (own or self._returning) and own != self.scene.link():
            self.scene.follow(own)
        return bool(own)

    def show_link(self) -> None:
        """Keep the address bar on the present state, so that a reload loses nothing."""
        if self._stand_in is None:
            link = self._shell.link(self.scene.link())
            link = link if len(link) <= LONGEST_LINK else self._shell.place
            if link != (self._shell.shown_link or OPENING):
                self._shell.show_link(link, push=False)

    def fail(self, reason: str) -> None:
        """Put a message where the open place was. Its state is kept unless the user drops it."""
        name, self.awaited = self._shell.place, None
        text = f"{reason}\nThe other places and your saved work are fine."
        link = name if name in self._scenes else self._shell.shown_link
        retry = partial(self.open, link, push=False)
        actions = [("Try again", retry), ("Start afresh", partial(self._restart, name))]
        self._stand_in = StandIn("Something went wrong here", text, actions)

    def _restart(self, name: str) -> None:
        self._scenes.pop(name, None)
        self._shell.jobs.pop(name, None)
        self.open(name, push=True)
