"""The Grid Lab: a setup, its exact answer, and the controls that drive the learning or solving.

Anything that may take long joins a queue of work, of which the scene does a little each frame.
"""

from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from game.rules.grid.learner import Learner
from game.rules.grid.motion import STEP_SECONDS
from game.rules.grid.progress import START, Move, Progress
from game.rules.grid.sequences import read_script
from game.rules.grid.setup import RACES, Setup
from game.rules.grid.solving import Solving
from game.rules.grid.training import Training
from game.rules.grid.worlds import Problem
from learning.errors import InputError
from learning.mdp.estimate import Estimate
from learning.mdp.exact import evaluating, solving
from learning.mdp.model import MDP, Policy
from learning.mdp.run import Run, Step
from learning.mdp.sweeps import Sweep
from learning.work import Work

Pace: TypeAlias = Literal["episode", "play", "full"]
Activity: TypeAlias = Training | Solving

PASSIVE_BURST = 10_000
ACTIVE_BURST = 1_000
UNDOS = 200
SWEEP_SECONDS = 0.5


class _Left(NamedTuple):
    """What was learnt or solved when the player turned to something else."""

    inputs: object = None
    progress: Progress = START
    activity: Activity | None = None  # unless it was in the middle of some work


class Lab:
    def __init__(self, setup: Setup, progress: Progress = START) -> None:
        self.setup = setup
        self.truth: Estimate | None = None  # while `solving`, it may be out of date
        self.solving = True
        self.unsolvable = ""  # why there is no exact answer
        self.problem = ""  # why nobody can learn
        self.activity: Activity | None = None
        self.pace: Pace | None = None
        self.speed = 1.0
        self.undos: deque[Problem] = deque(maxlen=UNDOS)
        self.redos: list[Problem] = []
        self._left: dict[str, _Left] = {}  # by mode
        self._gesture: object = None
        self._solved: object = None  # what the truth is the answer to
        self._queue: deque[Work[None]] = deque()
        self._due = self._elapsed = 0.0
        self._begin(progress)

    @property
    def mdp(self) -> MDP:
        return self.setup.world.mdp

    @property
    def learners(self) -> Sequence[Learner]:
        return self.activity.learners if isinstance(self.activity, Training) else ()

    @property
    def solver(self) -> Solving | None:
        return self.activity if isinstance(self.activity, Solving) else None

    @property
    def progress(self) -> Progress:
        return self.activity.progress if self.activity else self._wanted

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def moving(self) -> bool:
        return self.busy or bool(self.pace) or any(learner.moving for learner in self.learners)

    # Changing the setup

    def open(self, setup: Setup, progress: Progress = START) -> None:
        """Go to another world altogether, or to a link's state. Undo starts afresh there."""
        self.setup, self._gesture, self._left = setup, None, {}
        self.undos.clear()
        self.redos.clear()
        self._begin(progress)

    def change(self, setup: Setup, gesture: object = None) -> None:
        """Take a new setup. Changes with the same gesture, such as one drag, are undone as one."""
        if setup.world != self.setup.world:
            if gesture is None or gesture != self._gesture:
                self.undos.append(self.setup.world)
            self.redos.clear()
            self._gesture = gesture
        self.take(setup)

    def take(self, setup: Setup) -> None:
        """Each mode keeps its progress for as long as what that depends on is the same."""
        old, self.setup = self.setup, setup
        if (setup.mode, setup.inputs) != (old.mode, old.inputs):
            if self.progress != START:
                at_rest = None if self.busy else self.activity
                self._left[old.mode] = _Left(old.inputs, self.progress, at_rest)
            returning = self._left.get(setup.mode, _Left()).inputs == setup.inputs
            self._begin(*(self._left.pop(setup.mode) if returning else _Left())[1:])

    def before(self, gesture: object) -> Problem:
        """The world as it was when a gesture began."""
        return self.undos[-1] if gesture == self._gesture and self.undos else self.setup.world

    def cancel(self, gesture: object) -> None:
        """Take back what a gesture did, and leave nothing to redo."""
        if gesture == self._gesture and self.undos:
            self._return_to(self.undos.pop())

    def undo(self) -> None:
        if self.undos:
            self.redos.append(self.setup.world)
            self._return_to(self.undos.pop())

    def redo(self) -> None:
        if self.redos:
            self.undos.append(self.setup.world)
            self._return_to(self.redos.pop())

    # The controls

    def step(self, move: Move | None = None) -> None:
        """One step or sweep. A number is so many steps of an episode; a word is a solver's move."""
        self._command(self._step(move))

    def steer(self, action: str) -> None:
        self._command(self._steer(action))

    def rewind(self) -> None:
        self._command(self._rewind())

    def restart(self) -> None:
        """Forget what was learnt in this mode. Rewind brings it back."""
        self._command(self._restart())

    def go(self, pace: Pace) -> None:
        """Start moving at a pace; or stop, if that is the pace already."""
        self._command(self._go(None if pace == self.pace else pace))

    def animate(self, seconds: float, instant: bool = False) -> None:
        """Let time pass: motions go on, and the pace calls for its next steps."""
        seconds *= self.speed
        hurried = 1 + 4 * self._elapsed if self.pace == "episode" else 1
        for learner in self.learners:
            learner.animate(1e9 if instant else seconds * hurried)
        if not self.activity or any(learner.carry for learner in self.learners):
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
            self._queue.append(self._go_on(self.activity, count))

    def work(self) -> None:
        """Do one slice of the queued work."""
        try:
            if self._queue and next(self._queue[0], None) is None:
                self._queue.popleft()
        except InputError:
            self.pace = None
            raise

    def _return_to(self, world: Problem) -> None:
        self._gesture = None
        self.take(self.setup.with_world(world))

    def _begin(self, progress: Progress, activity: Activity | None = None) -> None:
        self.activity, self.pace, self.problem = None, None, ""
        self.solving = self.setup.question != self._solved
        self._wanted = progress
        self._queue = deque([self._prepare(activity)])

    def _command(self, work: Work[None]) -> None:
        """Any control stops the pace. Keys that are held down do not pile up."""
        if self.activity and self.pace == "full":
            self.activity.stop()
        self.pace = None
        if len(self._queue) < 8:
            self._queue.append(work)

    def _step(self, move: Move | None) -> Work[None]:
        self.pace = None
        if isinstance(self.activity, Training):
            self.activity.remember()
            yield from self.activity.step(move if isinstance(move, int) else 1)
        elif self.activity:
            yield from self.activity.step(move)

    def _steer(self, action: str) -> Work[None]:
        self.pace = None
        if isinstance(self.activity, Training):
            yield from self.activity.steer(action)

    def _rewind(self) -> Work[None]:
        self.pace = None
        if self.activity:
            yield from self.activity.rewind()

    def _restart(self) -> Work[None]:
        self.pace = None
        if self.activity and self.progress != START:
            self.activity.remember()
            yield from self.activity.reach(START)

    def _go(self, pace: Pace | None) -> Work[None]:
        if not (activity := self.activity) or not pace:
            self.pace = None
            return
        self.pace, self._due, self._elapsed = pace, 1.0, 0.0
        for learner in self.learners:
            learner.carry = None
        if pace == "episode":
            activity.remember()
        elif pace == "full":
            yield from activity.rush()
            self.pace = None

    def _go_on(self, activity: Activity, count: int) -> Work[None]:
        if isinstance(activity, Solving):
            yield from activity.step()
            over = activity.finished
        else:
            if self.pace == "play":
                activity.remember()
            episodes, scripted = activity.episodes, activity.learners[0].scripted
            yield from activity.step(count)
            over = activity.episodes > episodes and self.pace == "episode"
            over |= scripted and not activity.learners[0].scripted
        if over:
            self.pace = None

    # Getting ready

    def _prepare(self, resumed: Activity | None) -> Work[None]:
        setup = self.setup
        if self.solving:
            yield from self._solve()
        if resumed:
            self.activity = resumed
            return
        try:
            if setup.mode == "solve":
                policy = None if setup.method == "values" else self._policy()
                self.activity = Solving(Sweep(self.mdp, policy), self.truth, setup.improves)
            elif setup.mode != "edit":
                self.activity = self._training()
        except InputError as error:
            self.problem = str(error)
        if self.activity and self._wanted != START:
            self.pace = "full"
            yield from self.activity.reach(self._wanted)
            self.pace = None

    def _solve(self) -> Work[None]:
        policy, guess = self.setup.judged_policy, self.truth.policy if self.truth else {}
        mdp, truth, unsolvable = self.mdp, None, ""
        yield 0.0
        try:
            truth = yield from solving(mdp, guess) if policy == "best" else evaluating(mdp, policy)
        except InputError as error:
            unsolvable = str(error)
        self.truth, self.unsolvable = truth, unsolvable
        self._solved, self.solving = self.setup.question, False

    def _policy(self) -> Policy:
        """The one that a passive agent follows, or that a solver starts from."""
        if (policy := self.setup.followed_policy) != "best":
            return policy
        if self.truth and self.truth.policy:
            return self.truth.policy
        if self.mdp.has_choices and not (self.setup.sequences and self.setup.mode == "learn"):
            raise InputError(self.unsolvable)
        return "random"

    def _training(self) -> Training:
        setup, mdp, truth = self.setup, self.mdp, self.truth
        policy = self._policy() if setup.passive else None
        script = self._script() if setup.mode == "learn" and setup.sequences else []

        def enter() -> list[Learner]:
            entrants = setup.entrants().items()
            return [Learner(name, Run(mdp, how, policy), truth, script) for name, how in entrants]

        if setup.mode == "race":
            return Training(enter, RACES[setup.race].episodes)
        planning = setup.settings.agent == "dyna-q"
        usual = RACES["dyna"].episodes if planning else ACTIVE_BURST
        return Training(enter, PASSIVE_BURST if setup.passive else usual)

    def _script(self) -> list[Step]:
        try:
            return read_script(self.setup.sequences, self.mdp, self.setup.settings)
        except InputError as error:
            raise InputError(f"Mend or clear the sequences. {error}") from None
