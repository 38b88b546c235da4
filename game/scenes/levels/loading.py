"""Making the Levels' pages. Code is loaded a little in each frame, or a browser would freeze."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from game.links import Fields
from game.rules.levels.progress import Progress
from game.shell import Shell
from learning.errors import InputError
from learning.work import Work

if TYPE_CHECKING:
    from game.rules.levels.level import Level
    from game.scenes.levels.atlas import Atlas
    from game.scenes.levels.page import LevelPage
    from game.scenes.levels.rush import RushPage

_FOR_THE_MAP = ("datetime", "tomllib", "learning.grids.files", "game.scenes.levels.atlas")
_FOR_A_LEVEL = (
    *("learning.tables.convert", "learning.tables.delimited", "learning.trees.drafts"),
    *("learning.grids.run", "game.rules.levels.sorting", "game.rules.levels.kinds"),
    *("game.views.grid", "game.scenes.levels.workbench", "game.scenes.levels.building"),
)


def making_map(shell: Shell) -> "Work[Atlas]":
    yield from _importing(_FOR_THE_MAP)
    from game.rules.levels.catalogue import reading_levels
    from game.scenes.levels.atlas import Atlas

    return Atlas(shell, (yield from reading_levels()))


def making_level(shell: Shell, atlas: "Atlas", level: "Level", link: Fields) -> "Work[LevelPage]":
    yield from _importing((*_FOR_A_LEVEL, "game.scenes.levels.page"))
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
    return LevelPage(shell, play, title, ways)


def making_rush(shell: Shell, atlas: "Atlas", seed: int) -> "Work[RushPage]":
    yield from _importing(_FOR_A_LEVEL)
    from game.scenes.levels.rush import RushPage

    return RushPage(shell, atlas, seed)


def without_moves(link: Fields) -> Fields:
    return {name: value for name, value in link.items() if name != "moves"}


def _importing(modules: tuple[str, ...]) -> Work[None]:
    for done, module in enumerate(modules):
        import_module(module)
        yield done / len(modules)
