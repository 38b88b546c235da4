"""Which page of the Levels is open, and the progress that they share."""

from functools import partial
from importlib import import_module
from time import time_ns
from typing import TYPE_CHECKING

from game import links
from game.events import File, Key
from game.jobs import Job
from game.links import Fields
from game.rules.levels.catalogue import built_in_levels
from game.rules.levels.level import Level, read_level
from game.rules.levels.progress import MOST_CHARACTERS, Progress, from_record, imported
from game.scenes.levels.atlas import RUSH, Atlas
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.fields import progress
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TOUCH
from learning.grids.files import decode
from learning.work import Work

if TYPE_CHECKING:
    from game.scenes.levels.page import LevelPage
    from game.scenes.levels.rush import RushPage

_MAP = {"level": "map"}
_SEEDS = 100_000
# Loaded a few in each frame, since all of them at once would freeze a browser.
_HEAVY = (
    *("learning.tables.convert", "learning.tables.delimited", "learning.trees.growing"),
    *("learning.trees.drafts", "learning.grids.run", "game.rules.levels.kinds"),
    *("game.views.grid", "game.views.tree.view", "game.scenes.levels.workbench"),
)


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
        self._shell, self._levels = shell, built_in_levels()
        self.progress = Progress()
        self._atlas = Atlas(shell, self._levels, lambda: self.progress)
        self.page: LevelPage | RushPage | None = None
        self._pages: dict[str, LevelPage] = {}
        self._fields: Fields = _MAP
        self._opening: tuple[Job, Fields] | None = None
        self._keep(Progress())

    def link(self) -> Fields:
        return self._opening[1] if self._opening and self._opening[0].running else self._fields

    def follow(self, fields: Fields) -> None:
        if "file" in fields:
            self._open(read_level(links.unpack(fields, "file"), "The level in this link"))
            return
        ids = {level.id: level for level in self._levels}
        id = links.choice(fields, "level", "map", [*ids, RUSH, "map"])
        if id == RUSH:
            seed = links.whole(fields, "seed", time_ns() // 10**6 % _SEEDS)
            self._load({"level": RUSH, "seed": str(seed)}, self._making_rush(seed))
        elif id == "map":
            self._show(None, _MAP)
        else:
            self._open(ids[id])

    def take_file(self, file: File) -> None:
        text, name = decode(file.content[: 4 * MOST_CHARACTERS + 8]), file.name[:60]
        if text.lstrip().startswith("{") or name.lower().endswith(".json"):
            self._keep(imported(text, name))
            self._shell.tell(f"Imported. You have {sum(self.progress.stars.values())} stars.")
        else:
            self._open(read_level(text, name))
        self._atlas.files_open = False

    def key(self, key: Key) -> None:
        if self._busy:
            return
        if self.page:
            self.page.key(key)
        elif key.name == "space" and not key.repeat:
            self._atlas.play_next()

    def update(self, seconds: float) -> bool:
        return self.page.update(seconds) if self.page and not self._busy else False

    def build(self, ui: Screen, box: Box) -> None:
        if self._opening and self._busy:
            progress(ui, box.centred(min(420, box.w), TOUCH), self._opening[0])
        else:
            (self.page or self._atlas).build(ui, box)

    @property
    def _busy(self) -> bool:
        return self._opening is not None and self._opening[0].running

    def _keep(self, new: Progress) -> None:
        """Merge with what is stored now, so that no tab erases another's stars."""
        stored = self._shell.store.read("progress", from_record) or Progress()
        self.progress = self.progress.merged(stored).merged(new)
        if self.progress != stored:
            self._shell.store.write("progress", self.progress.record())

    def _open(self, level: Level) -> None:
        built_in = level in self._levels
        fields = {"level": level.id} if built_in else {"file": links.pack(level.text)}
        if level.id in self._pages:
            self._show(self._pages[level.id], fields)
        else:
            self._load(fields, self._making_page(level, fields))

    def _load(self, fields: Fields, making: "Work[LevelPage | RushPage]") -> None:
        self._cancel()
        job = self._shell.start("Setting up", making, lambda page: self._show(page, fields))
        self._opening = job, fields

    def _show(self, page: "LevelPage | RushPage | None", fields: Fields) -> None:
        self._cancel()
        if pause := getattr(self.page, "pause", None):
            pause()
        self.page, self._fields = page, fields
        self._keep(Progress())

    def _cancel(self) -> None:
        if self._opening:
            self._opening[0].cancel()

    def _making_page(self, level: Level, fields: Fields) -> "Work[LevelPage]":
        yield from _importing()
        from game.rules.levels.kinds import starting
        from game.scenes.levels.page import LevelPage, Ways

        yield 0.0
        play, levels = (yield from starting(level)), self._levels
        title, onward = level.title, ("map", "Back to the map")
        if level in levels:
            number = levels.index(level) + 1
            title = f"{number}. {title}"
            onward = (levels[number].id, "Next level") if levels[number:] else (RUSH, "Rush hour")
        ways = Ways(
            leave=partial(self._atlas.enter, "map"),
            onward=partial(self._atlas.enter, onward[0]),
            onward_label=onward[1],
            share=partial(self._shell.copy_link, fields),
            record=lambda stars: self._keep(Progress({level.id: stars} if stars else {})),
            best=lambda: self.progress.stars.get(level.id, 0),
        )
        page = LevelPage(self._shell, play, title, ways)
        if level in levels:
            self._pages[level.id] = page
        return page

    def _making_rush(self, seed: int) -> "Work[RushPage]":
        yield from _importing()
        from game.scenes.levels.rush import RushPage

        return RushPage(
            self._shell,
            seed,
            leave=partial(self._atlas.enter, "map"),
            fresh=partial(self._atlas.enter, RUSH),
            record=lambda score: self._keep(Progress(rush=score)),
            best=lambda: self.progress.rush,
        )


def _importing() -> Work[None]:
    for done, module in enumerate(_HEAVY):
        import_module(module)
        yield done / len(_HEAVY)
