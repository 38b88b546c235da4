"""Teaching by driving on screen: the yard, and then the road beside the tree that steers."""

from collections.abc import Callable
from functools import partial

from game.events import Key
from game.rules.campaign.attempt import Attempt
from game.rules.campaign.driving import STEER, TURNS, Copied, Driving, Road
from game.rules.campaign.task import Move
from game.scenes.campaign.board import Board, instruction
from game.ui.buttons import button
from game.ui.control import Control
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import CAPTION, COCOA, MUTED, SMALL, TOUCH, L, M, S
from game.views.campaign.chutes import Chutes, in_words
from game.views.campaign.road import RoadView
from game.views.campaign.sweets import verdict_mark

_STRETCHES_A_SECOND = 4
_KEYS = ("left", "up", "right")


class DrivingBoard(Board):
    action = "Let it drive"
    greeting = (
        "You drive up the yard, and I'll note what you do. Then I'll do just the same on this road."
    )

    def __init__(self, attempt: Attempt, make: Callable[[Move], None], task: Driving) -> None:
        super().__init__(attempt, make)
        self.task = task

    @property
    def seconds(self) -> float:
        outcome = self.attempt.outcome
        return len(outcome.lanes) / _STRETCHES_A_SECOND if isinstance(outcome, Copied) else 0

    def height(self, width: float) -> float:
        return 290

    def controls(self, ui: Screen, stack: Stack) -> None:
        task, play = self.task, self.attempt.play
        instruction(ui, stack, f"Drive up the yard · {len(play)} of up to {task.limit} moves")
        high = 25 * len(task.yard.line) if ui.narrow else clamp(stack.rest.h - 54, 180, 280)
        left, notes = stack.take(high).cut_left(150 if ui.narrow else 210, M)
        yard = RoadView(task.yard, left)
        yard.draw(ui)
        lanes = task.lanes(play)
        yard.van(ui, lanes, len(play))
        ui.describe(left, "The yard", f"{_in_words(task.yard)} The van is in lane {lanes[-1] + 1}.")
        now = [(*task.yard.view(len(play), lanes[-1]), "?")] * (len(play) < task.limit)
        for n, (line, ahead, turn) in enumerate([*task.examples(play), *now]):
            seen = f"{line}, cone ahead" if ahead == "cone ahead" else line
            row = Box(notes.x, yard.at(n, 0)[1] - 10, notes.w, 20)
            width = ui.text(f"{seen} → ", row.x, row.cy, SMALL, MUTED)
            ui.text(turn, row.x + width + 2, row.cy, CAPTION, COCOA)
            ui.add(Control("text", f"Move {n + 1}: {seen}: {turn}", row))
        for n, box in enumerate(stack.take(TOUCH).columns(len(TURNS), S)):
            press = partial(self.make, Move(STEER, n))
            button(ui, box, TURNS[n].capitalize(), press, icon=_KEYS[n])

    def picture(self, ui: Screen, box: Box, seconds: float) -> None:
        outcome, road = self.attempt.outcome, self.task.road
        left, rest = box.cut_left(min(190, box.w * 0.34), S if ui.narrow else L)
        view = RoadView(road, left if outcome else box)
        view.draw(ui)
        if not isinstance(outcome, Copied):
            view.van(ui, road.line[:1], 0)
            ui.describe(box, "The road", _in_words(road))
            return
        last = len(outcome.lanes) - 1
        stretches = min(seconds * _STRETCHES_A_SECOND, last)
        x, y = view.van(ui, outcome.lanes, stretches)
        machine = Chutes(outcome.root, rest.centred(rest.w, min(rest.h, 330)))
        machine.draw(ui)
        stretch = min(int(stretches), last - 1)
        if stretches < last:
            machine.light(ui, road.view(stretch, outcome.lanes[stretch]))
        else:
            verdict_mark(ui, x + 14, y - 8, outcome.won, 10)
        driven = ", ".join(str(lane + 1) for lane in outcome.lanes)
        ui.describe(left, "The road", f"{_in_words(road)} The van took lanes {driven}.")
        ui.describe(rest, f"Its tree. {in_words(outcome.root)}")

    def key(self, key: Key) -> None:
        if key.name in _KEYS and not key.repeat:
            self.make(Move(STEER, _KEYS.index(key.name)))


def _in_words(road: Road) -> str:
    lanes = ", ".join(str(lane + 1) for lane in road.line)
    cones = "".join(f" Cone at stretch {x + 1}, lane {n + 1}." for x, n in sorted(road.cones))
    return f"Five lanes, from the left. The line runs in lanes {lanes}.{cones}"
