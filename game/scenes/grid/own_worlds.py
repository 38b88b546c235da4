"""The worlds that the player paints or brings, kept among their things."""

from game.rules.grid.worlds import (
    Problem,
    check_size,
    has_borrowed_name,
    preset,
    preset_of,
    renamed,
)
from game.things import Thing, Things, digest_of
from learning.grids.files import problem_text, read_problem


class OwnWorlds:
    """A world's text is stored without its name, since the thing has that."""

    def __init__(self, things: Things) -> None:
        self._things = things
        self.id = ""  # of the thing that is on screen, if one is
        self.unsaved = False
        self._made = ""  # the id of the thing that the first edit made, if it made one

    @staticmethod
    def is_plain_preset(world: Problem) -> bool:
        name = preset_of(world)
        return name is not None and world == preset(name)

    def read(self, id: str) -> Problem:
        thing, content = self._things.find(id, "world")
        return renamed(check_size(read_problem(content)), thing.name)

    def keep(self, world: Problem, name: str) -> Problem:
        """Store a world that was brought. `name` is for one that has none of its own."""
        if preset_of(world):
            return world
        return renamed(world, self._keep(world, name).name)

    def opened(self, world: Problem) -> Problem:
        """Find out whether this world is one of the things. Changes to it then go to that."""
        self.id, self.unsaved, self._made = "", False, ""
        if not preset_of(world) and (things := self._things.all("world")):
            digest = digest_of(_content(world))
            self.id = next((thing.id for thing in things if thing.digest == digest), "")
        return self.named(world)

    def edited(self, world: Problem) -> Problem:
        """A built-in or shared world becomes the player's own as they change its map."""
        if preset_of(world):
            return world
        self.unsaved = True
        if not self._things.get(self.id):
            known = {thing.id for thing in self._things.all("world")}
            self.id = self._keep(world, "My world").id
            self._made = "" if self.id in known else self.id
        return self.named(world)

    def unmake(self) -> None:
        """The first edit was not meant, so no world of the player's has come of it."""
        if self._made:
            self._things.forget(self._made)
            self.id = self._made = ""

    def named(self, world: Problem) -> Problem:
        """The world under its thing's name."""
        thing = self._things.get(self.id) if self.id else None
        if thing is None or thing.name == world.name or preset_of(world):
            return world
        return renamed(world, thing.name)

    def rename(self, name: str) -> None:
        self._things.rename(self.id, name)

    def save(self, world: Problem) -> None:
        """Store the edits so far. That takes too long to do at each cell of a stroke."""
        if self.unsaved and not preset_of(world):
            self._things.change(self.id, _content(world))
        self.unsaved = False

    def _keep(self, world: Problem, otherwise: str) -> Thing:
        name = otherwise if has_borrowed_name(world) else world.name or otherwise
        return self._things.keep("world", name, _content(world))


def _content(world: Problem) -> str:
    return problem_text(renamed(world, ""))
