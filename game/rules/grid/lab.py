"""The Grid Lab: a setup, its exact answer, and the controls that drive the learning.

Anything that may take long joins a queue of work, of which the scene does a little each frame.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, TypeAlias

from game.rules.grid.bench import Learners, Sweeps
from game.rules.grid.learner import Learner
from game.rules.grid.motion import STEP_SECONDS
from game.rules.grid.setup import RACES, Setup
from learning.errors import InputError
from learning.grids.agent import AGENT_NAMES, Settings
from learning.grids.estimate import Estimate
from learning.grids.exact import policy_iteration
from learning.grids.model import Model
from learning.grids.report import learn
from learning.grids.run import Run
from learning.grids.sequences import Step, read_sequences, trace_literally
from learning.grids.world import Cell, World
from learning.work import Work

Pace: TypeAlias = Literal["episode", "play", "full"]

PASSIVE_BURST = 10_000
ACTIVE_BURST = 1_000
UNDOS = 200
SWEEP_SECONDS = 0.5


class Lab:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.model = Model(setup.world)  # while `solving`, this and the truth may be out of date
        self.truth: Estimate | None = None
        self.solving = True
        self.unsolvable = ""  # why there is no exact answer
        self.problem = ""  # why nobody can learn
        self.bench: Learners | Sweeps | None = None
        self.literal: dict[Cell, tuple[float, float]] = {}  # the mean, and the pseudocode's result
        self.pace: Pace | None = None
        self.speed = 1.0
        self.undos: deque[World] = deque(maxlen=UNDOS)
        self.redos: list[World] = []
        self._set_aside: dict[str, Learners | Sweeps] = {}  # those of the other modes
        self._gesture: object = None
        self._solved: World | None = None
        self._queue: deque[Work[None]] = deque()
        self._due = self._elapsed = 0.0
        self.restart()

    @property
    def learners(self) -> list[Learner]:
        return [*self.bench.all] if isinstance(self.bench, Learners) else []

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def moving(self) -> bool:
        return self.busy or bool(self.pace) or any(learner.moving for learner in self.learners)

    @property
    def _best_policy(self) -> Mapping[Cell, int]:
        return self.truth.policy if self.truth else {}

    # Changing the setup

    def change(self, setup: Setup, gesture: object = None) -> None:
        """Take a new setup. Changes with the same gesture, such as one drag, are undone as one."""
        old, self.setup = self.setup, setup
        if setup.world != old.world:
            if gesture is None or gesture != self._gesture:
                self.undos.append(old.world)
            self.redos.clear()
            self._gesture = gesture
        if replace(setup, mode=old.mode, race=old.race, show=old.show, layer=old.layer) != old:
            self._start_afresh()
        elif (setup.mode, setup.race) != (old.mode, old.race):
            if self.bench:
                self._set_aside[old.mode] = self.bench
            if setup.race != old.race:
                self._set_aside.pop("race", None)
            self.restart()

    def before(self, gesture: object) -> World:
        """The world as it was when a gesture began."""
        return self.undos[-1] if gesture == self._gesture and self.undos else self.setup.world

    def undo(self) -> None:
        if self.undos:
            self.redos.append(self.setup.world)
            self._return_to(self.undos.pop())

    def redo(self) -> None:
        if self.redos:
            self.undos.append(self.setup.world)
            self._return_to(self.redos.pop())

    def restart(self) -> None:
        """Forget what was learnt in this mode."""
        self.bench, self.pace, self.problem = None, None, ""
        self.solving = self.setup.world != self._solved
        self._queue = deque([self._prepare()])

    # The controls

    def step(self, direction: int | None = None) -> None:
        """One step or sweep. With a direction, the player steers."""
        self._command(self._step(direction))

    def rewind(self) -> None:
        self._command(self._rewind())

    def go(self, pace: Pace) -> None:
        """Start moving at a pace; or stop, if that is the pace already."""
        self._command(self._go(None if pace == self.pace else pace))

    def animate(self, seconds: float, instant: bool = False) -> None:
        """Let time pass: motions go on, and the pace calls for its next steps."""
        seconds *= self.speed
        hurried = 1 + 4 * self._elapsed if self.pace == "episode" else 1
        for learner in self.learners:
            learner.animate(1e9 if instant else seconds * hurried)
        if not self.bench or any(learner.carry for learner in self.learners):
            return
        # The beat goes on while a step's work is spread over frames.
        if self.pace == "play" and not (self.busy and self._due >= 1):
            self._due += seconds / (STEP_SECONDS * 1.2 if self.learners else SWEEP_SECONDS)
        elif self.pace == "episode":
            # It gathers speed, so that even a very long episode is over in a few seconds.
            self._elapsed = 6 if instant else min(6, self._elapsed + seconds)
            self._due += seconds * 9 * 4**self._elapsed
        if self.pace and self._due >= 1 and not self.busy:
            count, self._due = int(self._due), self._due % 1
            self._queue.append(self._go_on(self.bench, count))

    def work(self) -> None:
        """Do one slice of the queued work."""
        if self._queue and next(self._queue[0], None) is None:
            self._queue.popleft()

    def _return_to(self, world: World) -> None:
        self.setup, self._gesture = self.setup.with_world(world), None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._set_aside, self.literal = {}, {}
        self.restart()

    def _command(self, work: Work[None]) -> None:
        """Any control stops the pace. Keys that are held down do not pile up."""
        self.pace = None
        if len(self._queue) < 8:
            self._queue.append(work)

    def _step(self, direction: int | None) -> Work[None]:
        self.pace = None
        if self.bench:
            yield from self.bench.remember()
            yield from self.bench.step(1, direction)

    def _rewind(self) -> Work[None]:
        self.pace = None
        if self.bench:
            yield from self.bench.rewind()

    def _go(self, pace: Pace | None) -> Work[None]:
        if not (bench := self.bench) or not pace:
            self.pace = None
            return
        self.pace, self._due, self._elapsed = pace, 1.0, 0.0
        for learner in self.learners:
            learner.carry = None
        if pace != "play":
            yield from bench.remember()
        if pace == "full":
            while self.pace == "full" and (yield from bench.hurry()):
                pass
            yield from bench.settle()
            self.pace = None

    def _go_on(self, bench: Learners | Sweeps, count: int) -> Work[None]:
        if self.pace == "play":
            yield from bench.remember()
        if isinstance(bench, Sweeps):
            yield from bench.step()
            over = bench.settled
        else:
            episodes, scripted = bench.episodes, bench.all[0].scripted
            yield from bench.step(count)
            over = bench.episodes > episodes and self.pace == "episode"
            over |= scripted and not bench.all[0].scripted
        if over:
            self.pace = None

    # Getting ready

    def _prepare(self) -> Work[None]:
        setup = self.setup
        if self.solving:
            model, truth, unsolvable = Model(setup.world), None, ""
            try:
                truth = yield from policy_iteration(model, self._best_policy)
            except InputError as error:
                unsolvable = str(error)
            self.model, self.truth, self.unsolvable = model, truth, unsolvable
            self._solved, self.solving = setup.world, False
        try:
            if setup.mode in self._set_aside:
                self.bench = self._set_aside.pop(setup.mode)
                yield from self.bench.settle()
            elif setup.mode == "solve":
                self.bench = Sweeps(self.model, self.truth)
            elif setup.mode == "race":
                racers = []
                for name, settings in setup.entrants().items():
                    racers.append(self._learner(name, settings))
                    yield 0.0
                self.bench = Learners(racers, RACES[setup.race].episodes)
            elif setup.mode == "learn":
                settings = setup.settings
                given = setup.sequences if settings.passive else ""
                script = self._script(given) if given else []
                learner = self._learner(AGENT_NAMES[settings.agent], settings, script)
                if script:
                    yield from self._compare(script)
                self.bench = Learners(
                    [learner], PASSIVE_BURST if settings.passive else ACTIVE_BURST
                )
        except InputError as error:
            self.problem = str(error)

    def _script(self, sequences: str) -> list[Step]:
        try:
            return read_sequences(sequences, self.model)
        except InputError as error:
            raise InputError(f"Mend or clear the sequences. {error}") from None

    def _learner(self, name: str, settings: Settings, script: list[Step] | None = None) -> Learner:
        if self.unsolvable and settings.passive and not self.model.world.walk:
            raise InputError(self.unsolvable)
        run = Run(self.model, settings, self._best_policy)
        return Learner(name, run, self.truth, script or ())

    def _compare(self, script: list[Step]) -> Work[None]:
        """Find the cells for which the lecture's pseudocode, traced literally, gives no mean."""
        if self.truth:
            report = yield from learn(self.model, Settings("lms"), 0, script)
            literal = (yield from trace_literally(report.run, script)).utilities
            self.literal = {
                cell: (mean, literal[cell])
                for cell, mean in sorted(report.learnt.utilities.items())
                if abs(mean - literal[cell]) > 1e-9
            }
