"""Teaching by examples on screen: the counter, the tape for sensors, and the chutes."""

from collections.abc import Callable
from functools import partial

from game.events import Key
from game.rules.campaign.attempt import Attempt
from game.rules.campaign.cart import members
from game.rules.campaign.sorting import COVER, REMOVE, SHOW, Sorted, Sorting
from game.rules.campaign.sweets import BOX, JAR, Sweet
from game.rules.campaign.task import Move, chosen
from game.rules.campaign.voting import EACH, ROBOTS, Voting
from game.rules.campaign.words import asking
from game.scenes.campaign.board import Board, instruction
from game.scenes.campaign.counter import sweet_button, tiles, with_arrows
from game.ui.buttons import button_face
from game.ui.control import Control
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, COCOA, MUTED, RASPBERRY, SMALL, TINY, TOUCH, XS, M, S
from game.views.campaign import chutes
from game.views.campaign.chutes import Chutes, rolling_seconds
from game.views.campaign.people import TAPE
from game.views.campaign.sweets import container, destination_icon, draw_sweet
from game.views.robot import robot

_ROBOT_TINTS = ("#F5B82E", "#7CC4B4", "#B595E0")
_EYE = (
    f'<path d="M6 50Q50 4 94 50 50 96 6 50z" fill="{CARD}" stroke="{COCOA}" stroke-width="7"/>'
    f'<circle cx="50" cy="50" r="15" fill="{COCOA}"/>'
)


class SortingBoard(Board):
    def __init__(self, attempt: Attempt, make: Callable[[Move], None], task: Sorting) -> None:
        super().__init__(attempt, make)
        self.task = task
        self._laid: tuple[object, list[Chutes]] = None, []
        if task.limits[REMOVE]:
            self.greeting = "I believe every sample. Teach me them all, and see what comes of it!"
        elif task.limits[COVER]:
            self.greeting = "Is that tape for my sensors? I can't ask about what I can't see."
        elif task.samples:
            self.greeting = "I've seen these already, and I'm very confident. Try me!"

    @property
    def sorted(self) -> Sorted | None:
        outcome = getattr(self.attempt.outcome, "sorted", self.attempt.outcome)
        return outcome if isinstance(outcome, Sorted) else None

    @property
    def seconds(self) -> float:
        return rolling_seconds(len(self.task.delivery))

    @property
    def culprit(self) -> Sweet | None:
        return self.task.culprit(self.sorted) if self.sorted else None

    def height(self, width: float) -> float:
        return 290 if len(self.task.delivery) > 12 else 220

    def controls(self, ui: Screen, stack: Stack) -> None:
        task, play = self.task, self.attempt.play
        if task.limits[REMOVE]:
            self._doubtful_samples(ui, stack)
        elif task.samples:
            self._samples(ui, stack)
        if limit := task.limits[SHOW]:
            more = " more" if task.samples else " sweets"
            text = f"Show the robot up to {limit}{more}" if limit > 1 else "Show the robot one more"
            instruction(ui, stack, f"{text} · {len(chosen(play, SHOW))} chosen")
            self._counter(ui, stack, SHOW)
        self._sensors(ui, stack)

    def picture(self, ui: Screen, box: Box, seconds: float) -> None:
        if not (outcome := self.sorted):
            chutes.empty_machine(ui, box)
            return
        (machine,) = self._machines(outcome, [box])
        machine.draw(ui)
        machine.roll(ui, self.task.delivery, seconds, outcome.mistakes)
        words = chutes.in_words(machine.root, bool(self.task.limits[REMOVE]))
        self._describe(ui, box, outcome, words)
        ui.group("reasons", machine, partial(self._reasons, ui, machine, outcome), sealed=True)

    def _reasons(self, ui: Screen, machine: Chutes, outcome: Sorted) -> None:
        for node, why in self.task.reasons(self.attempt.tried, outcome).items():
            box = machine.bins.get(node) or Box.around(*machine.at[node], 84, TOUCH)
            name = asking(node.question) if node.question else str(node.prediction)
            ui.add(Control("img", f"Why “{name}”", box, value=why, tip=why))

    def _describe(self, ui: Screen, box: Box, outcome: Sorted, words: str) -> None:
        def strays() -> str:
            wrong = (self.task.delivery[n] for n in members(outcome.mistakes))
            found = "; ".join(f"{s}, in the {self.task.destination(outcome, s)}" for s in wrong)
            return f"Gone astray: {found or 'none'}."

        ui.add(Control("img", f"The chutes. {words}", box, "Chutes", value=strays))

    def _machines(self, outcome: Sorted, boxes: list[Box]) -> list[Chutes]:
        if self._laid[0] != (outcome, boxes):
            cases = [sweet.read(outcome.sensors) for sweet in self.task.delivery]
            counts = bool(self.task.limits[REMOVE])
            pairs = zip(outcome.roots, boxes, strict=True)
            self._laid = (outcome, boxes), [Chutes(*pair, cases, counts) for pair in pairs]
        return self._laid[1]

    def _counter(self, ui: Screen, stack: Stack, kind: str) -> None:
        task, buttons = self.task, []
        below = (84 if task.limits[COVER] else 32) + 56 * self.direct
        largest = 64 if ui.narrow else clamp((stack.rest.h - below) / 2, 56, 104)
        boxes = tiles(stack, len(task.counter), largest)
        for n, (sweet, box) in enumerate(zip(task.counter, boxes, strict=True)):
            on = Move(kind, n) in self.attempt.play
            press, label = partial(self.make, Move(kind, n)), task.order.label(sweet) * on
            buttons.append(sweet_button(ui, box, sweet, f"Sweet {n + 1}", press, on, label))
        with_arrows(ui, buttons)

    def _samples(self, ui: Screen, stack: Stack) -> None:
        instruction(ui, stack, "It has already been shown these")
        for label, half in zip((BOX, JAR), stack.take(54).columns(2, S), strict=True):
            sweets = [sweet for sweet, given in self.task.samples if given == label]
            container(ui, half, label)
            icon, *places = half.inset(XS, 0).moved(0, 3).columns(len(sweets) + 1)
            destination_icon(ui, icon.cx, icon.cy, 20, label)
            for sweet, place in zip(sweets, places, strict=True):
                draw_sweet(ui, place.cx, place.cy, int(min(place.w, 40)), sweet)
            ui.describe(half, f"Already shown, for the {label}: {'; '.join(map(str, sweets))}")

    def _doubtful_samples(self, ui: Screen, stack: Stack) -> None:
        task, removed, buttons = self.task, chosen(self.attempt.play, REMOVE), []
        limit = task.limits[REMOVE]
        most = "any samples" if limit > 3 else "one sample" if limit == 1 else f"up to {limit}"
        instruction(ui, stack, f"Take {most} away · {len(removed)} taken")
        across = int((stack.box.w - S) / (TOUCH + 6))
        for label in (BOX, JAR):
            numbers = [n for n, (_, given) in enumerate(task.samples) if given == label]
            rows = -(-len(numbers) // (across - 1))
            row = -(-len(numbers) // rows)
            side = min(56, int((stack.box.w - 46) / row - XS))
            area = stack.take(rows * (side + XS) + M)
            container(ui, area, label)
            icon, inside = area.inset(XS, 0).moved(0, 10).cut_left(34)
            destination_icon(ui, icon.cx, area.cy - 6, 24, label)
            ui.text(label, icon.cx, area.cy + 15, TINY, MUTED, "centre")
            for n, box in zip(numbers, tiles(Stack(inside), len(numbers), side, row), strict=True):
                sweet, press = task.samples[n][0], partial(self.make, Move(REMOVE, n))
                control = sweet_button(ui, box, sweet, f"Sample {n + 1}", press, n in removed)
                control.label = f"Take away {sweet}, from the {label}"
                if n in removed:
                    ui.shade(box.inset(4), CARD)
                    ui.icon("close", box.cx, box.cy, RASPBERRY, box.w * 0.8)
                buttons.append(control)
        with_arrows(ui, buttons)

    def _sensors(self, ui: Screen, stack: Stack) -> None:
        task = self.task
        if not task.limits[COVER]:
            seen = f"Its sensors: {', '.join(task.sensors)}."
            if task.limits[REMOVE]:
                seen += " It is tested on new sweets. The number under each chute says how many"
                seen += " samples that chute was learnt from."
            elif task.later:
                seen += f" The van will bring {len(task.later)} more sweets to sort."
            if self.sorted:
                seen += " Press a sign or a box to see why it is there."
            paragraph(ui, stack, seen, SMALL, MUTED)
            return
        instruction(
            ui,
            stack,
            "You may also press one sensor, to tape it over",
        )
        for n, box in enumerate(stack.take(TOUCH).columns(len(task.sensors), XS)):
            on, press = Move(COVER, n) in self.attempt.play, partial(self.make, Move(COVER, n))
            control = Control("switch", f"Cover {task.sensors[n]}", box, on=on, press=press)
            face, ink = button_face(ui, ui.add(control), "chosen" if on else "plain")
            x = face.cx - (ui.width(task.sensors[n], CAPTION) + 24) / 2
            ui.svg(Box.around(x + 8, face.cy, 26), _EYE + TAPE * on)
            ui.text(task.sensors[n], x + 24, face.cy, CAPTION, ink)


class VotingBoard(SortingBoard):
    action = "Teach the robots"
    greeting = "Pip, Pop and Pat each learn by themselves. A sweet goes where two of them send it."

    def __init__(self, attempt: Attempt, make: Callable[[Move], None], task: Voting) -> None:
        super().__init__(attempt, self._make_and_move_on, task)
        self._make = make

    def height(self, width: float) -> float:
        return 300

    def controls(self, ui: Screen, stack: Stack) -> None:
        instruction(ui, stack, f"Choose a robot, and show it up to {EACH}")
        places = stack.take(78).columns(len(ROBOTS), S)
        for n, ((kind, name), box) in enumerate(zip(ROBOTS.items(), places, strict=True)):
            sweets = [self.task.counter[k] for k in chosen(self.attempt.play, kind)]
            on, press = n == self.tool % len(ROBOTS), partial(setattr, self, "tool", n)
            seen = "; ".join(map(str, sweets)) or "nothing"
            control = Control("option", name, box, value=f"has seen {seen}", on=on, press=press)
            face, ink = button_face(ui, ui.add(control), "chosen" if on else "plain")
            ui.circle(face.cx - 18, face.y + 17, 16, _ROBOT_TINTS[n])
            robot(ui, Box.around(face.cx - 18, face.y + 17, 26), "happy" if on else "calm")
            ui.text(name, face.cx + 3, face.y + 18, CAPTION, ink)
            for k in range(EACH):
                x, y = face.cx + (k - 0.5) * 44, face.y + 52
                if k < len(sweets):
                    draw_sweet(ui, x, y, 36, sweets[k])
                    destination_icon(ui, x - 15, y - 12, 14, self.task.order.label(sweets[k]))
                else:
                    ui.circle(x, y, 13, None, MUTED)
        self._counter(ui, stack, [*ROBOTS][self.tool % len(ROBOTS)])

    def picture(self, ui: Screen, box: Box, seconds: float) -> None:
        if not (outcome := self.sorted):
            chutes.empty_machine(ui, box)
            return
        top, bottom = box.cut_top(box.h * 0.62, S)
        machines = self._machines(outcome, top.columns(len(ROBOTS), S))
        for name, tint, machine in zip(ROBOTS.values(), _ROBOT_TINTS, machines, strict=True):
            machine.draw(ui)
            ui.rect(tag := Box(machine.box.x, machine.box.y, 34, 19), tint, 9)
            ui.text(name, tag.cx, tag.cy, CAPTION, COCOA, "centre")
            machine.roll(ui, self.task.delivery, seconds)
        ui.group(
            "vote",
            (bottom, outcome, over := seconds >= self.seconds),
            partial(self._vote, ui, bottom, outcome, over),
            sealed=True,
        )
        views = zip(ROBOTS.values(), outcome.roots, strict=True)
        self._describe(ui, box, outcome, " ".join(f"{n}: {chutes.in_words(r)}" for n, r in views))

    def key(self, key: Key) -> None:
        if key.name in ("1", "2", "3"):
            self.tool = int(key.name) - 1

    def _vote(self, ui: Screen, box: Box, outcome: Sorted, over: bool) -> None:
        delivery = self.task.delivery
        for label, half in zip((BOX, JAR), box.inset(XS, 0).columns(2, M), strict=True):
            chutes.named_container(ui, half, label, f"voted into the {label}")
            here = [n for n, s in enumerate(delivery) if self.task.destination(outcome, s) == label]
            inside = half.cut_bottom(26)[1].inset(XS)
            side = min(44, chutes.fitting_side(inside, len(here)))
            for n, place in zip(here * over, chutes.pile(inside, len(here), side), strict=False):
                chutes.resting(ui, *place, side, delivery[n], bool(outcome.mistakes >> n & 1))

    def _make_and_move_on(self, move: Move) -> None:
        """When a robot's head is full, the next one that has seen nothing steps up."""
        self._make(move)
        counts = [len(chosen(self.attempt.play, kind)) for kind in ROBOTS]
        if len(chosen(self.attempt.play, move.kind)) == EACH and 0 in counts:
            self.tool = counts.index(0)
