"""The stages on which the player sets rewards, and the robot practises and then works."""

from functools import partial
from math import fsum
from typing import Any

from game.events import Key
from game.jobs import Job
from game.rules.levels.goals import Scores
from game.rules.levels.rewards import SNAPSHOTS, Finale, Practice, Rewarding
from game.rules.levels.shift import Pace
from game.scenes.levels.building import BuildingStage
from game.scenes.levels.stage import Stage, instruct
from game.scenes.levels.tickets import Ticket, cut_strip, tickets
from game.scenes.levels.tree_at_work import TreeAtWork
from game.shell import Shell
from game.ui.buttons import segments
from game.ui.fields import slider
from game.ui.labels import label, note
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, STRONG, TOUCH, M, S
from game.views.grid import NOTHING, GridView, grid_text
from game.views.grid_frame import Frame
from game.views.levels.floor import name_cell, props, trail, traveller
from game.views.levels.specimen import Specimen, specimen, specimen_of
from game.views.robot import Mood
from learning.mdp.estimate import Estimate
from learning.mdp.numbers import signed
from learning.tables.table import Row

_SNAPSHOT_SECONDS = 0.2
_DAWDLED = "I took my time, since hurrying did not pay."
_EXCUSES = {
    "": "Just as ordered.",
    "sticky": "I rolled through syrup. Going further round did not pay.",
    "gave up": "I took a nap. The dock did not seem worth the trouble.",
    "no delivery": "I never went to the dock. Why leave?",
    "not scanned": "I skipped the scanners. The short cut paid better.",
}


class RewardingStage(Stage):
    humming = "First I practise, and the arrows show what I learn. Then I work for real."
    numbers_hint = "After practice, the floor now shows what I think each cell is worth."

    def __init__(self, shell: Shell, play: Rewarding) -> None:
        super().__init__(shell, play)
        self.play, self._grid = play, GridView()
        self.practice: Practice | None = None
        self.chosen: int | None = None  # the trip whose trail is on the floor
        self._job: Job | None = None
        self._world = play.world()
        self._arrows: list[Estimate] = []

    @property
    def action(self) -> str:
        return "Train and work"

    @property
    def busy(self) -> bool:
        return self._job is not None and self._job.running

    @property
    def can_undo(self) -> bool:
        return self.play.history.can_undo

    def undo(self) -> None:
        self.play.history.undo()
        self.refresh()

    def reset(self) -> None:
        self.play.history.reset()
        self.refresh()

    def start(self) -> None:
        self._job = self.shell.start("Practising", self.play.training(), self._work)

    def scores(self) -> Scores:
        assert self.practice
        return self.play.score(self.practice.trips)

    def verdict(self) -> str:
        assert self.practice
        trip = self.practice.trips[self.chosen or 0]
        earned = fsum(map(self.practice.world.reward, trip.cells))
        scores = self.play.score(self.practice.trips)
        slow = any(t.measure == "steps" and not t.met(scores) for t in self.play.targets)
        excuse = _DAWDLED if slow and not trip.fault else _EXCUSES[trip.fault]
        return f"{excuse} That trip earned me {signed(earned, 2)}."

    def build(self, ui: Screen, box: Box) -> None:
        pace, practice, play = self.pace, self.practice, self.play
        count = play.totals["clean"] or 1
        strip, floor = cut_strip(box.inset(S if ui.narrow else M), count)
        if min(box.w, box.h) < 420 and not pace:
            floor = box.inset(S)
        turn = pace.done if pace else SNAPSHOTS + count
        beliefs = (practice.beliefs if self.numbers else self._arrows) if practice else [NOTHING]
        belief = beliefs[min(turn, len(beliefs) - 1)]
        frame = self._grid.draw(ui, floor, self._world, belief)
        ui.group("props", (floor, belief), partial(self._props, ui, frame, belief))
        if pace and practice and turn < SNAPSHOTS:
            episodes = max(1, round(play.episodes * ((turn + 1) / SNAPSHOTS) ** 3))
            label(ui, strip, f"Practising: {episodes:,} tries so far…", STRONG, MUTED, "centre")
            traveller(ui, frame, [self._world.start], 0, "thinking")
            return
        if not (practice and pace):
            traveller(ui, frame, [self._world.start], 0, "calm")
            if floor.bottom < strip.y:
                tickets(ui, strip, count, [], "trip")
            return
        done = turn - SNAPSHOTS
        ui.group("tickets", (strip, done), partial(self._tickets, ui, strip, count, done))
        number = (self.chosen or 0) if pace.over else done
        trip, share = practice.trips[number], pace.share
        trail(ui, frame, trip.cells[: int(share * (len(trip.cells) - 1)) + 1])
        so_far = trip.cells[: round(share * (len(trip.cells) - 1)) + 1]
        mood: Mood = "puzzled" if {*so_far} & {*play.spills} else "calm"
        if so_far[-1] in (play.dock, *play.scanners) and mood == "calm":
            mood = "happy"
        at = traveller(ui, frame, trip.cells, share, mood)
        if thing := self.cargo(number):
            specimen(ui, at.centred(at.w * 0.6).moved(0, -at.h * 0.6), thing)

    def tools(self, ui: Screen, stack: Stack) -> None:
        instruct(ui, stack, "Set the rewards, then let me practise.")
        for n, (dial, value) in enumerate(zip(self.play.dials, self.play.history.now, strict=True)):
            turn = partial(self._turn, n)
            slider(ui, stack.take(TOUCH), dial.name, value, dial.span, turn, signed(value, 3))
        if not ui.portrait or ui.box.h > 700:
            note(ui, stack, self._house_rules())

    def _house_rules(self) -> str:
        """What the picture of the floor cannot say."""
        world, play = self._world, self.play
        naps = [pay for cell, pay in world.exits.items() if cell != play.dock]
        ends = f"The dock ends a trip and pays {signed(world.exits[play.dock], 2)}"
        ends += f"; a nap ends it for {signed(naps[0], 2)}." if naps else "."
        props = "Syrup's reward" if play.spills else "A blue scanner's bonus"
        extra = f" {props} comes on top of the step's." * bool(play.spills or play.scanners)
        return ends + extra + f" My wheels slip {world.slip:.0%} of the time." * bool(world.slip)

    def cargo(self, number: int) -> Specimen | None:
        return None

    def ticket(self, number: int) -> Ticket:
        assert self.practice
        trip = self.practice.trips[number]
        steps, word = f"{len(trip.cells) - 1} steps", trip.fault or self.play.words["briefly"]
        choose, chosen = partial(self._choose, number), number == self.chosen
        return Ticket(
            f"Trip {number + 1}: {word}, {steps}", steps, word, not trip.fault, choose, chosen
        )

    def _tickets(self, ui: Screen, strip: Box, count: int, done: int) -> None:
        issued = [self.ticket(n) for n in range(done)]
        over = self.pace is not None and self.pace.over
        tickets(ui, strip, count, [t if over else t._replace(chosen=False) for t in issued], "trip")

    def _props(self, ui: Screen, frame: Frame, belief: Estimate) -> None:
        play = self.play
        props(ui, frame, play.spills, play.scanners)
        for cell in self._world.exits:
            name_cell(ui, frame, cell, "dock" if cell == play.dock else "nap")
        things = f"Syrup: {play.spills or 'none'}. Scanners: {play.scanners or 'none'}."
        ui.describe(frame.window, "The floor", f"{things} {grid_text(self._world, belief)}")

    def _work(self, practice: Practice) -> None:
        self.practice = practice
        self._arrows = [Estimate(policy=belief.policy) for belief in practice.beliefs]
        self.chosen = next((n for n, trip in enumerate(practice.trips) if trip.fault), 0)
        trips = Pace.quickening(len(practice.trips), 2.6, 5).lengths
        self.pace = Pace([*[_SNAPSHOT_SECONDS] * SNAPSHOTS, *trips])

    def _choose(self, number: int) -> None:
        self.chosen = number
        self.shell.host.announce(self.verdict())

    def _turn(self, number: int, value: float) -> None:
        self.play.turn(number, value)
        self.refresh()

    def refresh(self) -> None:
        """What was learnt from other rewards no longer holds."""
        self._world, self.practice = self.play.world(), None


class FinaleStage(RewardingStage):
    numbers_hint = "The cards now show their gains, and after practice the floor shows its worth."

    def __init__(self, shell: Shell, play: Finale) -> None:
        super().__init__(shell, play.driving)
        self._finale, self._tree = play, BuildingStage(shell, play.sorting)
        self._tree.why.mend, self._tree.next_step = self._mend, "set the rewards"
        self._tab = "tree"
        self._working: TreeAtWork | None = None

    @property
    def action(self) -> str:
        return "Next: the rewards" if self._tab == "tree" else "Open the doors"

    @property
    def crowded(self) -> bool:
        return self._tab == "rewards" or self._tree.crowded

    @property
    def can_undo(self) -> bool:
        return self._tree.can_undo if self._tab == "tree" else super().can_undo

    def undo(self) -> None:
        (self._tree.undo if self._tab == "tree" else super().undo)()

    def reset(self) -> None:
        (self._tree.reset if self._tab == "tree" else super().reset)()

    def show_numbers(self) -> None:
        super().show_numbers()
        self._tree.show_numbers()

    def start(self) -> None:
        if self._tab == "tree":
            self._tab = "rewards"
        else:
            super().start()

    def start_shift(self) -> None:
        self._tab = "rewards"
        self.start()

    def refresh(self) -> None:
        super().refresh()
        self._tree.refresh()

    def view(self) -> Any:
        return [self._tab, self._tree.view()]

    def restore_view(self, view: Any) -> None:
        self._tab = "rewards" if view[0] == "rewards" else "tree"
        self._tree.restore_view(view[1])

    def scores(self) -> Scores:
        assert self.practice
        return self._finale.score(self.practice.trips)

    def verdict(self) -> str:
        if not all(map(self._named, range(len(self._orders)))):
            return "Some went to the wrong shelf. Press one to see why."
        return super().verdict()

    def update(self, seconds: float) -> bool:
        moved = bool(self._working and self._working.update(seconds))
        return moved | self._tree.update(seconds) | super().update(seconds)

    def key(self, key: Key) -> None:
        if self._tab == "tree":
            self._tree.key(key)

    def build(self, ui: Screen, box: Box) -> None:
        if self._tab == "tree":
            self._tree.build(ui, box)
        else:
            super().build(ui, self._tree_at_work(ui, box))
            self._tree.why.build(ui)

    def _tree_at_work(self, ui: Screen, box: Box) -> Box:
        """During the trips, the tree names each sweet beside the floor. Gives the room left."""
        pace, tree, samples = self.pace, self._tree.cards.tree, self._tree.play.samples
        if not pace or pace.over:
            self._working = None
            return box
        self._working = self._working or TreeAtWork(tree, samples, tuple(range(len(samples))))
        place, box = box.cut_top(box.h * 0.36) if box.h > box.w else box.cut_left(box.w * 0.42)
        if (number := pace.done - SNAPSHOTS) < 0:
            self._working.build(ui, place, None)
        else:
            address = tree.address_of(self._orders[number])
            passed = min(1, 2 * pace.share) * len(address)
            self._working.build(ui, place, self.cargo(number), address, passed)
        return box

    def tools(self, ui: Screen, stack: Stack) -> None:
        tabs = {"tree": "1. The tree", "rewards": "2. The rewards"}
        segments(ui, stack.take(TOUCH), "Job", tabs, self._tab, partial(setattr, self, "_tab"))
        (self._tree.tools if self._tab == "tree" else super().tools)(ui, stack)

    def cargo(self, number: int) -> Specimen | None:
        return specimen_of(self._finale.sorting.samples, self._orders[number])

    def ticket(self, number: int) -> Ticket:
        ticket = super().ticket(number)._replace(thing=self.cargo(number))
        if self._named(number):
            return ticket._replace(note="perfect") if ticket.good else ticket
        why = partial(self._tree.why.open, self._tree.cards.tree, self._orders[number])
        label = f"Mistake: trip {number + 1} went to the wrong shelf"
        return ticket._replace(label=label, note="wrong shelf", good=False, press=why)

    @property
    def _orders(self) -> tuple[Row, ...]:
        return self._finale.sorting.deliveries.rows

    def _named(self, number: int) -> bool:
        return self._tree.cards.tree.predict(self._orders[number]) == self._orders[number][-1]

    def _mend(self, address: tuple[int, ...]) -> None:
        self.resume()
        self._tab = "tree"
        self._tree.mend(address)
