"""Which page of the Levels is open: the campaign's, the lessons' map, a lesson, or Rush hour."""

from functools import partial
from time import time_ns
from typing import TYPE_CHECKING

from game import links
from game.events import File, Key
from game.links import Fields, LinkPartError
from game.scenes.levels.loading import (
    STATE_FIELDS,
    Page,
    making_level,
    making_maps,
    making_rush,
    without_moves,
)
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.fields import progress
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TOUCH
from learning.errors import InputError
from learning.work import Work, finish

if TYPE_CHECKING:
    from game.rules.levels.level import Level
    from game.scenes.campaign.opening import Campaign
    from game.scenes.levels.atlas import Atlas

_HOME = {"level": "shop"}
_SEEDS = 100_000
_PATIENCE = 0.4  # seconds for which the old page stays, so that no progress bar flashes by
_MOST_BYTES = 1_000_000  # that are read of a file: more than any level or progress can have

_CAMPAIGN_HELP = (
    "You cannot program the robot. You can only teach it: with examples, with rewards, or by "
    "driving. It runs the real algorithms, CART and Q-learning, and it takes you literally. When "
    "two rules fit equally well, it picks the one that you didn't mean."
    "\nAny win earns a star, and the best possible win earns three. Tries and hints cost nothing."
)
_CAMPAIGN_KEYS = (
    ("Space or T", "Teach the robot, skip, or go on"),
    ("Tab, arrows", "Move among the sweets or the squares"),
    ("Enter", "Choose the sweet or the square"),
    ("1 2 3", "Choose a robot or a token"),
    ("← ↑ →", "Steer the van"),
    ("Z", "Undo"),
    ("R", "Clear"),
    ("H", "A hint"),
    ("Esc", "Back to the shop"),
)
_LESSON_HELP = (
    "Each lesson is a puzzle with one idea. Build a tree from question cards, or set the "
    "robot's rewards, and then let it work a shift. Press any mistake to see why it happened."
    "\nStars are a ladder: each counts once those before it are won. The machine is the real "
    "algorithm, and par is the best that can be done. Hints cost nothing."
)
_LESSON_KEYS = (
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


class LevelsScene(Scene):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.atlas: Atlas | None = None
        self._campaign: Campaign | None = None
        self.page: Page | None = None  # None: the lessons' map
        self._fields: Fields = _HOME
        self._pages: dict[str, Page] = {}  # of built-in levels, with their moves
        self._job = shell.start("Setting up", making_maps(shell), self._arrive)
        self._awaited: Fields = _HOME
        self._waited = 0.0

    @property
    def page_title(self) -> str:
        return getattr(self.page, "title", "")

    def link(self) -> Fields:
        if self._job.running:
            return self._awaited
        return {**self._fields, **(self.page.moves() if self.page else {})}

    def follow(self, fields: Fields) -> None:
        if self.atlas is None or self._campaign is None:
            self._awaited = fields
        elif "file" in fields:
            self._open_own(links.unpack(fields, "file"), "The level in this link", _moves(fields))
        else:
            self._open_known(self.atlas, self._campaign, fields)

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

    def pause(self) -> None:
        if self.page:
            self.page.pause()

    def build(self, ui: Screen, box: Box) -> None:
        shown = self.page or (self.atlas if self._fields == {"level": "map"} else None)
        if shown and not (self._job.running and self._waited > _PATIENCE):
            shown.build(ui, box)
        elif self._waited > _PATIENCE:
            cancel = self._job.cancel if shown else partial(self._shell.go, "warehouse")
            progress(ui, box.centred(min(420, box.w), TOUCH), self._job, cancel)

    def _arrive(self, maps: "tuple[Atlas, Campaign]") -> None:
        """Follow the link that has waited, or as much of it as can be followed."""
        self.atlas, self._campaign = maps
        fields = self._awaited
        while True:
            try:
                return self.follow(fields)
            except InputError as error:
                self._shell.warn(str(error))
                bad = error.fields if isinstance(error, LinkPartError) else ()
                rest = {name: text for name, text in fields.items() if name not in bad}
                fields = rest if rest != fields else _HOME

    def _map(self) -> "Atlas":
        """The lessons' map at once, for a file that is dropped before it is ready."""
        if self.atlas is None:
            self._job.cancel()
            self._arrive(finish(making_maps(self._shell)))
        assert self.atlas
        return self.atlas

    def _open_known(self, atlas: "Atlas", campaign: "Campaign", fields: Fields) -> None:
        levels = {level.id: level for level in atlas.levels}
        id, moves = fields.get("level", "shop").casefold(), _moves(fields)
        if id not in (*campaign.ids, *levels, "rush", "map"):
            raise LinkPartError(f"There is no level '{id[:40]}'.", "level", *STATE_FIELDS)
        atlas.refresh()
        address = campaign.address(id, fields)
        page = self._pages.get(address["level"])
        if id == "rush":
            seed = links.whole(fields, "seed", time_ns() // 10**6 % _SEEDS)
            link = {"level": id, "seed": str(seed), **moves}
            self._load(link, making_rush(self._shell, atlas, seed, link))
        elif id == "map" or (page and moves in ({}, page.moves())):
            self._show(address, page)
        elif id in levels:
            self._open(levels[id], {**address, **moves})
        else:
            self._show(address, campaign.open({**address, **moves}))

    def _open_own(self, text: str, source: str, moves: Fields) -> None:
        from game.rules.levels.level import read_level

        level = read_level(text, source)
        self._open(level, {"file": links.pack(level.text), **moves})

    def _open(self, level: "Level", fields: Fields) -> None:
        self._load(fields, making_level(self._shell, self._map(), level, fields))

    def _load(self, fields: Fields, making: Work[Page]) -> None:
        self._job.cancel()
        show = partial(self._show, without_moves(fields))
        self._job = self._shell.start("Setting up", making, show)
        self._awaited, self._waited = fields, 0

    def _show(self, fields: Fields, page: Page | None) -> None:
        assert self._campaign
        self._job.cancel()
        self.pause()
        id = fields.get("level", "")
        in_campaign = id in self._campaign.ids
        if page and fields.keys() == {"level"} and (self._campaign.keeps(id) or not in_campaign):
            self._pages[id] = page
        self.page, self._fields = page, fields
        self.about = _CAMPAIGN_HELP if in_campaign else _LESSON_HELP
        self.shortcuts = _CAMPAIGN_KEYS if in_campaign else _LESSON_KEYS


def _moves(fields: Fields) -> Fields:
    return {name: fields[name] for name in STATE_FIELDS if name in fields}
