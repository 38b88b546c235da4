"""Which place is open: loading it, following links to it, and recovering when it fails."""

from functools import partial
from importlib import import_module

from game.links import LONGEST_LINK, fields_of, place_of, write_link
from game.scenes.places import OPENING, PLACES
from game.scenes.scene import Scene
from game.scenes.stand_in import StandIn
from game.shell import Shell
from learning.errors import InputError


class Navigation:
    """A place keeps its state while others are visited."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scenes: dict[str, Scene] = {}
        self._stand_in: Scene | None = None
        self._shown = ""
        self.awaited: str | None = None
        """A link whose place has not arrived yet."""

    @property
    def scene(self) -> Scene:
        return self._stand_in or self._scenes[self._shell.place]

    def open(self, link: str, push: bool) -> None:
        shell, name = self._shell, place_of(link) or OPENING
        if name not in PLACES:
            shell.complain(f"This link leads to '{name[:40]}', and there is no such place.")
            link = name = shell.place or OPENING
        if push and link != self._shown:
            shell.host.set_link(link, push=True)
        shell.place, self.awaited, self._shown = name, link, link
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
        try:
            if (fields := fields_of(link)) and fields != self.scene.link():
                self.scene.follow(fields)
        except InputError as error:
            shell.complain(str(error))
        return True

    def show_link(self) -> None:
        """Keep the address bar on the present state, so that a reload loses nothing."""
        if self._stand_in is None:
            link = write_link(self._shell.place, self.scene.link())
            link = link if len(link) <= LONGEST_LINK else self._shell.place
            if link != (self._shown or OPENING):
                self._shell.host.set_link(link, push=False)
                self._shown = link

    def fail(self, reason: str) -> None:
        """Put a message where the open place was. Its state is kept unless the user drops it."""
        name, self.awaited = self._shell.place, None
        text = f"{reason}\nThe other places and your saved work are fine."
        retry = partial(self.open, name if name in self._scenes else self._shown, push=False)
        actions = [("Try again", retry), ("Start afresh", partial(self._restart, name))]
        self._stand_in = StandIn("Something went wrong here", text, actions)

    def _restart(self, name: str) -> None:
        self._scenes.pop(name, None)
        self._shell.jobs.pop(name, None)
        self.open(name, push=True)
