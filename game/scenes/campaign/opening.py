"""From a link to one of the campaign's pages. Each imports its code when it is first opened."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from game.links import Fields, LinkPartError
from game.rules.campaign.puzzles import Chapter, chapters_done, next_order, stored_proof
from game.rules.levels.progress import Progress
from game.scenes.levels.atlas import Atlas
from game.scenes.levels.loading import Page
from game.shell import Shell

if TYPE_CHECKING:
    from game.rules.campaign.puzzles import Puzzle
    from game.scenes.campaign.puzzle import Setting


class Campaign:
    def __init__(self, shell: Shell, atlas: Atlas, chapters: Sequence[Chapter]) -> None:
        self._shell, self._atlas, self._chapters = shell, atlas, chapters
        self._puzzles = {puzzle.id: puzzle for chapter in chapters for puzzle in chapter.puzzles}
        self.ids = ["shop", "next", "daily", "challenge", "ending", *self._puzzles]

    def address(self, id: str, link: Fields) -> Fields:
        """The fields that name the page which a link leads to, without the player's work."""
        progress = self._atlas.progress
        if id == "next":
            upcoming = next_order([*self._puzzles.values()], progress.stars)
            id = upcoming.id if upcoming else "daily"
        elif id == "ending" and chapters_done(self._chapters, progress.stars) < len(self._chapters):
            id = "shop"
        names = {"daily": ("date",), "challenge": ("rule", "beat")}.get(id, ())
        return {"level": id, **{name: link[name] for name in names if name in link}}

    def keeps(self, id: str) -> bool:
        """Whether the page holds work that should still be there after a visit to the shop."""
        return id in self._puzzles

    def open(self, link: Fields) -> Page:
        shell, atlas, id = self._shell, self._atlas, link["level"]
        if id == "shop":
            from game.scenes.campaign.shop import ShopPage

            return ShopPage(shell, atlas, self._chapters, link)
        if id == "ending":
            from game.scenes.campaign.ending import EndingPage

            return EndingPage(shell, atlas, self._chapters, link)
        if id == "daily":
            from game.scenes.campaign.daily import DailyPage

            return DailyPage(shell, atlas, self._date(link), link)
        if id == "challenge":
            return self._challenge(link)
        return self._puzzle(self._puzzles[id], link)

    def _date(self, link: Fields) -> date:
        try:
            return date.fromisoformat(link["date"]) if "date" in link else self._shell.host.today()
        except ValueError:
            raise LinkPartError("This link's date should look like 2027-01-31.", "date") from None

    def _puzzle(self, puzzle: "Puzzle", link: Fields) -> Page:
        from game.scenes.campaign.puzzle import Setting

        ids = [*self._puzzles]
        number = ids.index(puzzle.id) + 1
        if number == len(ids):
            onward = "Cut the ribbon", "ending"
        elif any(puzzle is chapter.puzzles[-1] for chapter in self._chapters):
            onward = "See the shop", "shop"
        else:
            onward = "Next order", ids[number]

        def record(stars: int) -> None:
            self._atlas.record(Progress({puzzle.id: stars} if stars else {}))

        go_on = partial(self._atlas.enter, onward[1])
        title = f"{number}. {puzzle.title}"
        return self._page(
            puzzle,
            Setting(title, stored_proof(puzzle.id), record, onward[0], go_on, number=number - 1),
            link,
        )

    def _challenge(self, link: Fields) -> Page:
        from game.rules.campaign.challenge import challenge_puzzle, read_challenge
        from game.scenes.campaign.challenge import ChallengePage
        from game.scenes.campaign.page import PuzzlePage
        from game.scenes.campaign.puzzle import Setting

        if "rule" not in link:
            return ChallengePage(self._shell, link)

        def send() -> None:
            assert isinstance(page, PuzzlePage)
            score = len(page.state.attempt.tried)
            self._shell.copy_link({"level": "challenge", "rule": link["rule"], "beat": str(score)})

        rule, beat = read_challenge(link)
        puzzle = challenge_puzzle(rule, beat)
        page = self._page(
            puzzle, Setting(puzzle.title, None, bool, "Copy the link", send, beat), link
        )
        return page

    def _page(self, puzzle: "Puzzle", setting: "Setting", link: Fields) -> Page:
        from game.scenes.campaign.page import PuzzlePage
        from game.scenes.campaign.puzzle import PuzzleState

        state = PuzzleState(self._shell, puzzle, setting)
        state.restore(link)
        return PuzzlePage(state)
