"""All that the player has chosen in the Grid Lab, and its link. See docs/grid-lab.md."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from game.links import Fields, choice, number, pack, unpack, whole
from game.rules.grid.editing import check_size
from learning.errors import InputError
from learning.grids.agent import AGENT_NAMES, EXPLORATIONS, Settings
from learning.grids.files import BUILT_IN, built_in_world
from learning.grids.sequences import LECTURE_SEQUENCES
from learning.grids.text import read_world, world_text
from learning.grids.world import MAX_REWARD, World

MODES = ("learn", "race", "solve", "edit")
SHOWS = ("learnt", "true", "difference")
LAYERS = ("utilities", "q", "visits")


class Race(NamedTuple):
    title: str
    world: str
    racers: Mapping[str, tuple[str, str | None]]  # each name's agent, and its own exploration
    episodes: int  # at full speed
    lesson: str
    alpha: float | None = None
    epsilon: float | None = None


RACES = {
    "passive": Race(
        "LMS, TD and ADP",
        "random-walk",
        {"LMS": ("lms", None), "TD": ("td", None), "ADP": ("adp", None)},
        500,
        "All three see the same walks. TD and ADP also use how the cells connect; LMS does not.",
    ),
    "explore": Race(
        "Greedy and exploring",
        "slippery",
        {"Greedy": ("q", "greedy"), "ε-greedy": ("q", "epsilon"), "Optimist": ("q", "optimism")},
        500,
        "A greedy agent keeps to the first way that works, and may never meet a better one.",
    ),
    "cliff": Race(
        "Q-learning and SARSA",
        "cliff",
        {"Q-learning": ("q", None), "SARSA": ("sarsa", None)},
        500,
        "Q-learning learns the best way, and falls while it explores. SARSA allows for its "
        "own random moves, and keeps away from the edge.",
        alpha=0.25,
        epsilon=0.1,
    ),
}

preset = cache(built_in_world)

_NUMBERS = {"slip": "slip", "step": "step_reward", "gamma": "gamma", "cliff": "cliff_reward"}
_USUAL = Settings("lms")


@dataclass(frozen=True)
class Setup:
    world: World
    settings: Settings = _USUAL
    mode: str = "learn"
    race: str = "passive"
    sequences: str = ""
    show: str = "learnt"
    layer: str = "utilities"

    def entrants(self) -> dict[str, Settings]:
        """Those who learn side by side in a race, by name."""
        usual = self.settings
        return {
            name: replace(usual, agent=agent, exploration=exploration or usual.exploration)
            for name, (agent, exploration) in RACES[self.race].racers.items()
        }

    def with_world(self, world: World) -> "Setup":
        """A walk has no use for active agents, so they make way."""
        setup = replace(self, world=world)
        if not world.walk:
            return setup
        settings = self.settings if self.settings.passive else replace(self.settings, agent="td")
        return replace(setup, settings=settings, race="passive")

    def with_agent(self, agent: str) -> "Setup":
        """An active agent needs actions, so a walk gets them."""
        setup = replace(self, settings=replace(self.settings, agent=agent))
        if setup.settings.passive:
            return setup
        if self.world == preset("random-walk"):
            return replace(setup, world=preset("slippery"), sequences="")
        return replace(setup, world=replace(self.world, walk=False), sequences="")

    def with_mode(self, mode: str) -> "Setup":
        """Someone who was watching an active agent wants a race of active agents."""
        race = self.race
        if mode == "race" != self.mode and race == "passive" and not self.settings.passive:
            race = "cliff" if self.world.cliffs else "explore"
        return replace(self, mode=mode, race=race)

    def with_race(self, name: str) -> "Setup":
        race = RACES[name]
        settings = replace(self.settings, alpha=race.alpha, epsilon=race.epsilon)
        setup = replace(self, mode="race", race=name, settings=settings, sequences="")
        return setup.with_world(preset(race.world))

    def with_lecture(self) -> "Setup":
        settings = replace(self.settings, agent="lms")
        setup = replace(self, mode="learn", settings=settings, sequences=LECTURE_SEQUENCES)
        return setup.with_world(preset("random-walk"))


def _world_fields(world: World) -> dict[str, str]:
    """A built-in world's name with the rules that differ, or else the world's whole text."""
    rules = {attribute: getattr(world, attribute) for attribute in ("walk", *_NUMBERS.values())}
    name = next((name for name in BUILT_IN if replace(preset(name), **rules) == world), None)
    if name is None:
        return {"map": pack(world_text(world))}
    fields, base = {"world": name}, preset(name)
    if world.walk != base.walk:
        fields["moves"] = "walk" if world.walk else "actions"
    for key, attribute in _NUMBERS.items():
        if rules[attribute] != getattr(base, attribute):
            fields[key] = str(rules[attribute])
    return fields


def link_fields(setup: Setup) -> dict[str, str]:
    """Only what differs from the usual settings is written."""
    fields, settings = _world_fields(setup.world), setup.settings
    sequences = "lecture" if setup.sequences == LECTURE_SEQUENCES else setup.sequences
    for key, value, usual in (
        ("agent", settings.agent, _USUAL.agent),
        ("explore", settings.exploration, _USUAL.exploration),
        ("alpha", settings.alpha, None),
        ("epsilon", settings.epsilon, None),
        ("seed", settings.seed, _USUAL.seed),
        ("mode", setup.mode, MODES[0]),
        ("race", setup.race if setup.mode == "race" else None, None),
        ("sequences", sequences, ""),
        ("show", setup.show, SHOWS[0]),
        ("layer", setup.layer, LAYERS[0]),
    ):
        if value != usual:
            fields[key] = str(value)
    return fields


def read_link(fields: Fields) -> Setup:
    def rate(name: str) -> float | None:
        return number(fields, name, 0, 0, 1) if name in fields else None

    settings = Settings(
        choice(fields, "agent", _USUAL.agent, AGENT_NAMES),
        choice(fields, "explore", _USUAL.exploration, EXPLORATIONS),
        rate("alpha"),
        rate("epsilon"),
        whole(fields, "seed", _USUAL.seed),
    )
    sequences = fields.get("sequences", "")
    setup = Setup(
        preset(choice(fields, "world", BUILT_IN[0], BUILT_IN)),
        settings,
        "race" if "race" in fields else choice(fields, "mode", MODES[0], MODES),
        choice(fields, "race", "passive", RACES),
        LECTURE_SEQUENCES if sequences == "lecture" else sequences,
        choice(fields, "show", SHOWS[0], SHOWS),
        choice(fields, "layer", LAYERS[0], LAYERS),
    )
    if not {"world", "map"} & fields.keys():  # a short link, such as grid?race=cliff
        setup = (
            setup.with_race(setup.race) if "race" in fields else setup.with_agent(settings.agent)
        )
    world = _read_map(fields) if "map" in fields else setup.world
    moves = choice(fields, "moves", "walk" if world.walk else "actions", ("walk", "actions"))
    world = replace(
        world,
        walk=moves == "walk",
        slip=number(fields, "slip", world.slip, 0, 1),
        step_reward=number(fields, "step", world.step_reward, -MAX_REWARD, MAX_REWARD),
        gamma=number(fields, "gamma", world.gamma, 0, 1),
        cliff_reward=number(fields, "cliff", world.cliff_reward, -MAX_REWARD, MAX_REWARD),
    )
    return replace(setup, world=world)


def _read_map(fields: Fields) -> World:
    text = unpack(fields, "map")
    try:
        return check_size(read_world(text))
    except InputError as error:
        raise InputError(f"This link's world cannot be opened. {error}") from None
