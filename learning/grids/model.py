"""A world as a Markov decision process, whose states are its cells."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from learning.grids.directions import ARROWS, EXIT, STAY, WALK, words_for
from learning.grids.world import REWARD_RULES, Cell, World, cell_name
from learning.mdp.estimate import Estimate
from learning.mdp.model import END, MDP, Action, Outcome


class Model(MDP):
    """`cells[state]` is a state's cell. A walk has one action, and an exit has none.

    Under the `exit` rule, an exit has the one action that leads to END, which is the last state.
    """

    state_pattern = r"[(\[]?\ *\d{1,4}\ *,\ *\d{1,4}(?![\d.])\ *[)\]]?"

    def __init__(self, world: World) -> None:
        self.world, self.name, self.gamma = world, world.name, world.gamma
        self.cells = [cell for cell in world.cells() if world.is_state(cell)]
        ending = world.reward_rule == "exit" and bool(world.exits)
        self.labels = [*self.cells, *[END] * ending]
        self.names = [*map(cell_name, self.cells), *["end"] * ending]
        self.states = {label: state for state, label in enumerate(self.labels)}
        self.starts = [Outcome(1.0, self.states[world.start], 0.0)]
        self.actions = [*map(self._actions, self.cells), *[()] * ending]
        worth = world.exits if world.reward_rule == "state" else {}
        self.exits = {
            state: worth.get(label, 0.0)
            for state, label in enumerate(self.labels)
            if not self.actions[state]
        }

    @cached_property
    def moves(self) -> list[list[list[Outcome]]]:  # type: ignore[override]
        """Worked out at the first use, since a world that is being painted needs none."""
        return [*map(self._moves, self.labels, self.actions)]

    @property
    def has_choices(self) -> bool:
        return not self.world.walk

    def outcome(self, cell: Cell, there: Cell, chance: float = 1.0, bump: bool = False) -> Outcome:
        """What comes of moving from a cell to the next."""
        world = self.world
        if there in world.cliffs:
            return Outcome(chance, self.start, world.cliff_reward, there)
        if cell in world.teleports:
            reward = world.teleports[cell].reward
            reward += world.exits.get(there, 0.0) if world.reward_rule == "entry" else 0.0
        elif bump and world.bump_reward is not None:
            reward = world.bump_reward
        else:
            reward = world.reward(there if world.reward_rule == "entry" else cell)
        return Outcome(chance, self.states[there], reward)

    def with_gamma(self, gamma: float) -> "Model":
        return Model(replace(self.world, gamma=gamma))

    def action_name(self, state: int, action: int) -> str:
        """A diagonal is spelt out, since few fonts have an arrow for it."""
        way: str = self.actions[state][action]
        return way if "-" in way else ARROWS[way]

    def action_words(self, action: Action) -> Iterable[str]:
        return words_for(action)

    def hope(self) -> float:
        best_step = max(0.0, *self.world.step_rewards())
        return max([0.0, *self.world.exits.values()]) + best_step / max(1 - self.gamma, 0.01)

    def under_other_rules(self) -> Mapping[str, MDP]:
        others = (rule for rule in REWARD_RULES if rule != self.world.reward_rule)
        return {rule: replace(self.world, reward_rule=rule).mdp for rule in others}

    def intended(self, state: int, action: int) -> list[Outcome]:
        direction = self.actions[state][action]
        if direction in (EXIT, WALK):
            return self.moves[state][action]
        return self._outcomes(self.cells[state], [(direction, 1.0)])

    def steered(self, state: int, wish: Any) -> Outcome | None:
        """On a walk, the step in a direction. On an exit, any wish leaves."""
        world, cell = self.world, self.cells[state]
        if cell in world.exits:
            return self.moves[state][0][0]
        if world.walk and wish in self._open(cell):
            return self.outcome(cell, world.landing(cell, wish))
        return None

    def svg(self, estimate: Estimate, caption: str = "") -> str:
        from learning.grids.svg import world_svg

        return world_svg(self.world, estimate, caption)

    def _open(self, cell: Cell) -> list[str]:
        """The moves that no wall or edge is in the way of."""
        world = self.world
        return [way for way in world.actions if way == STAY or world.neighbour(cell, way) != cell]

    def _actions(self, cell: Cell) -> tuple[str, ...]:
        world = self.world
        if cell in world.exits:
            return (EXIT,) if world.reward_rule == "exit" else ()
        if world.walk:
            return (WALK,)
        return world.actions if world.can_bump else (*self._open(cell),) or (STAY,)

    def _moves(self, cell: Cell, actions: Iterable[str]) -> list[list[Outcome]]:
        world = self.world
        if cell is END or cell in world.exits:
            return [[Outcome(1.0, self.states[END], world.exits[cell])] for _ in actions]
        if world.walk:
            ways = self._open(cell) or [STAY]
            return [self._outcomes(cell, [(way, 1 / len(ways)) for way in ways])]
        landings = {way: self._landing(cell, way) for way in (*world.actions, *actions)}
        return [self._outcomes(cell, self._slips[action], landings) for action in actions]

    @cached_property
    def _slips(self) -> dict[str, list[tuple[str, float]]]:
        """The directions in which each action may go, with their chances."""
        ring, slip = [way for way in self.world.actions if way != STAY], self.world.slip
        return {STAY: [(STAY, 1.0)]} | {
            way: [(way, 1 - slip), (ring[n - 1], slip / 2), (ring[(n + 1) % len(ring)], slip / 2)]
            for n, way in enumerate(ring)
        }

    def _landing(self, cell: Cell, way: str) -> tuple[Cell, bool]:
        """Where a move ends, and whether it counts as a bump."""
        world, there = self.world, self.world.landing(cell, way)
        priced = world.bump_reward is not None and way != STAY
        return there, priced and there == cell == world.neighbour(cell, way)

    def _outcomes(
        self,
        cell: Cell,
        ways: Iterable[tuple[str, float]],
        landings: Mapping[str, tuple[Cell, bool]] | None = None,
    ) -> list[Outcome]:
        chances: dict[tuple[Cell, bool], float] = {}
        for way, chance in ways:
            landing = landings[way] if landings else self._landing(cell, way)
            chances[landing] = chances.get(landing, 0.0) + chance
        return [self.outcome(cell, there, p, bump) for (there, bump), p in chances.items() if p]
