"""A setup as the fields of a link, and back. docs/grid-lab.md lists them."""

import json
from collections.abc import Mapping
from dataclasses import replace

from game.links import Fields, LinkPartError, choice, pack, unpack, whole
from game.rules.grid.setup import LAYERS, METHODS, MODES, POLICIES, RACES, SHOWS, USUAL, Setup
from game.rules.grid.worlds import Problem, check_size, preset, preset_of
from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE, EPISODES
from learning.grids.files import problem_text, read_problem
from learning.grids.world import MAX_REWARD, REWARD_RULES, World
from learning.mdp.model import MDP, Action, State
from learning.mdp.numbers import plain, read_number
from learning.mdp.settings import AGENT_NAMES, EXPLORATIONS, Settings

MAX_PLANNING = 200

_FIRST_WORLD = "random-walk"
_YES_NO = ("yes", "no")


def world_fields(world: Problem) -> dict[str, str]:
    """A built-in world's name with the rules that differ, or else the world's whole text."""
    if (name := preset_of(world)) is None:
        return {"map": pack(problem_text(world))}
    usual = _rules(preset(name))
    return {"world": name} | {k: rule for k, rule in _rules(world).items() if rule != usual[k]}


def choice_fields(setup: Setup) -> dict[str, str]:
    """All but the world. Only what differs from the usual is written."""
    settings, sequences = setup.current_settings, setup.sequences
    if sequences == EPISODES[_FIRST_WORLD]:
        sequences = "lecture"
    elif sequences and sequences == setup.books_sequences:
        sequences = "book"
    written = (
        ("agent", setup.settings.agent, USUAL.agent),
        ("explore", settings.exploration, USUAL.exploration),
        ("alpha", None if settings.alpha is None else plain(settings.alpha), None),
        ("epsilon", None if settings.epsilon is None else plain(settings.epsilon), None),
        ("seed", settings.seed, USUAL.seed),
        ("planning", settings.planning, USUAL.planning),
        ("mode", setup.mode, MODES[0]),
        ("race", setup.race if setup.mode == "race" else None, None),
        ("method", setup.method, "values"),
        ("policy", setup.policy, ""),
        ("arrows", _arrows_text(setup), ""),
        ("sequences", sequences, ""),
        ("show", setup.show, SHOWS[0]),
        ("layer", setup.layer, LAYERS[0]),
        ("table", _yes_or_no(setup.table), "no"),
    )
    return {key: str(value) for key, value, usual in written if value != usual}


def read_setup(fields: Fields, kept: Problem | None = None) -> Setup:
    """`kept` is the stored world that the link names, if it names one."""
    settings = Settings(
        choice(fields, "agent", USUAL.agent, AGENT_NAMES),
        choice(fields, "explore", USUAL.exploration, EXPLORATIONS),
        _number(fields, "alpha", 0, 1) if "alpha" in fields else None,
        _number(fields, "epsilon", 0, 1) if "epsilon" in fields else None,
        whole(fields, "seed", USUAL.seed),
        planning=whole(fields, "planning", USUAL.planning, 0, MAX_PLANNING),
    )
    named = choice(fields, "world", _FIRST_WORLD, CATALOGUE)
    setup = Setup(
        kept or (_read_map(fields) if "map" in fields else preset(named)),
        settings,
        "race" if "race" in fields else choice(fields, "mode", MODES[0], MODES),
        choice(fields, "race", "passive", RACES),
        fields.get("sequences", ""),
        choice(fields, "show", SHOWS[0], SHOWS),
        choice(fields, "layer", LAYERS[0], LAYERS),
        choice(fields, "table", "no", _YES_NO) == "yes",
        choice(fields, "method", "values", METHODS),
        choice(fields, "policy", POLICIES[0], POLICIES) if "policy" in fields else "",
    )
    if not (kept or {"world", "map"} & fields.keys()):  # a short link, such as grid?race=cliff
        racing = "race" in fields
        setup = setup.with_race(setup.race) if racing else setup.with_agent(settings.agent)
    elif setup.mode == "race":  # Its α and ε are not for Learn.
        learning = replace(settings, alpha=None, epsilon=None)
        setup = replace(setup, settings=learning, race_settings=settings)
    setup = replace(setup, world=_with_rules(setup.world, fields))
    given = {"lecture": EPISODES[_FIRST_WORLD], "book": setup.books_sequences}
    sequences = given.get(setup.sequences, setup.sequences)
    return replace(setup, sequences=sequences, arrows=_read_arrows(fields, setup.world.mdp))


def _rules(world: Problem) -> dict[str, str]:
    if not isinstance(world, World):
        return {"gamma": plain(world.gamma)}
    return {
        "rewards": world.reward_rule,
        "moves": "walk" if world.walk else "actions",
        "kings": _yes_or_no(world.kings),
        "stay": _yes_or_no(world.stay),
        "bumps": _yes_or_no(world.can_bump),
        "slip": plain(world.slip),
        "step": plain(world.step_reward),
        "gamma": plain(world.gamma),
        "cliff": plain(world.cliff_reward),
        "bump": "step" if world.bump_reward is None else plain(world.bump_reward),
    }


def _with_rules(world: Problem, link: Fields) -> Problem:
    fields = {**_rules(world), **link}
    gamma = _number(fields, "gamma", 0, 1)
    if not isinstance(world, World):
        return world.with_gamma(gamma)

    def reward(name: str) -> float:
        return _number(fields, name, -MAX_REWARD, MAX_REWARD)

    return replace(
        world,
        reward_rule=choice(fields, "rewards", "", REWARD_RULES),
        walk=choice(fields, "moves", "", ("walk", "actions")) == "walk",
        kings=choice(fields, "kings", "", _YES_NO) == "yes",
        stay=choice(fields, "stay", "", _YES_NO) == "yes",
        can_bump=choice(fields, "bumps", "", _YES_NO) == "yes",
        slip=_number(fields, "noise" if "noise" in fields else "slip", 0, 1),
        step_reward=reward("step"),
        gamma=gamma,
        cliff_reward=reward("cliff"),
        bump_reward=None if fields["bump"] == "step" else reward("bump"),
    )


def _number(fields: Fields, name: str, low: int, high: int) -> float:
    """Fractions such as 2/3 are read too."""
    try:
        value: float | None = float(fields[name])
    except ValueError:
        value = read_number(fields[name])
    if value is None or not low <= value <= high:
        wanted = f"a number from {low:,} to {high:,}"
        raise LinkPartError(f"This link is damaged: its '{name}' should be {wanted}.", name)
    return value


def _yes_or_no(yes: bool) -> str:
    return "yes" if yes else "no"


def _read_map(fields: Fields) -> Problem:
    text = unpack(fields, "map")
    try:
        return check_size(read_problem(text))
    except InputError as error:
        raise InputError(f"This link's world cannot be opened. {error}") from None


def _arrows_text(setup: Setup) -> str:
    """By the names of states and actions, so that it does not hang on their order."""
    if not setup.arrows:
        return ""
    mdp = setup.world.mdp
    names = {mdp.names[mdp.states[s]]: str(a) for s, a in setup.arrows.items() if s in mdp.states}
    return pack(json.dumps(names, sort_keys=True)) if names else ""


def _read_arrows(fields: Fields, mdp: MDP) -> Mapping[State, Action]:
    if "arrows" not in fields:
        return {}
    text = unpack(fields, "arrows")
    try:
        names = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        raise LinkPartError("This link's 'arrows' are damaged.", "arrows") from None
    return {
        label: action
        for label, name, actions in zip(mdp.labels, mdp.names, mdp.actions, strict=True)
        for action in actions
        if names.get(name) == str(action)
    }
