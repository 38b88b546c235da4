"""Worlds as text that people can type: some settings, then a map. See docs/grids.md."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from learning.errors import InputError
from learning.grids.world import MAX_REWARD, MAX_SIDE, Cell, World, check_range

VERSION = 1
MAX_CHARACTERS = 1_000_000

NUMBER = r"[-+−–]?\d{1,20}(?:[.,]\d{1,30})?(?:[eE][-+]?\d{1,3})?"
_WHOLE_NUMBER = re.compile(rf"{NUMBER}|[-+−–]?\.\d{{1,30}}")
_CELL = re.compile(rf"\((?P<reward>[^()]{{1,60}})\)|(?P<exit>{NUMBER})|[.#SsCc·]")
_SETTING = re.compile(r'"?([^\W\d][\w -]{0,30}?)\s*[:=]\s*(.*)')
_KEYS = {
    **{key: key for key in ("version", "name", "moves", "slip", "gamma")},
    **dict.fromkeys(("step", "step reward", "living reward"), "step_reward"),
    **dict.fromkeys(("cliff", "cliff reward"), "cliff_reward"),
    **dict.fromkeys(("γ", "discount"), "gamma"),
}
_MOVES = {"walk": True, "random": True, "random walk": True, "actions": False, "action": False}

# A cell as written, with its column: a symbol, an exit's reward, or a floor's (reward,).
_Written: TypeAlias = tuple[int, str | float | tuple[float]]
_Row: TypeAlias = tuple[int, list[_Written]]  # with its line


def read_world(text: str) -> World:
    """The world that a text describes. A mistake is named by its line and column."""
    settings: dict[str, Any] = {}
    rows: list[_Row] = []
    for count, (line_number, line) in enumerate(lines_of(text)):
        if not line.lstrip().lower().startswith("name"):
            line = line.partition("//")[0]
        if _is_comment(line):
            continue
        if setting := _SETTING.fullmatch(line.strip()):
            _read_setting(setting, settings, f"Line {line_number}", len(line) - len(line.lstrip()))
        elif count == 0 and _is_title(line):
            settings["title"] = line.strip(' \t,;"')
        elif cells := [*_read_row(line, line_number)]:
            rows.append((line_number, cells))
            if len(rows) > MAX_SIDE:
                raise InputError(
                    f"Line {line_number}, column 1: a map has at most {MAX_SIDE} rows."
                )
    settings.pop("version", None)
    settings.setdefault("name", settings.pop("title", ""))
    settings["walk"] = settings.pop("moves", False)
    return replace(_read_map(rows), **settings)


def world_text(world: World) -> str:
    """The text that reads back as the same world."""
    lines = [f"version: {VERSION}"]
    if name := " ".join(world.name.split()):
        lines.append(f"name: {name}")
    lines += [
        f"moves: {'walk' if world.walk else 'actions'}",
        f"slip: {_plain(world.slip)}",
        f"step: {_plain(world.step_reward)}",
        f"gamma: {_plain(world.gamma)}",
    ]
    if world.cliffs or world.cliff_reward != World.cliff_reward:
        lines.append(f"cliff: {_plain(world.cliff_reward)}")
    symbols = [symbol(world, cell) for cell in world.cells()]
    widths = [max(map(len, symbols[column :: world.columns])) for column in range(world.columns)]
    lines.append("")
    for first in range(0, len(symbols), world.columns):
        lines.append(" ".join(map(str.rjust, symbols[first : first + world.columns], widths)))
    return "\n".join(lines) + "\n"


def symbol(world: World, cell: Cell) -> str:
    """How a cell is written on a map."""
    if cell in world.exits:
        return "+" * (world.exits[cell] > 0) + _plain(world.exits[cell])
    if cell in world.rewards:
        return f"({_plain(world.rewards[cell])})"
    if cell == world.start:
        return "S"
    return "#" if cell in world.walls else "C" if cell in world.cliffs else "."


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text is too long: the limit is {MAX_CHARACTERS:,} characters.")
    for line_number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if line.strip():
            yield line_number, line


def read_number(text: str) -> float | None:
    """A number with a decimal point or comma and any kind of minus, or None if it is not one."""
    if not _WHOLE_NUMBER.fullmatch(text):
        return None
    return float(text.replace("−", "-").replace("–", "-").replace(",", "."))


def _plain(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _is_title(line: str) -> bool:
    """Whether a line is words, and neither a row of the map nor a setting that lacks its colon."""
    words = re.split(r"[\s,;]+", line.strip(' \t,;"').lower())
    if {".", "#"} & {*words} or words[0] in _KEYS or (len(words) == 2 and read_number(words[1])):
        return False
    return any(len({*word} - {*"sc"}) > 2 for word in re.findall(r"[^\W\d]+", line.lower()))


def _is_comment(line: str) -> bool:
    """A # begins a comment if words follow, and is a wall if more of the map does."""
    rest = line.lstrip().lstrip("#")
    if rest == line.lstrip() or {".", "#"} & {*rest.split()}:
        return False
    return bool(re.search(r"[^\W\dsc]{2}", rest, re.IGNORECASE))


def _read_setting(match: re.Match[str], settings: dict[str, Any], line: str, indent: int) -> None:
    word, text = " ".join(re.split(r"[\s_-]+", match[1].lower())), match[2]
    if (key := _KEYS.get(word)) is None or key in settings:
        known = "name, moves, slip, step, gamma, cliff and version"
        problem = "is given twice" if key else f"is not a setting. They are {known}"
        raise InputError(f"{line}, column {indent + 1}: '{match[1]}' {problem}.")
    place = f"{line}, column {indent + match.start(2) + 1}"
    if key == "name":
        settings[key] = text[:100].strip()
        return
    text = text.partition("#")[0].strip(' \t,;"').lower()
    if key == "moves":
        if text.replace("-", " ") not in _MOVES:
            raise InputError(f"{place}: moves must be 'actions' or 'walk', not '{text[:20]}'.")
        settings[key] = _MOVES[text.replace("-", " ")]
        return
    value = read_number(text.removesuffix("%").strip())
    if value is None:
        raise InputError(f"{place}: {word} must be a number, not '{text[:20]}'.")
    settings[key] = value = value / 100 if text.endswith("%") else value
    if key == "version" and value != VERSION:
        raise InputError(
            f"{place}: this world has version {text}, and this release reads version {VERSION}. "
            "Update Sweet Sorter to open it."
        )
    low, high = (0, 1) if key in ("slip", "gamma") else (-MAX_REWARD, MAX_REWARD)
    check_range(f"{place}: {word}", value, low, high)


def _read_row(line: str, line_number: int) -> Iterator[_Written]:
    # A comma is a decimal comma only where something else separates the cells.
    spaced = re.search(r"[\s;|]", line.strip())
    count = 0
    for word in re.finditer(r'[^\s;|"]+' if spaced else r'\([^()]*\)|[^\s,"]+', line):
        position, text = 0, word[0]
        while position < len(text):
            if text[position] == ",":
                position += 1
                continue
            column = word.start() + position + 1
            place = f"Line {line_number}, column {column}"
            if (count := count + 1) > MAX_SIDE:
                raise InputError(f"{place}: a map has at most {MAX_SIDE} columns.")
            match = _CELL.match(text, position)
            whole = read_number(text) if position == 0 else None
            if whole is None and match and not any(match.groups()):
                yield column, match[0].upper()
                position = match.end()
                continue
            value = read_number(match["reward"] or match["exit"] or "") if match else None
            value = value if whole is None else whole
            if value is None:
                raise InputError(
                    f"{place}: '{text[position:][:20]}' is not a cell. Use . for floor, # for a "
                    "wall, S for the start, C for a cliff, a number such as +1 for an exit, or "
                    "(-2) for floor with its own reward. Settings look like 'gamma: 0.9'."
                )
            check_range(f"{place}: a reward", value, -MAX_REWARD, MAX_REWARD)
            yield column, (value,) if match and match["reward"] else value
            position = match.end() if match and whole is None else len(text)


def _read_map(rows: list[_Row]) -> World:
    if not rows:
        raise InputError("Line 1, column 1: there is no map. Write rows such as 'S . # +1'.")
    width = len(rows[0][1])
    marked: dict[str, list[Cell]] = {"S": [], "#": [], "C": [], ".": [], "·": []}
    exits, rewards = {}, {}
    for index, (line_number, cells) in enumerate(rows):
        if len(cells) != width:
            column = cells[min(width, len(cells) - 1)][0]
            raise InputError(
                f"Line {line_number}, column {column}: this row has {len(cells)} cells, and the "
                f"first row, on line {rows[0][0]}, has {width}."
            )
        for across, (column, content) in enumerate(cells, 1):
            cell = (across, len(rows) - index)
            if isinstance(content, str):
                marked[content].append(cell)
            elif isinstance(content, tuple):
                rewards[cell] = content[0]
            else:
                exits[cell] = content
            if len(marked["S"]) > 1:
                raise InputError(
                    f"Line {line_number}, column {column}: a second start. Keep one S."
                )
    if not marked["S"]:
        raise InputError(f"Line {rows[0][0]}, column 1: the map has no start. Mark one cell S.")
    walls, cliffs = frozenset(marked["#"]), frozenset(marked["C"])
    return World(width, len(rows), marked["S"][0], walls, cliffs, exits, rewards)
