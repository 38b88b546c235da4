"""The campaign's home: the shop as it stands, one chapter's orders, and the ways to all else."""

from collections.abc import Sequence
from functools import partial

from game.events import Key
from game.links import Fields
from game.rules.campaign.puzzles import Chapter, Puzzle, chapters_done, next_order
from game.scenes.levels.atlas import Atlas
from game.shell import Shell
from game.ui.buttons import button, button_face, button_width
from game.ui.control import Control
from game.ui.labels import heading, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import (
    BODY,
    CARD,
    COCOA,
    MINT,
    MUTED,
    RASPBERRY,
    SAND,
    SMALL,
    STRONG,
    TOUCH,
    L,
    S,
)
from game.views.campaign.people import portrait
from game.views.campaign.shop import STAGES, shop
from game.views.levels.stars import star, star_row


class ShopPage:
    title = "The shop"

    def __init__(
        self, shell: Shell, atlas: Atlas, chapters: Sequence[Chapter], link: Fields
    ) -> None:
        self._shell, self._atlas, self._chapters = shell, atlas, chapters
        self._puzzles = [puzzle for chapter in chapters for puzzle in chapter.puzzles]
        numbers = {str(n + 1): n for n in range(len(chapters))}
        self._turned_to = numbers.get(link.get("view", ""))

    @property
    def _upcoming(self) -> Puzzle | None:
        return next_order(self._puzzles, self._atlas.progress.stars)

    @property
    def _done(self) -> int:
        return chapters_done(self._chapters, self._atlas.progress.stars)

    @property
    def _chapter(self) -> int:
        return (
            min(self._done, len(self._chapters) - 1) if self._turned_to is None else self._turned_to
        )

    def moves(self) -> Fields:
        return {} if self._turned_to is None else {"view": str(self._turned_to + 1)}

    def pause(self) -> None:
        return

    def update(self, seconds: float) -> bool:
        return False

    def key(self, key: Key) -> None:
        if key.name == "space" and not key.repeat:
            self._atlas.enter("next")
        elif key.name in ("left", "right"):
            self._turn(1 if key.name == "right" else -1)

    def build(self, ui: Screen, box: Box) -> None:
        if ui.portrait or box.w < 640:
            bar, box = box.cut_bottom(2 * TOUCH + S, S)
            with scrolling(ui, box, "Orders") as stack:
                self._street(ui, stack.take(min(box.w * 0.56, box.h * 0.42)))
                self._orders(ui, stack)
        else:
            side, left = box.cut_right(min(420, box.w * 0.42), L)
            bar, left = left.cut_bottom(TOUCH if left.w > 760 else 2 * TOUCH + S, S)
            self._street(ui, left)
            with scrolling(ui, side, "Orders") as stack:
                self._orders(ui, stack)
        self._bar(ui, bar)

    def _street(self, ui: Screen, box: Box) -> None:
        stars, done = self._atlas.progress.stars, self._done
        won = [stars.get(puzzle.id, 0) for puzzle in self._puzzles]
        customers = [chapter.customer.id for chapter in self._chapters[: done + 1]]
        shop(ui, box, done, sum(map(bool, won)), customers)
        tally = f"{sum(won)} of {3 * len(won)}"
        tag = Box(box.x + S, box.y + S, ui.width(tally, STRONG) + 46, 32)
        ui.rect(tag, CARD, 16)
        star(ui, tag.x + 18, tag.cy, 22, True)
        ui.text(tally, tag.x + 34, tag.cy, STRONG)
        ui.describe(box, f"Your shop: {STAGES[done]}. {tally} stars.")

    def _orders(self, ui: Screen, stack: Stack) -> None:
        number, done = self._chapter, self._done
        chapter = self._chapters[number]
        back, row = stack.take(TOUCH).cut_left(TOUCH)
        forth, row = row.cut_right(TOUCH)
        button(
            ui, back, "Earlier chapter", partial(self._turn, -1), icon="left", enabled=number > 0
        )
        heading(ui, row, f"{number + 1}. {chapter.title}", align="centre")
        more = number + 1 < len(self._chapters)
        button(ui, forth, "Later chapter", partial(self._turn, 1), icon="right", enabled=more)
        stars = self._atlas.progress.stars
        if number == done > 0 and not any(stars.get(puzzle.id) for puzzle in chapter.puzzles):
            paragraph(ui, stack, self._chapters[number - 1].reward, STRONG, MINT)
        story = chapter.reward if number < done else chapter.opening
        paragraph(
            ui, stack, story if number <= done else "Word hasn't got this far yet.", BODY, MUTED
        )
        reach = self._atlas.progress.open_count(self._puzzles)
        for puzzle in chapter.puzzles:
            place = self._puzzles.index(puzzle) + 1
            self._order(ui, stack.take(56), puzzle, place, place <= reach)
        if number == done - 1 == len(self._chapters) - 1:
            button(
                ui, stack.take(TOUCH), "See the ending again", partial(self._atlas.enter, "ending")
            )

    def _order(self, ui: Screen, box: Box, puzzle: Puzzle, number: int, is_open: bool) -> None:
        stars, next_up = self._atlas.progress.stars.get(puzzle.id, 0), puzzle is self._upcoming
        name = f"Order {number}: {puzzle.title}"
        refusal = "Fill one of the two orders before it to open this one."
        press = (
            partial(self._atlas.enter, puzzle.id) if is_open else partial(self._shell.tell, refusal)
        )
        state = f"{stars} of 3 stars" if is_open else "locked"
        control = ui.add(Control("button", f"{name}, {state}", box, name, press=press))
        face, _ = button_face(ui, control, "chosen" if next_up else "plain" if is_open else "quiet")
        if is_open:
            portrait(ui, Box.around(face.x + 30, face.cy, 44), puzzle.customer.id)
            star_row(ui, face.right - 44, face.cy, 20, stars)
        else:
            ui.rect(face, SAND, 12)
            ui.icon("lock", face.x + 30, face.cy, MUTED, 22)
        ink = RASPBERRY if next_up else COCOA if is_open else MUTED
        below = puzzle.idea if stars else puzzle.customer.name
        ui.text(
            f"{number}. {puzzle.title}", face.x + 60, face.cy - 9, STRONG, ink, most=face.w - 142
        )
        ui.text(below, face.x + 60, face.cy + 11, SMALL, MUTED, most=face.w - 142)

    def _bar(self, ui: Screen, box: Box) -> None:
        enter, upcoming = self._atlas.enter, self._upcoming
        today = self._shell.host.today()
        streak = self._atlas.progress.streak(today)
        daily = f"Daily · {streak}" if streak else "Daily"
        ways = [
            (daily, "clock", "daily"),
            ("Challenge", "flag", "challenge"),
            ("Lessons", "tree", "map"),
        ]
        if box.h > TOUCH:
            main, row = box.rows(2, S)
        else:
            wide = sum(button_width(ui, name, icon) + S for name, icon, _ in ways) + TOUCH
            row, main = box.cut_right(wide, S)
        text = f"Next order: {upcoming.title}" if upcoming else "Today's puzzle"
        button(ui, main, text, partial(enter, "next"), "primary", key="Space", id="Go")
        files, row = row.cut_right(TOUCH, S)
        widths = [button_width(ui, name, icon) for name, icon, _ in ways]
        roomy = sum(widths) + 2 * S <= row.w + 1
        for (name, icon, id), place in zip(ways, row.columns(widths, S), strict=True):
            button(ui, place, name, partial(enter, id), icon=icon * roomy, id=id)
        self._atlas.files_button(ui, files)

    def _turn(self, by: int) -> None:
        self._turned_to = min(max(self._chapter + by, 0), len(self._chapters) - 1)
