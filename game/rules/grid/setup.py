"""All that the player has chosen in the Grid Lab."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from game.rules.grid.worlds import Problem, has_choices, preset, preset_of, renamed
from learning.grids.catalogue import EPISODES
from learning.grids.world import World
from learning.mdp.model import Action, Policy, State
from learning.mdp.settings import AGENT_NAMES, Settings

MODES = ("learn", "race", "solve", "edit")
SHOWS = ("learnt", "true", "difference")
LAYERS = ("utilities", "q", "visits")
METHODS = {
    "values": "Value iteration",
    "evaluation": "Policy evaluation",
    "policies": "Policy iteration",
}
POLICIES = ("best", "random", "painted")
USUAL = Settings("lms")


class Race(NamedTuple):
    title: str
    question: str
    world: str
    racers: Mapping[str, Mapping[str, Any]]  # by name: the settings that are each one's own
    episodes: int = 500  # at full speed
    alpha: float | None = None
    epsilon: float | None = None


RACES = {
    "passive": Race(
        "LMS, TD and ADP",
        "All three see the same walks. Which learns most from them?",
        "random-walk",
        {"LMS": {"agent": "lms"}, "TD": {"agent": "td"}, "ADP": {"agent": "adp"}},
    ),
    "explore": Race(
        "Greedy and exploring",
        "Does it pay to try what seems worse?",
        "slippery",
        {
            "Greedy": {"agent": "q", "exploration": "greedy"},
            "ε-greedy": {"agent": "q", "exploration": "epsilon"},
            "Optimist": {"agent": "q", "exploration": "optimism"},
        },
    ),
    "cliff": Race(
        "Q-learning and SARSA",
        "One counts on its best next action, the other on the one that it really takes.",
        "cliff",
        {"Q-learning": {"agent": "q"}, "SARSA": {"agent": "sarsa"}},
        alpha=0.25,
        epsilon=0.1,
    ),
    "dyna": Race(
        "Dyna-Q and Q-learning",
        "How many real steps do 5, or 50, imagined ones after each step save?",
        "dyna-maze",
        {
            "Q-learning": {"agent": "q"},
            "Dyna-Q 5": {"agent": "dyna-q", "planning": 5},
            "Dyna-Q 50": {"agent": "dyna-q", "planning": 50},
        },
        episodes=50,
        alpha=0.1,
        epsilon=0.1,
    ),
}


@dataclass(frozen=True)
class Setup:
    world: Problem
    settings: Settings = USUAL
    mode: str = "learn"
    race: str = "passive"
    sequences: str = ""
    show: str = "learnt"
    layer: str = "utilities"
    table: bool = False  # list the states, even if they could be drawn
    method: str = "values"
    policy: str = ""  # one of POLICIES; by default random for a solver, and best for an agent
    arrows: Mapping[State, Action] = field(default_factory=dict)  # the painted policy
    race_settings: Settings | None = None  # once a race has its own

    @property
    def current_settings(self) -> Settings:
        return (self.mode == "race" and self.race_settings) or self.settings

    @property
    def passive(self) -> bool:
        """Whether those who learn in this mode follow a policy that they are given."""
        return self.race == "passive" if self.mode == "race" else self.settings.passive

    @property
    def improves(self) -> bool:
        return self.mode == "solve" and self.method == "policies" and has_choices(self.world)

    @property
    def policy_name(self) -> str | None:
        """Which policy is followed or evaluated, if one is."""
        solving = self.mode == "solve"
        uses = self.method != "values" if solving else self.mode != "edit" and self.passive
        if not (uses and has_choices(self.world)):
            return None
        return self.policy or ("random" if solving else "best")

    @property
    def followed_policy(self) -> Policy:
        """Where no arrow is painted, each action is equally likely."""
        name = self.policy_name or "best"
        if name != "painted":
            return name
        mdp = self.world.mdp
        offered = {
            label: action
            for label, action in self.arrows.items()
            if label in mdp.states and action in mdp.actions[mdp.states[label]]
        }
        return offered or "random"

    @property
    def judged_policy(self) -> Policy:
        """The one whose utilities are the truth."""
        return "best" if self.improves else self.followed_policy

    @cached_property
    def question(self) -> object:
        """All that the exact answer depends on."""
        return renamed(self.world, ""), self.judged_policy

    @cached_property
    def inputs(self) -> object:
        """All that this mode's learning or solving depends on."""
        own = {
            "learn": (self.settings, self.sequences),
            "race": self.entrants(),
            "solve": (self.method, self.followed_policy),
        }
        return self.question, own.get(self.mode)

    def entrants(self) -> dict[str, Settings]:
        """Those who learn, by name."""
        settings = self.current_settings
        if self.mode != "race":
            return {AGENT_NAMES[settings.agent]: settings}
        return {name: replace(settings, **own) for name, own in RACES[self.race].racers.items()}

    def with_settings(self, **changes: Any) -> "Setup":
        settings = replace(self.current_settings, **changes)
        if self.mode == "race":
            return replace(self, race_settings=settings)
        return replace(self, settings=settings)

    def with_world(self, world: Problem) -> "Setup":
        """Without actions there is no use for active agents, so they make way."""
        setup = replace(self, world=world)
        if has_choices(world):
            return setup
        settings = self.settings if self.settings.passive else replace(self.settings, agent="td")
        race_settings = self.race_settings if self.race == "passive" else None
        return replace(setup, settings=settings, race="passive", race_settings=race_settings)

    def with_other_world(self, world: Problem) -> "Setup":
        """The sequences and the arrows belong to the old one."""
        return replace(self, sequences="", arrows={}).with_world(world)

    def with_agent(self, agent: str) -> "Setup":
        """An active agent needs actions, so a walk gets them."""
        setup = replace(self, settings=replace(self.settings, agent=agent))
        if setup.settings.passive or has_choices(self.world):
            return setup
        if isinstance(self.world, World) and self.world != preset("random-walk"):
            return setup.with_other_world(replace(self.world, walk=False))
        return setup.with_other_world(preset("slippery"))

    def with_mode(self, mode: str) -> "Setup":
        """Someone who was watching an active agent wants a race of active agents."""
        race = self.race
        if mode == "race" != self.mode and race == "passive" and not self.settings.passive:
            cliffs = isinstance(self.world, World) and self.world.cliffs
            race = "dyna" if self.settings.agent == "dyna-q" else "cliff" if cliffs else "explore"
        return replace(self, mode=mode, race=race)

    def with_race(self, name: str) -> "Setup":
        """A race brings its own world, α and ε."""
        race = RACES[name]
        own = replace(self.current_settings, alpha=race.alpha, epsilon=race.epsilon)
        setup = replace(self, mode="race", race=name, race_settings=own, policy="")
        return setup.with_other_world(preset(race.world))

    @property
    def books_sequences(self) -> str:
        """The episodes that come with this world, if any do."""
        return EPISODES.get(preset_of(self.world) or "", "")

    def with_lecture(self) -> "Setup":
        """Kerber's world, agent and two sequences."""
        setup = self.with_agent("lms").with_other_world(preset("random-walk"))
        return replace(setup, mode="learn", sequences=EPISODES["random-walk"])
