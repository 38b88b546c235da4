"""A player's work on one puzzle: the play so far, its history, and the last one that was tried."""

from game.links import LinkPartError
from game.rules.campaign.task import Move, Outcome, Play, Refusal, Task

_LONGEST = 40  # moves in a link; no puzzle allows as many


class Attempt:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.play: Play = ()
        self.earlier: list[Play] = []
        self.tries = 0
        self.tried: Play = ()
        self.outcome: Outcome | None = None  # of the play that was tried

    @property
    def changed(self) -> bool:
        """The outcome is not that of the present play."""
        return self.outcome is None or self.play != self.tried

    def make(self, move: Move) -> None:
        self.change(self.task.after(self.play, move))

    def change(self, play: Play) -> None:
        if play != self.play:
            self.earlier.append(self.play)
            self.play = play

    def undo(self) -> None:
        """After a reload there is no history, so the last move goes."""
        self.play = self.earlier.pop() if self.earlier else self.play[:-1]

    def record(self, play: Play, outcome: Outcome) -> None:
        """Watching the same play again is not another try."""
        self.tries += self.outcome is None or play != self.tried
        self.tried, self.outcome = play, outcome


def read_play(task: Task, text: str, field: str) -> Play:
    """The play that a link's field holds. It is made move by move, so it is always legal."""
    known = {str(move): move for move in task.moves()}
    play: Play = ()
    try:
        for name in text.split(",", _LONGEST) if text else ():
            play = task.after(play, known[name])
    except (KeyError, Refusal):
        raise LinkPartError("This link's moves do not fit this puzzle.", field) from None
    return play
