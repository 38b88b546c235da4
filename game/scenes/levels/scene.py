"""Which page of the Levels is open: the map, a level, or Rush hour."""

from collections.abc import Callable
from functools import partial
from time import time_ns
from typing import TYPE_CHECKING, TypeVar

from game import links
from game.events import File, Key
from game.jobs import Job
from game.links import Fields
from game.scenes.levels.loading import (
    STATE_FIELDS,
    making_level,
    making_map,
    making_rush,
    without_moves,
)
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.fields import progress
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TOUCH
from learning.work import Work, finish

if TYPE_CHECKING:
    from game.rules.levels.level import Level
    from game.scenes.levels.atlas import Atlas
    from game.scenes.levels.page import LevelPage
    from game.scenes.levels.rush import RushPage

T = TypeVar("T")

_MAP = {"level": "map"}
_SEEDS = 100_000
_PATIENCE = 0.4  # seconds for which the old page stays, so that no progress bar flashes by
_MOST_BYTES = 1_000_000  # that are read of a file: more than any level or progress can have


class LevelsScene(Scene):
    about = (
        "Each level is a puzzle with one idea. Build a tree from question cards, or set the "
        "robot's rewards, and then let it work a shift. Press any mistake to see why it happened."
        "\nStars are a ladder: each counts once those before it are won. The machine is the real "
        "algorithm, and par is the best that can be done. Hints cost nothing."
    )
    shortcuts = (
        ("Space", "Start the shift, skip it, or go on"),
        ("1 to 9", "Play a card, or order from a supplier"),
        ("↑ ↓", "Choose a tray or a card in the tree"),
        ("← →", "Move a threshold or an estimate"),
        ("Enter", "Go to the next mixed tray"),
        ("Delete", "Prune the chosen card"),
        ("Z", "Undo"),
        ("R", "Try again, or start over"),
        ("H", "The next hint"),
        ("Esc", "Back to the map"),
    )

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.atlas: Atlas | None = None
        self.page: LevelPage | RushPage | None = None
        self._fields: Fields = _MAP
        self._pages: dict[str, LevelPage | RushPage] = {}  # of built-in levels, with their moves
        self._job: Job
        self._start(making_map(shell), self._arrive)
        self._awaited: Fields = _MAP
        self._waited = 0.0

    def link(self) -> Fields:
        if self._job.running:
            return self._awaited
        return {**self._fields, **(self.page.moves() if self.page else {})}

    def follow(self, fields: Fields) -> None:
        if self.atlas is None:
            self._awaited = fields
        elif "file" in fields:
            self._open_own(links.unpack(fields, "file"), "The level in this link", _moves(fields))
        else:
            self._open_known(self.atlas, fields)

    def take_file(self, file: File) -> None:
        from learning.grids.files import decode

        text, name = decode(file.content[:_MOST_BYTES]), file.name[:60]
        if text.lstrip().startswith("{") or name.lower().endswith(".json"):
            self._map().take_progress(text, name)
        else:
            self._open_own(text, name, {})
        self._map().files_open = False

    def key(self, key: Key) -> None:
        if self.atlas and not self._job.running:
            (self.page or self.atlas).key(key)

    def update(self, seconds: float) -> bool:
        if self._job.running:
            self._waited += seconds
            return False
        return self.page.update(seconds) if self.page else False

    def build(self, ui: Screen, box: Box) -> None:
        if self.atlas and not (self._job.running and self._waited > _PATIENCE):
            (self.page or self.atlas).build(ui, box)
        elif self._waited > _PATIENCE:
            cancel = self._job.cancel if self.atlas else partial(self._shell.go, "warehouse")
            progress(ui, box.centred(min(420, box.w), TOUCH), self._job, cancel)

    def _arrive(self, atlas: "Atlas") -> None:
        self.atlas = atlas
        self.follow(self._awaited)

    def _map(self) -> "Atlas":
        """The map at once, for a file that is dropped before it is ready."""
        if self.atlas is None:
            self._job.cancel()
            self.atlas = finish(making_map(self._shell))
        return self.atlas

    def _open_known(self, atlas: "Atlas", fields: Fields) -> None:
        levels = {level.id: level for level in atlas.levels}
        id = links.choice(fields, "level", "map", [*levels, "rush", "map"])
        page, moves = self._pages.get(id), _moves(fields)
        if id == "rush":
            seed = links.whole(fields, "seed", time_ns() // 10**6 % _SEEDS)
            link = {"level": id, "seed": str(seed), **moves}
            self._load(link, making_rush(self._shell, atlas, seed, link))
        elif id == "map" or (page and moves in ({}, page.moves())):
            self._show({"level": id}, page)
        else:
            self._open(levels[id], {"level": id, **moves})

    def _open_own(self, text: str, source: str, moves: Fields) -> None:
        from game.rules.levels.level import read_level

        level = read_level(text, source)
        self._open(level, {"file": links.pack(level.text), **moves})

    def _open(self, level: "Level", fields: Fields) -> None:
        self._load(fields, making_level(self._shell, self._map(), level, fields))

    def _start(self, making: Work[T], show: Callable[[T], None]) -> None:
        """A second job waits for the next frame, which leaves that frame to the first drawing."""

        def made(page: T) -> None:
            self._job = self._shell.start("Setting up", _giving(page), show)

        self._job = self._shell.start("Setting up", making, made)

    def _load(self, fields: Fields, making: "Work[LevelPage | RushPage]") -> None:
        self._job.cancel()
        self._start(making, partial(self._show, without_moves(fields)))
        self._awaited, self._waited = fields, 0

    def _show(self, fields: Fields, page: "LevelPage | RushPage | None") -> None:
        self._job.cancel()
        if self.page:
            self.page.pause()
        if page and fields.keys() == {"level"}:
            self._pages[fields["level"]] = page
        self.page, self._fields = page, fields
        self._map().refresh()


def _giving(page: T) -> Work[T]:
    yield 1.0
    return page


def _moves(fields: Fields) -> Fields:
    return {name: fields[name] for name in STATE_FIELDS if name in fields}
