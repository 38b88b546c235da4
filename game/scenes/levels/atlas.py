"""The map of the lessons, with the player's stars, and the dialog for files."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from game.events import Key
from game.rules.levels.level import Level
from game.rules.levels.progress import Progress, from_record, imported
from game.shell import Shell
from game.ui.buttons import button, button_width
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import dialog, scrolling
from game.ui.screen import Screen
from game.ui.theme import BODY, MUTED, TITLE, TOUCH, M, S
from game.views.levels.road import ACROSS, Row, Stop, least_height, road
from game.views.levels.stars import star

_ABOUT = {
    "Asking": "Sort sweets with good questions.",
    "Generalising": "Be right about sweets you have never seen.",
    "Acting": "Teach the robot with rewards.",
    "Finale": "Put it all together, then keep it running.",
}


class Atlas:
    def __init__(self, shell: Shell, levels: Sequence[Level]) -> None:
        self._shell, self.levels = shell, levels
        self.progress = Progress()
        self.files_open = False
        self.refresh()

    def record(self, new: Progress) -> None:
        """Merge with what is stored now, so that no tab erases another's stars."""
        stored = self._shell.store.read("progress", from_record) or Progress()
        self.progress = stored.merged(self.progress).merged(new)
        if self.progress != stored:
            self._shell.store.write("progress", self.progress.record())

    def refresh(self) -> None:
        """Take in what other tabs have won."""
        self.record(Progress())

    def take_progress(self, text: str, source: str) -> None:
        self.record(imported(text, source))
        self._shell.tell(f"Imported. You have {sum(self.progress.stars.values())} stars.")

    def key(self, key: Key) -> None:
        if key.name == "space" and not key.repeat:
            self.play_next()
        elif key.name == "escape":
            self.enter("shop")

    @property
    def _won(self) -> int:
        return sum(self.progress.stars.get(level.id, 0) for level in self.levels)

    def enter(self, id: str) -> None:
        self._shell.sound("tap")
        self._shell.go("levels", {"level": id})

    def play_next(self) -> None:
        level = self.progress.next_up(self.levels)
        self.enter(level.id if level else "rush")

    def build(self, ui: Screen, box: Box) -> None:
        progress, levels = self.progress, self.levels
        bar, box = box.cut_bottom(TOUCH, S if ui.narrow else M)
        upcoming = progress.next_up(levels)
        text = f"Play: {upcoming.title}" if upcoming else "Play: Rush hour"
        back, bar = bar.cut_left(TOUCH if ui.narrow else button_width(ui, "Shop", "left"), S)
        button(ui, back, "Shop", partial(self.enter, "shop"), icon="left")
        width = bar.w - 132 if ui.narrow else button_width(ui, text, key="Space") + 24
        play, bar = bar.cut_left(width, S)
        button(ui, play, text, self.play_next, "primary", key="Space", id="Go")
        rows = self._rows(progress, upcoming)
        with scrolling(ui, box, "Map") as stack:
            height = max(box.h, least_height(len(rows), box.w <= 770))
            road(ui, stack.take(min(height, 200 * len(rows))), rows)
        files, bar = bar.cut_right(button_width(ui, "Files", "upload") if bar.w > 240 else TOUCH, S)
        won = self._won
        tally = f"{won}/{3 * len(levels)}" if ui.narrow else f"{won} of {3 * len(levels)} stars"
        label(ui, bar, tally, BODY._replace(bold=True) if ui.narrow else TITLE, align="right")
        left = bar.right - ui.width(tally, BODY._replace(bold=True) if ui.narrow else TITLE)
        star(ui, left - 16, bar.cy, 24, True)
        self.files_button(ui, files)

    def files_button(self, ui: Screen, box: Box) -> None:
        button(ui, box, "Files", partial(setattr, self, "files_open", True), icon="upload")
        if self.files_open:
            close = partial(setattr, self, "files_open", False)
            dialog(ui, "Files", close, partial(self._files, ui), 460)

    def _rows(self, progress: Progress, upcoming: Level | None) -> list[Row]:
        reach, stops = progress.open_count(self.levels), []
        for number, level in enumerate(self.levels, 1):
            is_open = number <= reach
            press = partial(self.enter, level.id) if is_open else self._refuse
            stars = progress.stars.get(level.id, 0)
            stop = Stop(number, level.title, stars, is_open, level is upcoming, press)
            stops.append((level.chapter, stop))
        best = f"best {progress.rush}" if progress.rush else "endless"
        rush = Stop(None, "Rush hour", 0, True, upcoming is None, partial(self.enter, "rush"), best)
        rows = []
        for chapter, group in groupby([*stops, (stops[-1][0], rush)], key=lambda pair: pair[0]):
            own = [stop for _, stop in group]
            for first in range(0, len(own), ACROSS):
                rows.append(Row(chapter, _ABOUT.get(chapter, ""), own[first : first + ACROSS]))
        return rows

    def _refuse(self) -> None:
        self._shell.tell("Win a star on one of the two levels before it to open this one.")

    def _files(self, ui: Screen, stack: Stack) -> None:
        host = self._shell.host
        paragraph(ui, stack, f"{self._shell.keeping} A file takes them to another device.")
        export, take = stack.take(TOUCH).columns(2, S)
        button(ui, export, "Export progress", self._export, icon="download")
        button(ui, take, "Import progress", partial(host.pick_file, (".json",)), icon="upload")
        stack.take(0)
        about = (
            "A level is a short text file. Change the example, open it here, and share its link."
        )
        paragraph(ui, stack, about, BODY, MUTED)
        example, own = stack.take(TOUCH).columns(2, S)
        text = self.levels[min(2, len(self.levels) - 1)].text.encode()
        button(
            ui,
            example,
            "Example level",
            partial(host.save_file, "level.toml", text),
            icon="download",
        )
        button(ui, own, "Open a level", partial(host.pick_file, (".toml", ".txt")), icon="upload")

    def _export(self) -> None:
        self.refresh()
        self._shell.host.save_file("sweet-sorter-progress.json", self.progress.exported().encode())
