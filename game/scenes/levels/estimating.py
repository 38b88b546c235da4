"""The stage on which the robot wanders, and the player estimates a cell's worth."""

from functools import partial

from game.events import Key
from game.rules.levels.goals import stars
from game.rules.levels.shift import Pace
from game.rules.levels.walks import NOTCHES, Estimating
from game.scenes.levels.stage import Stage, instruct
from game.scenes.levels.tickets import Ticket, cut_strip, tickets
from game.shell import Shell
from game.ui.buttons import button
from game.ui.fields import slider
from game.ui.labels import note
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import RASPBERRY, TOUCH, M, S, Style
from game.views.grid import NOTHING, GridView, grid_text
from game.views.grid_marks import draw_outline
from game.views.levels.floor import trail, traveller
from game.views.robot import Mood
from learning.mdp.estimate import Estimate
from learning.mdp.numbers import signed

_TICKETS = (
    "Each walk's ticket shows what it earned, and whether it visited the marked cell. "
    "Press one to see that walk again."
)


class EstimatingStage(Stage):
    humming = "Let me work it out exactly…"
    numbers_hint = "The floor now shows LMS's estimates: each cell's mean reward, over every visit."

    def __init__(self, shell: Shell, play: Estimating) -> None:
        super().__init__(shell, play)
        self.play, self._grid = play, GridView()
        self._walking: Pace | None = None
        self._shown = play.seen - 1  # the walk whose trail is on the floor
        self._known: tuple[int, Estimate] = 0, NOTHING

    @property
    def action(self) -> str:
        return "Check my estimate" if self._all_seen else "Take a walk"

    @property
    def can_undo(self) -> bool:
        return self.play.history.can_undo

    @property
    def _all_seen(self) -> bool:
        return self.play.seen == len(self.play.walks)

    @property
    def _solved(self) -> bool:
        """The truth is shown only once it can spoil nothing."""
        return self.pace is not None and stars(self.play.targets, self.play.outcome()) == 3

    def undo(self) -> None:
        self.play.history.undo()

    def reset(self) -> None:
        self.play.history.reset()
        self.play.seen, self._shown, self._walking = 0, -1, None

    def start(self) -> None:
        if self._all_seen:
            self._walking, self._shown, self.pace = None, -1, Pace([0.2])
        else:
            self.play.seen += 1
            self._replay(self.play.seen - 1)
            self.shell.host.announce(self._ticket(self._shown).label)

    def verdict(self) -> str:
        said, worth = self.play.history.now, self.play.worth
        if self._solved:
            return f"You said {signed(said, 2)}, and it is {signed(worth, 2)}."
        return f"You said {signed(said, 2)}, which is too {'high' if said > worth else 'low'}."

    def update(self, seconds: float) -> bool:
        if walking := self._walking:
            walking.advance(seconds)
            if walking.over:
                self._walking = None
                self.shell.sound("right" if self.play.walks[self._shown].reward > 0 else "wrong")
        return super().update(seconds) or walking is not None

    def key(self, key: Key) -> None:
        play = self.play
        if key.name in ("left", "right"):
            notch = (play.high - play.low) / NOTCHES * (1 if key.name == "right" else -1)
            self._guess(min(play.high, max(play.low, round(play.history.now + notch, 9))))

    def build(self, ui: Screen, box: Box) -> None:
        play = self.play
        finished = play.seen - (self._walking is not None and self._shown == play.seen - 1)
        strip, floor = cut_strip(box.inset(S if ui.narrow else M), len(play.walks))
        if self._known[0] != finished:
            self._known = finished, play.known(finished)
        estimate = play.truth if self._solved else self._known[1] if self.numbers else NOTHING
        frame = self._grid.draw(ui, floor, play.world, estimate)
        ui.describe(
            frame.window, f"The floor; {play.cell} is marked", grid_text(play.world, estimate)
        )
        draw_outline(ui, frame, play.cell)
        if play.cell not in estimate.utilities:
            at = frame.box(play.cell)
            ui.text("?", at.cx, at.cy, Style(frame.side * 0.5, True), RASPBERRY, "centre")
        cells = play.walks[self._shown].cells if self._shown >= 0 else [play.world.start]
        share = self._walking.share if self._walking else 1
        trail(ui, frame, cells[: int(share * (len(cells) - 1)) + 1])
        if not self.pace:
            reward = play.world.exits.get(cells[-1], 0) if share == 1 else 0
            mood: Mood = "happy" if reward > 0 else "puzzled" if reward < 0 else "calm"
            traveller(ui, frame, cells, share, mood)
        tickets(ui, strip, len(play.walks), [self._ticket(n) for n in range(finished)], "walk")

    def tools(self, ui: Screen, stack: Stack) -> None:
        play, left = self.play, len(self.play.walks) - self.play.seen
        todo = f"Send me on a walk. Walks left: {left}."
        instruct(
            ui,
            stack,
            todo if left else "Estimate the marked cell's worth, then check it.",
            not left,
        )
        if left:
            button(ui, stack.take(TOUCH), "Take all the walks", self._walk_all, icon="fast")
        else:
            span, now = (play.low, play.high, (play.high - play.low) / NOTCHES), play.history.now
            slider(ui, stack.take(TOUCH), "Your estimate", now, span, self._guess, signed(now, 2))
        if not ui.portrait or ui.box.h > 700:
            note(ui, stack, _TICKETS)

    def _guess(self, value: float) -> None:
        self.play.history.change(value, gesture="guess")

    def _walk_all(self) -> None:
        self.play.seen, self._walking = len(self.play.walks), None
        self._shown = self.play.seen - 1

    def _replay(self, number: int) -> None:
        self._shown = number
        self._walking = Pace([min(2.4, 0.16 * len(self.play.walks[number].cells))])

    def _ticket(self, number: int) -> Ticket:
        walk = self.play.walks[number]
        via, reward = self.play.cell in walk.cells, signed(walk.reward, 2)
        label = (
            f"Walk {number + 1}: {reward}, {'through' if via else 'not through'} the marked cell"
        )
        word, replay = "visited" if via else "missed", partial(self._replay, number)
        return Ticket(label, reward, word, walk.reward > 0, replay, number == self._shown, via)
