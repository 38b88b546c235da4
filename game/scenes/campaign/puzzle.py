"""One puzzle's state: the player's work, the try that is being watched, and its link."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

from game.jobs import Job
from game.links import Fields, LinkPartError
from game.rules.campaign.attempt import Attempt, read_play
from game.rules.campaign.banter import heckle
from game.rules.campaign.dispatch import Dispatch
from game.rules.campaign.driving import Driving
from game.rules.campaign.floor import Floor
from game.rules.campaign.puzzles import Puzzle
from game.rules.campaign.solver import Proof, write_play
from game.rules.campaign.sorting import Sorting
from game.rules.campaign.task import Move, Outcome, Play, Refusal
from game.rules.campaign.tasks import make_task
from game.rules.campaign.voting import Voting
from game.scenes.campaign.board import Board
from game.scenes.campaign.driving import DrivingBoard
from game.scenes.campaign.floor import DispatchBoard, FloorBoard
from game.scenes.campaign.sorting import SortingBoard, VotingBoard
from game.shell import Shell
from game.views.levels.stars import SHOWER_SECONDS


class Setting(NamedTuple):
    """What surrounds a puzzle: its place in the campaign, or the challenge that it is."""

    title: str
    proof: Proof | None
    record: Callable[[int], object]  # takes the stars of a win
    onward_label: str
    onward: Callable[[], object]
    beat: int = 0  # a friend's score
    number: int = 0  # in the campaign, from 0


class PuzzleState:
    def __init__(self, shell: Shell, puzzle: Puzzle, setting: Setting) -> None:
        self.shell, self.puzzle, self.setting = shell, puzzle, setting
        self.task = make_task(puzzle.rules)
        self.attempt = Attempt(self.task)
        self.board = _board(self.attempt, self.make)
        self.board.greeting = puzzle.rules.get("greeting", self.board.greeting)
        self.hints = 0
        self.watched = inf  # seconds since the last try began
        self.shows = 0  # how many tries have been watched
        self.celebrating = False
        self.claim = self.heckle = ""
        self._job: Job | None = None

    @property
    def running(self) -> bool:
        return self.watched < self.board.seconds

    @property
    def stars(self) -> int:
        outcome, proof = self.attempt.outcome, self.setting.proof
        won = outcome and outcome.won and proof
        return (
            proof.stars(len(self.attempt.tried), outcome.size) if outcome and proof and won else 0
        )

    def make(self, move: Move) -> None:
        try:
            self.attempt.make(move)
        except Refusal as refusal:
            self.shell.sound("wrong")
            self.shell.tell(str(refusal))
        else:
            self.shell.sound("tap")
            self.resume()

    def undo(self) -> None:
        self.attempt.undo()
        self.resume()

    def clear(self) -> None:
        self.attempt.change(())
        self.resume()

    def resume(self) -> None:
        """Back to work. A win that was still being watched counts all the same."""
        if self.running:
            self.skip()
        self.celebrating = False

    def go(self) -> None:
        """The main button: go on, skip the show, or put the play to the test."""
        play = self.attempt.play
        if self.celebrating:
            self.setting.onward()
        elif self.running:
            self.skip()
        elif lack := self.task.lacking(play):
            self.shell.tell(lack)
        elif not (self._job and self._job.running):
            self._job = self.shell.start(
                "Learning", self.task.judging(play), partial(self._show, play)
            )

    def skip(self) -> None:
        self.update(self.board.seconds - self.watched + 1e-6)

    def update(self, seconds: float) -> bool:
        if self.watched >= self.board.seconds + SHOWER_SECONDS * self.celebrating:
            return False
        was_running = self.running
        self.watched += seconds
        if was_running and not self.running:
            self._conclude()
        return True

    def moves(self) -> Fields:
        attempt = self.attempt
        fields = {"moves": write_play(attempt.play)} if attempt.play else {}
        won = self.celebrating or (self.running and bool(attempt.outcome and attempt.outcome.won))
        numbers = attempt.tries, self.hints, self.board.tool, int(won)
        if any(numbers):
            fields["view"] = "-".join([*map(str, numbers), write_play(attempt.tried)])
        return fields

    def restore(self, link: Fields) -> None:
        """A link shows a win again, but only playing earns its stars."""
        attempt = self.attempt
        attempt.play = read_play(self.task, link.get("moves", ""), "moves")
        *numbers, text = link.get("view", "0-0-0-0-").split("-")
        if len(numbers) != 4 or not all(n.isdecimal() and len(n) < 7 for n in numbers):
            raise LinkPartError("This link's last try is damaged.", "view")
        tries, hints, self.board.tool, won = map(int, numbers)
        self.hints, tried = min(hints, len(self.puzzle.hints)), read_play(self.task, text, "view")
        if tries and not self.task.lacking(tried):
            outcome = self.task.judge(tried)
            attempt.tries = tries - 1
            self._take(tried, outcome)
            self.celebrating = bool(won) and outcome.won

    def _take(self, play: Play, outcome: Outcome) -> None:
        self.attempt.record(play, outcome)
        self.claim, complaint = self.task.remarks(play, outcome)
        self.heckle = heckle(complaint, self.setting.number, self.attempt.tries)
        if outcome.won:
            self.heckle = self.puzzle.rules.get("gull", self.heckle)

    def _show(self, play: Play, outcome: Outcome) -> None:
        self._take(play, outcome)
        self.setting.record(self.stars)
        self.watched, self.shows = 0, self.shows + 1
        self.shell.sound("ask")
        self.shell.host.log(f"Robot: {self.claim}")
        if self.shell.calm:
            self.skip()

    def _conclude(self) -> None:
        self.celebrating = bool(self.attempt.outcome and self.attempt.outcome.won)
        self.shell.sound("win" if self.celebrating else "wrong")
        self.shell.host.log(f"Gull: {self.heckle}")
        if self.celebrating:
            self.shell.host.log(f"Order filled. {self.puzzle.customer.name}: {self.puzzle.thanks}")
        self.shell.ignore_presses()


def _board(attempt: Attempt, make: Callable[[Move], None]) -> Board:
    match task := attempt.task:
        case Voting():
            return VotingBoard(attempt, make, task)
        case Sorting():
            return SortingBoard(attempt, make, task)
        case Floor():
            return FloorBoard(attempt, make, task)
        case Driving():
            return DrivingBoard(attempt, make, task)
    assert isinstance(task, Dispatch)
    return DispatchBoard(attempt, make, task)
