"""What the lab's panels share: the lab itself, and what the player has open or in hand."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from game.links import Fields
from game.rules.grid.lab import Lab, Pace
from game.rules.grid.learner import Learner
from game.rules.grid.progress import START, Move, Progress
from game.rules.grid.setup import Setup
from game.rules.grid.worlds import Problem, has_choices, preset
from game.scenes.grid.own_worlds import OwnWorlds
from game.shell import Shell
from game.ui.motion import clamp
from game.views.check import Check
from game.views.grid import NOTHING, GridView
from game.views.mdp_table import StateTable
from learning.errors import InputError
from learning.grids.world import Cell, World
from learning.mdp.estimate import Estimate, difference
from learning.mdp.model import MDP, Action, State
from learning.mdp.working import DYNA_PLANNING, Update
from learning.notation import Notation

FIRST = Setup(preset("random-walk"))
MOST_ZOOM = 6

_ROUTE_FROM = 50  # episodes


class Context:
    """`link` gives the fields of the present state, for Back to return to."""

    def __init__(self, shell: Shell, link: Callable[[], Fields]) -> None:
        self.shell, self._link = shell, link
        self.lab = Lab(FIRST)
        self.own = OwnWorlds(shell.things)
        self.views = [GridView() for _ in range(3)]
        self.table = StateTable()
        self.check = Check(shell)
        self.dialog = ""
        self.tab = ""  # the mode's first, if it has none of this name
        self.chosen: State = None  # a state's label, or any cell of a map
        self.racer = 0  # whose state is open
        self.action: int | None = None  # whose chances are open; by default the policy's
        self.opened: int | None = None  # which update, counted back from the newest
        self.steering = False
        self.way = 0  # which action to steer with, where there are too many for buttons
        self.painting_arrows = False
        self.brush = "wall"
        self.reward, self.wind = 1.0, 1  # for the brushes that need them
        self.teleport_from: Cell | None = None  # the first of its two cells
        self.stroke: Cell | None = None  # where the brush last was
        self.strokes = 0
        self.stroke_began: tuple[Cell | None, Mapping[State, Action]] = None, {}  # with the arrows
        self.draft = ""  # sequences, as they are being typed
        self.source: str | None = None  # the world's text, if it is being changed
        self.refusal = ""  # why what was typed cannot be used
        self._derived: dict[str, tuple[object, Estimate]] = {}  # by learner, with its sources

    # What there is to show

    @property
    def setup(self) -> Setup:
        return self.lab.setup

    @property
    def world(self) -> Problem:
        return self.lab.setup.world

    @property
    def mdp(self) -> MDP:
        return self.lab.mdp

    @property
    def grid(self) -> World | None:
        return self.world if isinstance(self.world, World) else None

    @property
    def map(self) -> World | None:
        """The world, if it is drawn as a map."""
        return None if self.setup.table else self.grid

    @property
    def noun(self) -> str:
        return "cell" if self.grid else "state"

    @property
    def notation(self) -> Notation:
        return self.shell.notation

    @property
    def begun(self) -> bool:
        """Until it has, the lab shows only what the first step needs."""
        return self.lab.progress != START or self.setup != FIRST

    @property
    def cell(self) -> Cell | None:
        inside = self.grid and self.chosen is not None and self.grid.contains(self.chosen)
        return self.chosen if inside else None

    @property
    def state(self) -> int | None:
        return None if self.chosen is None else self.mdp.states.get(self.chosen)

    @property
    def layers(self) -> list[str]:
        walked = self.setup.mode in ("learn", "race")
        return ["utilities", *["q"] * has_choices(self.world), *["visits"] * walked]

    @property
    def layer(self) -> str:
        """The chosen layer, unless there is no such thing in this world or mode."""
        return self.setup.layer if self.setup.layer in self.layers else "utilities"

    @property
    def learner(self) -> Learner | None:
        learners = self.lab.learners
        return learners[self.racer % len(learners)] if learners else None

    @property
    def update(self) -> Update | None:
        """The one whose working shows: by default the newest that came of a real step."""
        if not (learner := self.learner) or not (updates := learner.updates):
            return None
        if self.opened is not None and self.opened < len(updates):
            return updates[-1 - self.opened]
        if learner.carry:
            return learner.carry.updates[learner.carry.index]
        return next((u for u in reversed(updates) if u.rule is not DYNA_PLANNING), updates[-1])

    @property
    def shows_ties(self) -> bool:
        """An exact answer shows every best action. An agent or a given policy takes one."""
        setup = self.setup
        if setup.mode == "edit":
            return True
        if setup.show == "true":
            return setup.judged_policy == "best"
        return setup.show == "learnt" and setup.mode == "solve" and setup.method == "values"

    def learnt(self, learner: Learner | None) -> Estimate:
        if self.lab.solver:
            return self.lab.solver.estimate
        return learner.shown() if learner else NOTHING

    def shown(self, learner: Learner | None) -> Estimate:
        """What a board shows: learnt, true, or their difference."""
        learnt, truth = self.learnt(learner), self.lab.truth or NOTHING
        if self.setup.mode == "edit":
            return truth
        if self.setup.show == "learnt":
            return learnt
        sources, name = (learnt, truth, self.setup.show), learner.name if learner else ""
        if name not in self._derived or self._derived[name][0] != sources:
            true = self.setup.show == "true"
            made = replace(truth, visits=learnt.visits) if true else difference(learnt, truth)
            self._derived[name] = sources, made
        return self._derived[name][1]

    def scale(self, shown: Estimate) -> float:
        """Of the colours. The truth sets it, so that a difference is seen to fade."""
        scale = (self.lab.truth or shown).extent or 1.0
        scale /= 3 if self.setup.show == "difference" and self.setup.mode != "edit" else 1
        return max(scale, shown.extent)

    def shows_route(self, learner: Learner) -> bool:
        """Between episodes, the way that a practised agent has found is worth pointing out."""
        run = learner.run
        resting = not (run.episode_steps or self.lab.pace or self.opened is not None)
        practised = learner.judged and run.episodes >= _ROUTE_FROM
        return practised and resting and self.setup.show == "learnt" and bool(self.map)

    # Changing the setup

    def take(self, setup: Setup, gesture: object = None) -> None:
        """If that restarts the learning or drops typed sequences, it can be undone."""
        old, progress = self.setup, self.lab.progress
        self.dialog = ""
        if setup.world != old.world:
            setup = replace(setup, world=self.own.edited(setup.world))
        self.lab.change(setup, gesture)
        self.catch_up(old)
        if setup.mode == old.mode and setup.inputs != old.inputs:
            self.opened = None
            if old.sequences and not setup.sequences:
                self._offer("The sequences are cleared.", partial(self.take, old))
            elif progress != START and self.lab.progress == START:
                what = "solving" if setup.mode == "solve" else "learning"
                self._offer(f"The {what} starts again.", partial(self.take, old))

    def set(self, **changes: Any) -> None:
        self.take(replace(self.setup, **changes))

    def set_settings(self, **changes: Any) -> None:
        self.take(self.setup.with_settings(**changes))

    def set_world(self, world: Problem, gesture: object = None) -> None:
        self.take(self.setup.with_world(world), gesture)

    def go_to(self, setup: Setup) -> None:
        """Another world altogether. Back returns to this one, and so does the offer to undo."""
        old, progress, draft = self.setup, self.lab.progress, self.draft
        self.shell.new_step(self._link())
        self.open(setup)

        def undo() -> None:
            self.open(old, progress)
            self.draft = draft

        built_in = self.own.is_plain_preset(old.world)
        if progress != START or draft or old.arrows or not built_in:
            self._offer(f"Left {old.world.name or 'your world'}.", undo)

    def open(self, setup: Setup, progress: Progress = START) -> None:
        old = self.setup
        self.own.save(old.world)
        self.lab.open(replace(setup, world=self.own.opened(setup.world)), progress)
        self.catch_up(old)
        self.dialog, self.draft, self.source, self.refusal = "", setup.sequences, None, ""
        self.chosen = self.action = self.opened = self.teleport_from = None
        self.steering = self.painting_arrows = False
        self.redraw()

    def catch_up(self, old: Setup) -> None:
        """Drop what was open or in hand, if it no longer fits the setup."""
        setup = self.setup
        if setup.sequences != old.sequences:
            self.draft, self.refusal = setup.sequences, ""
        if setup.mode != old.mode:
            self.tab, self.steering, self.opened, self.refusal = "", False, None, ""
        if setup.world != old.world:
            self.source, self.refusal, self.action, self.teleport_from = None, "", None, None
        if isinstance(setup.world, World) != isinstance(old.world, World):
            self.chosen = None
        self.painting_arrows &= setup.policy_name == "painted"

    def undo(self, redo: bool = False) -> None:
        old = self.setup
        (self.lab.redo if redo else self.lab.undo)()
        if self.world is not old.world:
            self.lab.take(replace(self.setup, world=self.own.edited(self.world)))
            self.catch_up(old)

    def cancel_stroke(self) -> None:
        self.lab.cancel(self.strokes)
        self.set(arrows=self.stroke_began[1])
        self.own.unsaved = True
        if not self.lab.undos:
            self.own.unmake()

    def _offer(self, text: str, undo: Callable[[], object]) -> None:
        mode = self.setup.mode
        self.shell.offer_undo(
            text, undo, lambda: self.lab.progress == START and self.setup.mode == mode
        )

    # Looking

    def redraw(self) -> None:
        self.views, self.table = [GridView() for _ in self.views], StateTable()

    def show_panel(self, name: str) -> None:
        self.tab, self.refusal = name, ""

    def select(self, chosen: State, racer: int | None = None) -> None:
        self.chosen, self.action = chosen, None
        self.racer = self.racer if racer is None else racer
        if not (self.painting or self.painting_arrows or self.tab == "Check"):
            self.tab = "" if chosen is None else "Cell"

    @property
    def painting(self) -> bool:
        """A brush is in hand only while its panel is open."""
        in_hand = self.tab not in ("Rules", "Cell", "Text") and self.brush != "look"
        return self.setup.mode == "edit" and bool(self.map) and in_hand

    def zoom(self, factor: float) -> None:
        if self.map and self.views[0].zoom == 1:
            self.look_at(self.cell or self.map.start)
        for view in self.views if self.map else ():
            view.zoom = clamp(round(view.zoom * factor, 6), 1, MOST_ZOOM)

    def look_at(self, position: tuple[float, float]) -> None:
        for view in self.views:
            view.centre = position

    # The controls

    def step(self, move: Move | None = None) -> None:
        self._watch()
        self._drive(partial(self.lab.step, move))

    def go(self, pace: Pace) -> None:
        if pace != "full":
            self._watch()
        self._drive(partial(self.lab.go, pace))

    def rewind(self) -> None:
        self._drive(self.lab.rewind)

    def restart(self) -> None:
        self._drive(self.lab.restart)

    def steer(self, action: str) -> None:
        if self.learner and self.learner.scripted:
            raise InputError("The robot is following your sequences. Finish or clear them first.")
        self._drive(partial(self.lab.steer, action))

    def _watch(self) -> None:
        """Whoever steps through their sequences wants to see each update."""
        if self.tab == "Sequences" and self.draft == self.setup.sequences != "":
            self.tab = ""

    def _drive(self, control: Callable[[], None]) -> None:
        self.opened, self.painting_arrows = None, False
        if self.lab.solver and self.setup.show == "true" and self.lab.progress == START:
            self.set(show="learnt")  # or the first sweep would seem to do nothing
        control()
