"""Teaching by rewards on screen, alone or together with a tree that chooses the dock."""

from collections.abc import Callable
from functools import partial

from game.events import Key
from game.rules.campaign.attempt import Attempt
from game.rules.campaign.dispatch import Dispatch
from game.rules.campaign.floor import DOCK_PAY, NAMES, STEP, Driven, Floor, Trip
from game.rules.campaign.sweets import BOX, JAR, Sweet
from game.rules.campaign.task import Move, chosen, counted
from game.scenes.campaign.board import Board, instruction
from game.scenes.campaign.counter import with_arrows
from game.scenes.campaign.sorting import SortingBoard
from game.ui.buttons import button_face
from game.ui.control import Control
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, BODY, MINT, MUTED, RASPBERRY, SMALL, STRONG, S
from game.views.campaign import floor as view
from game.views.campaign.floor import Plan, signed, token
from game.views.campaign.sweets import GLASS_EDGE, destination_icon, verdict_mark
from game.views.robot import Mood
from learning.grids.world import Cell, cell_name

_STEPS_A_SECOND = 5.5
_ENCORES = 5  # more steps of a loop that never ends


class FloorBoard(Board):
    action = "Let it practise"
    greeting = (
        "I try every move from every square, and then go whichever way earns most. I love points."
    )
    direct = True

    def __init__(self, attempt: Attempt, make: Callable[[Move], None], task: Floor) -> None:
        super().__init__(attempt, make)
        self.task = task

    @property
    def driven(self) -> Driven | None:
        outcome = getattr(self.attempt.outcome, "driven", self.attempt.outcome)
        return outcome if isinstance(outcome, Driven) else None

    @property
    def seconds(self) -> float:
        trips = self.driven.trips if self.driven else ()
        return max((len(_shown(trip)) for trip in trips), default=0) / _STEPS_A_SECOND

    @property
    def _kind(self) -> str:
        return [*self.task.limits][self.tool % len(self.task.limits)]

    def height(self, width: float) -> float:
        return min(64, width / self.task.columns) * self.task.rows

    def controls(self, ui: Screen, stack: Stack) -> None:
        task = self.task
        instruction(ui, stack, "Press a square to put a token on it, or to pick one up")
        places = stack.take(64).columns(len(task.limits), S)
        for n, (kind, box) in enumerate(zip(task.limits, places, strict=True)):
            on, press = kind == self._kind, partial(setattr, self, "tool", n)
            name, left = NAMES[kind].capitalize(), self._left(kind)
            about = f"{signed(task.pay[kind])} points, {left}"
            control = ui.add(Control("option", name, box, value=about, on=on, press=press))
            control.settled = on
            face, ink = button_face(ui, control, "chosen" if on else "plain")
            token(ui, face.x + 32, face.cy, 20, kind, task.pay[kind])
            ui.text(name, face.x + 62, face.cy - 10, STRONG, ink)
            ui.text(left, face.x + 62, face.cy + 10, SMALL, MUTED)
        rules = [
            f"Each step costs {-STEP} points. The dock pays {DOCK_PAY}.",
            *[f"The sofa pays {task.sofa}, and ends the trip."] * bool(task.sofa),
            "A token counts every time the robot is on it.",
            "Only points matter to the robot.",
            *["Arrows show its best move from other squares."] * bool(self.driven),
        ]
        paragraph(ui, stack, "\n".join(rules), SMALL if ui.narrow else BODY)

    def picture(self, ui: Screen, box: Box, seconds: float) -> None:
        plan, outcome = Plan(self.task, box), self.driven
        over = seconds >= self.seconds
        state = box, self.attempt.play, outcome, self.tool, over
        ui.group("floor", state, partial(self._floor, ui, plan, over), sealed=True)
        if outcome is None or self.attempt.changed:
            for start in self.task.starts:
                plan.robot(ui, [start], 0, "calm")
            return
        for n, trip in enumerate(outcome.trips):
            cells, steps = _shown(trip), max(0, seconds) * _STEPS_A_SECOND
            steps = min(steps, len(cells) - 1)
            if not over:
                plan.trail(ui, cells[: int(steps) + 1], RASPBERRY)
            mood: Mood = "happy" if over or trip.fault == "loop" else "calm"
            at = plan.robot(ui, cells, steps, mood)
            if kind := self.task.tokens(self.attempt.play).get(cells[round(steps)]):
                token(ui, at.right, at.y + 6, 13, kind, self.task.pay[kind])
            if over and len(self.task.docks) > 1:
                verdict_mark(ui, at.x + 2, at.y + 2, not trip.fault)
            if len(self.task.docks) > 1:
                destination_icon(
                    ui, at.right - 4, at.bottom - 8, round(at.w / 2), JAR if n else BOX
                )

    def key(self, key: Key) -> None:
        if key.name in ("1", "2"):
            self.tool = int(key.name) - 1

    def _left(self, kind: str) -> str:
        limit = self.task.limits[kind]
        return f"{limit - len(chosen(self.attempt.play, kind))} of {limit} left"

    def _floor(self, ui: Screen, plan: Plan, over: bool) -> None:
        task, tokens, outcome = self.task, self.task.tokens(self.attempt.play), self.driven
        plan.draw(ui)
        ui.describe(plan.box, "The floor", self._in_words())
        if outcome and over:
            if len(task.docks) == 1 or not outcome.won:  # each dock has arrows of its own
                driven = {cell for trip in outcome.trips for cell in trip.cells}
                plan.arrows(ui, {c: to for c, to in outcome.heading.items() if c not in driven})
            for trip, load in zip(outcome.trips, (RASPBERRY, GLASS_EDGE), strict=False):
                verdict = AMBER if trip.fault else MINT
                plan.trail(ui, trip.cells, load if len(task.docks) > 1 else verdict)
                if trip.rival:
                    plan.dotted(ui, trip.rival)
                    ui.describe(plan.box, "The dotted way", " ".join(map(cell_name, trip.rival)))
                worth = "without end" if trip.fault == "loop" else f"for {trip.points} points"
                route = " ".join(map(cell_name, trip.cells))
                ui.describe(plan.box, f"Its last route, {worth}", route)
                for cell in (cell for cell in trip.cells if task.squares[cell] == "~"):
                    verdict_mark(ui, plan.square(cell).x + 11, plan.square(cell).y + 11, False)
        buttons = []
        for n, cell in enumerate(task.free):
            box, kind = plan.square(cell), tokens.get(cell)
            label = f"{cell_name(cell)} {view.NAMES[task.squares[cell]]}"
            label += f", with a {NAMES[kind]}" if kind else ""
            press = partial(self.make, Move(self._kind, n))
            buttons.append(ui.add(Control("button", label, box, f"Square {n}", press=press)))
            if ui.input.hover == buttons[-1].id:
                ui.rect(box.inset(1), None, 7, RASPBERRY, 2)
            if kind:
                token(ui, box.cx, box.cy, max(13, box.w * 0.27), kind, task.pay[kind])
        with_arrows(ui, buttons)

    def _in_words(self) -> str:
        task = self.task
        things = (
            f"{view.NAMES[c]} {' '.join(map(cell_name, task.marked(c)))}"
            for c in "SD~?Z#"
            if task.marked(c)
        )
        return f"{task.columns} columns, {task.rows} rows, (1,1) at the bottom left; " + "; ".join(
            things
        )


class DispatchBoard(Board):
    action = "Open the doors"
    greeting = (
        "First my tree picks each sweet's dock. Then I drive there. I've been practising my wave."
    )
    direct = True

    def __init__(self, attempt: Attempt, make: Callable[[Move], None], task: Dispatch) -> None:
        super().__init__(attempt, make)
        self._sorting = SortingBoard(attempt, make, task.sorting)
        self._floor = FloorBoard(attempt, make, task.floor)
        self._sorting.direct, self._limit = True, task.limit

    @property
    def seconds(self) -> float:
        return self._sorting.seconds + self._floor.seconds

    @property
    def culprit(self) -> Sweet | None:
        return self._sorting.culprit

    def height(self, width: float) -> float:
        return 210 * bool(self.attempt.outcome) + self._floor.height(width)

    def controls(self, ui: Screen, stack: Stack) -> None:
        self._sorting.controls(ui, stack)
        ((kind, limit),) = self._floor.task.limits.items()
        pay, play = signed(self._floor.task.pay[kind]), self.attempt.play
        tolls = f"Lay up to {counted(limit, 'toll')} of {pay} on the floor. A step costs {-STEP}."
        paragraph(ui, stack, tolls, SMALL, MUTED)
        paragraph(ui, stack, f"Budget for everything: {len(play)} of {self._limit} moves", STRONG)

    def picture(self, ui: Screen, box: Box, seconds: float) -> None:
        if ui.portrait and not self.attempt.outcome:
            self._floor.picture(ui, box, 0)
            return
        if box.w > box.h * 1.2 and not ui.narrow:
            chutes, floor = box.columns((1, 1.1), S)
        else:
            floor, chutes = box.cut_bottom(min(self._floor.height(box.w), box.h * 0.55), S)
        self._sorting.picture(ui, chutes, seconds)
        self._floor.picture(ui, floor, seconds - self._sorting.seconds + 1e-6)


def _shown(trip: Trip) -> list[Cell]:
    """A trip that never ends goes round its loop a few more times."""
    cells = [*trip.cells]
    period = len(cells) - 1 - cells.index(cells[-1])
    for _ in range(_ENCORES * (trip.fault == "loop")):
        cells.append(cells[-period])
    return cells
