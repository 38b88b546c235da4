"""Making the Levels' pages. Each imports its code only when it is first opened."""

from functools import partial
from typing import TYPE_CHECKING, Protocol

from game.events import Key
from game.links import Fields
from game.rules.levels.progress import Progress
from game.shell import Shell
from game.ui.layout import Box
from game.ui.screen import Screen
from learning.errors import InputError
from learning.work import Work

if TYPE_CHECKING:
    from game.rules.levels.level import Level
    from game.scenes.campaign.opening import Campaign
    from game.scenes.levels.atlas import Atlas
    from game.scenes.levels.page import LevelPage
    from game.scenes.levels.rush import RushPage

STATE_FIELDS = ("moves", "view")  # of a link: the player's work, and what is on screen


class Page(Protocol):
    def build(self, ui: Screen, box: Box) -> None: ...
    def key(self, key: Key) -> None: ...
    def update(self, seconds: float) -> bool: ...
    def pause(self) -> None: ...
    def moves(self) -> Fields:
        """Those of the `STATE_FIELDS` that differ from a fresh start."""


def making_maps(shell: Shell) -> "Work[tuple[Atlas, Campaign]]":
    from game.rules.campaign.puzzles import reading_chapters
    from game.rules.levels.catalogue import reading_levels
    from game.scenes.campaign.opening import Campaign
    from game.scenes.levels.atlas import Atlas

    atlas = Atlas(shell, (yield from reading_levels()))
    return atlas, Campaign(shell, atlas, (yield from reading_chapters()))


def making_level(shell: Shell, atlas: "Atlas", level: "Level", link: Fields) -> "Work[LevelPage]":
    from game.rules.levels.kinds import starting, take_up
    from game.scenes.levels.page import LevelPage, Ways

    play, levels = (yield from starting(level)), atlas.levels
    if "moves" in link:
        try:
            take_up(play, link)
        except InputError as error:
            shell.complain(str(error))
            play = yield from starting(level)
    title, onward = level.title, ("map", "Back to the map")
    if level in levels:
        number = levels.index(level) + 1
        title = f"{number}. {title}"
        onward = (levels[number].id, "Next level") if levels[number:] else ("rush", "Rush hour")
    ways = Ways(
        leave=partial(atlas.enter, "map"),
        onward=partial(atlas.enter, onward[0]),
        onward_label=onward[1],
        share=partial(shell.copy_link, without_moves(link)),
        record=lambda stars: atlas.record(Progress({level.id: stars} if stars else {})),
        best=lambda: atlas.progress.stars.get(level.id, 0),
    )
    page = LevelPage(shell, play, title, ways)
    page.restore_view(link)
    return page


def making_rush(shell: Shell, atlas: "Atlas", seed: int, link: Fields) -> "Work[RushPage]":
    yield 0.0
    from game.scenes.levels.rush import RushPage

    return RushPage(shell, atlas, seed, link)


def without_moves(link: Fields) -> Fields:
    return {name: value for name, value in link.items() if name not in STATE_FIELDS}
