"""The places of the game. Each is a module that has `open_scene(shell) -> Scene`."""

from typing import NamedTuple


class Place(NamedTuple):
    name: str  # as in its link
    title: str
    showcase: bool = False

    @property
    def module(self) -> str:
        return f"game.scenes.{self.name}"


PLACES = {
    place.name: place
    for place in (
        Place("warehouse", "Warehouse"),
        Place("levels", "Levels"),
        Place("practice", "Practice"),
        Place("trees", "Tree Lab"),
        Place("grid", "Grid Lab"),
        Place("drive", "Learning to fly", showcase=True),
        Place("chess", "Chess endgame", showcase=True),
        Place("consult", "Expert system", showcase=True),
    )
}

OPENING = "warehouse"
