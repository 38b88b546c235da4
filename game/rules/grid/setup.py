"""All that the player has chosen in the Grid Lab, and its link. See docs/grid-lab.md."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from game.rules.grid.editing import check_size
from learning.errors import InputError
from learning.grids.agent import Settings
from learning.grids.files import BUILT_IN, built_in_world
from learning.grids.sequences import LECTURE_SEQUENCES
from learning.grids.text import read_number, read_world, symbol
from learning.grids.world import World

MODES = ("learn", "race", "solve", "edit")
SHOWS = ("learnt", "true", "difference")
LAYERS = ("utilities", "q", "visits")
MAX_SEQUENCES = 20_000  # characters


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
        "All three see the very same walks. ADP makes most of them, by using how cells connect.",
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
        "Q-learning learns the best way, and falls while it explores. SARSA allows for its slips.",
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

    def with_race(self, name: str) -> "Setup":
        race = RACES[name]
        settings = replace(self.settings, alpha=race.alpha, epsilon=race.epsilon)
        setup = replace(self, mode="race", race=name, settings=settings, sequences="")
        return setup.with_world(preset(race.world))

    def with_lecture(self) -> "Setup":
        settings = replace(self.settings, agent="lms")
        setup = replace(self, mode="learn", settings=settings, sequences=LECTURE_SEQUENCES)
        return setup.with_world(preset("random-walk"))


def preset_name(world: World) -> str | None:
    """The built-in world that this is, or was before it was edited."""
    return next((name for name in BUILT_IN if preset(name).name == world.name), None)


def link_fields(setup: Setup) -> dict[str, str]:
    """Only what differs from a built-in world and the usual settings is written."""
    world, settings = setup.world, setup.settings
    name = preset_name(world)
    base = preset(name or BUILT_IN[0])
    fields = {"world": name} if name else {"name": world.name}
    if not name or _map(world) != _map(base):
        fields["map"] = _map(world)
    if world.walk != base.walk:
        fields["moves"] = "walk" if world.walk else "actions"
    for key, attribute in _NUMBERS.items():
        if getattr(world, attribute) != getattr(base, attribute):
            fields[key] = str(getattr(world, attribute))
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


def read_link(fields: Mapping[str, str]) -> Setup:
    def choice(key: str, options: Collection[str]) -> str:
        if (value := fields.get(key, next(iter(options))).lower()) not in options:
            raise InputError(f"The link's '{key}' must be one of {', '.join(options)}.")
        return value

    def number(key: str) -> float | None:
        value = read_number(fields[key].strip()) if key in fields else None
        if key in fields and value is None:
            raise InputError(f"The link's '{key}' must be a number.")
        return value

    race = choice("race", RACES)
    if not re.fullmatch("[0-9]{1,19}", seed := fields.get("seed", "0")):
        raise InputError("The link's 'seed' must be a whole number.")
    agent, exploration = fields.get("agent", _USUAL.agent), fields.get("explore", "epsilon")
    settings = Settings(
        agent.lower(), exploration.lower(), number("alpha"), number("epsilon"), int(seed)
    )
    sequences = fields.get("sequences", "")
    if len(sequences) > MAX_SEQUENCES:
        raise InputError(f"The link's sequences are longer than {MAX_SEQUENCES:,} characters.")
    setup = Setup(
        preset(choice("world", BUILT_IN)),
        settings,
        "race" if "race" in fields else choice("mode", MODES),
        race,
        LECTURE_SEQUENCES if sequences == "lecture" else sequences,
        choice("show", SHOWS),
        choice("layer", LAYERS),
    )
    if not {"world", "map"} & fields.keys():  # a short link, such as grid?race=cliff
        setup = setup.with_race(race) if "race" in fields else setup.with_agent(settings.agent)
    world = _with_map(setup.world, fields["map"]) if "map" in fields else setup.world
    walk = choice("moves", ("walk", "actions")) == "walk" if "moves" in fields else world.walk
    world = replace(world, walk=walk, name=fields.get("name", world.name)[:100])
    for key, attribute in _NUMBERS.items():
        if (value := number(key)) is not None:
            world = replace(world, **{attribute: value})  # type: ignore[arg-type]
    return replace(setup, world=world)


def _map(world: World) -> str:
    """The map in characters that an address keeps: x is a wall, _ a space and ~ a new row."""
    signs = [symbol(world, cell).removeprefix("+") for cell in world.cells()]
    words = [sign if sign in ".#SC" else f"_{sign}_" for sign in signs]
    rows = ("".join(words[i : i + world.columns]) for i in range(0, len(words), world.columns))
    return "~".join(row.replace("__", "_").strip("_") for row in rows).replace("#", "x")


def _with_map(world: World, written: str) -> World:
    try:
        drawn = check_size(read_world(written.translate(str.maketrans("x_~", "# \n"))))
    except InputError as error:
        raise InputError(f"The link's map is damaged. {error}") from None
    numbers = {attribute: getattr(world, attribute) for attribute in _NUMBERS.values()}
    return replace(drawn, walk=world.walk, name=world.name, **numbers)
