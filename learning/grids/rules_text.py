"""A world's settings as text: the lines such as `gamma: 0.9` that stand beside its map."""

import re
from typing import Any

from learning.errors import InputError
from learning.grids.world import MAX_REWARD, REWARD_RULES, Teleport, World, cell_name
from learning.mdp.numbers import check_range, plain, read_number, refuse_thousands
from learning.mdp.table import GAMMA_NAMES

VERSION = 2

SETTING = re.compile(r'"?([^\W\d][\w -]{0,30}?)\s*[:=]\s*(.*)')
KEYS = {
    **{key: key for key in ("version", "name", "moves", "slip", "gamma", "wind", "stay")},
    "noise": "slip",
    **dict.fromkeys(("step", "step reward", "living reward"), "step_reward"),
    **dict.fromkeys(("cliff", "cliff reward"), "cliff_reward"),
    **dict.fromkeys(("bump", "bump reward"), "bump_reward"),
    **dict.fromkeys(("rewards", "reward rule"), "reward_rule"),
    **dict.fromkeys(("teleport", "teleports"), "teleports"),
    **dict.fromkeys(GAMMA_NAMES, "gamma"),
}
_KNOWN = "name, moves, stay, rewards, noise, step, gamma, cliff, bump, wind, teleport and version"
_MOVES = {
    **dict.fromkeys(("actions", "action"), (False, False)),
    **dict.fromkeys(("walk", "random", "random walk"), (True, False)),
    **dict.fromkeys(("king", "kings", "king moves", "kings moves"), (False, True)),
    **dict.fromkeys(("king walk", "kings walk"), (True, True)),
}
_YES = {"yes": True, "true": True, "no": False, "false": False}
WORDS = {*_MOVES, *_YES, *REWARD_RULES, "never"}  # that a setting can have as its value
_CELL = r"[(\[]?\s*(\d{1,3})\s*,\s*(\d{1,3})\s*[)\]]?"
_TELEPORT = re.compile(rf"{_CELL}\s*(?:-+>|=>|→|to)?\s*{_CELL}[\s,;]*(?:reward|pays)?[\s:]*(.*)")


class Rules:
    """The settings read so far, as a `World`'s fields. A mistake is named by line and column."""

    def __init__(self, decimal_comma: bool) -> None:
        self.fields: dict[str, Any] = {}
        self.places: dict[str, str] = {}
        self.decimal_comma = decimal_comma  # whether the text is known to write 0,5

    def read(self, match: re.Match[str], line: int, indent: int) -> None:
        word, text = " ".join(re.split(r"[\s_-]+", match[1].lower())), match[2]
        key = KEYS.get(word)
        if key is None or (key in self.places and key != "teleports"):
            problem = "is given twice" if key else f"is not a setting. They are {_KNOWN}"
            raise InputError(f"Line {line}, column {indent + 1}: '{match[1]}' {problem}.")
        place = self.places[key] = f"Line {line}, column {indent + match.start(2) + 1}"
        if key == "name":
            self.fields[key] = text[:100].strip()
        else:
            self._take(key, word, text.partition("#")[0].strip(' \t,;"').lower(), place)

    def reward(self, text: str, place: str, what: str = "a reward") -> float:
        if not self.decimal_comma:
            refuse_thousands(text, place)
        value = _number(text, place, what)
        check_range(f"{place}: {what}", value, -MAX_REWARD, MAX_REWARD)
        return value

    def _take(self, key: str, word: str, text: str, place: str) -> None:
        fields, words = self.fields, re.sub("['’]", "", text.replace("-", " "))
        if key == "version":
            if _number(text, place, word) not in range(1, VERSION + 1):
                raise InputError(
                    f"{place}: this world has version {text}, and this release reads up to "
                    f"version {VERSION}. Update Sweet Sorter to open it."
                )
        elif key == "moves":
            choices = "'actions', 'walk' or 'king'"
            fields["walk"], fields["kings"] = _choice(words, _MOVES, place, word, choices)
        elif key == "stay":
            fields[key] = _choice(words, _YES, place, word, "'yes' or 'no'")
        elif key == "reward_rule":
            rules = {rule: rule for rule in REWARD_RULES}
            fields[key] = _choice(words, rules, place, word, "'state', 'exit' or 'entry'")
        elif key == "wind":
            fields[key] = _wind(text, place)
        elif key == "teleports":
            self._take_teleport(text, place)
        elif key == "bump_reward" and text == "never":
            fields["can_bump"] = False
        elif key in ("slip", "gamma"):
            fields[key] = _number(text, place, word)
            check_range(f"{place}: {word}", fields[key], 0, 1)
        else:
            fields[key] = self.reward(text.removesuffix(" never"), place, word)
            fields |= {"can_bump": False} if text.endswith(" never") else {}

    def _take_teleport(self, text: str, place: str) -> None:
        if not (match := _TELEPORT.fullmatch(text)):
            raise InputError(f"{place}: write a teleport as '(2,5) -> (2,1) +10'.")
        cell, to = (int(match[1]), int(match[2])), (int(match[3]), int(match[4]))
        teleports = self.fields.setdefault("teleports", {})
        if cell in teleports:
            raise InputError(f"{place}: {cell_name(cell)} has a teleport already.")
        teleports[cell] = Teleport(to, self.reward(match[5] or "0", place))


def rules_text(world: World) -> list[str]:
    """The settings' lines. A world that needs nothing of version 2 is written as version 1."""
    moves = ("king walk" if world.walk else "king") if world.kings else None
    bump = [plain(world.bump_reward)] if world.bump_reward is not None else []
    newer = {
        "stay": "yes" * world.stay,
        "rewards": world.reward_rule * (world.reward_rule != "state"),
        "bump": " ".join(bump + ["never"] * (not world.can_bump)),
        "wind": " ".join(map(str, world.wind)),
    }
    lines = [
        f"moves: {moves or ('walk' if world.walk else 'actions')}",
        f"slip: {plain(world.slip)}",
        f"step: {plain(world.step_reward)}",
        f"gamma: {plain(world.gamma)}",
    ]
    if world.cliffs or world.cliff_reward != World.cliff_reward:
        lines.append(f"cliff: {plain(world.cliff_reward)}")
    more = [f"{key}: {text}" for key, text in newer.items() if text]
    for cell, (to, reward) in sorted(world.teleports.items()):
        more.append(f"teleport: {cell_name(cell)} -> {cell_name(to)} {plain(reward)}")
    name = " ".join(world.name.split())
    version = VERSION if more or moves or "/" in "".join(lines) else 1
    return [f"version: {version}", *[f"name: {name}"] * bool(name), *lines, *more]


def _number(text: str, place: str, what: str) -> float:
    if (value := read_number(text)) is None:
        raise InputError(f"{place}: {what} must be a number, not '{text[:20]}'.")
    return value


def _choice(text: str, choices: dict[str, Any], place: str, what: str, known: str) -> Any:
    if text not in choices:
        raise InputError(f"{place}: {what} must be {known}, not '{text[:20]}'.")
    return choices[text]


def _wind(text: str, place: str) -> tuple[int, ...]:
    words = re.split(r'[\s,;"]+', text.strip("[]() ").replace("−", "-"))
    if not all(re.fullmatch(r"[-+]?[0-9]{1,2}", word) for word in words):
        raise InputError(f"{place}: wind is a whole number for each column, such as '0 1 2 0'.")
    return tuple(map(int, words))
