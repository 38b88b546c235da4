"""Worlds as text that people can type: some settings, then a map. See docs/grids.md."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from learning.errors import InputError
from learning.grids.rules_text import KEYS, SETTING, WORDS, Rules, rules_text
from learning.grids.world import MAX_SIDE, Cell, World
from learning.mdp.episodes import lines_of
from learning.mdp.numbers import NUMBER, plain, read_number, refuse_rule_in_title
from learning.mdp.table import GAMMA_NAMES

_CELL = re.compile(rf"\((?P<reward>[^()]{{1,60}})\)|(?P<exit>{NUMBER})|[.#SsCc·FfHhGg]")
_LAKE_ROW = re.compile(r"""[\s"',;/\[\]]*(?:[SFHG][\s"',;/\[\]]*)+|\s*[\[\]]\s*""", re.IGNORECASE)
_RULES_IN_TITLES = (*GAMMA_NAMES, "noise", "slip", "living reward", "step reward")
_LAKE_EXITS = {"H": 0.0, "G": 1.0}
_LAKE_RULES = {"reward_rule": "entry", "slip": 2 / 3}
# Between commas: a floor's reward, a quoted "1,5", what can only be thousands, or anything else.
_UNSPACED_WORD = r'\([^()]*\)|(?<=")[-+−]?\d+,\d+(?=")|[-+−]?\d{1,3}(?:,0\d\d\b)+|[^\s,"]+'
_ROW = re.compile(r"(?:[^/]|(?<=\d)/(?=\d))+")  # A slash begins a new row, unless in a fraction.

# A cell as written, with its column: a symbol, an exit's reward, or a floor's (reward,).
_Written: TypeAlias = tuple[int, str | float | tuple[float]]
_Row: TypeAlias = tuple[int, list[_Written]]  # with its line


def read_world(text: str) -> World:
    """The world that a text describes. A mistake is named by its line and column."""
    rules = Rules(decimal_comma=bool(re.search(r"(?<![\d,])0,\d{1,9}(?![\d,])", text[:10_000])))
    title, first, lines = "", True, {}
    for line_number, line in lines_of(text):
        if not line.lstrip().lower().startswith("name"):
            line = line.partition("//")[0]
        if line.strip(' "').startswith(("```", "sep=")):  # from a chat, or for a spreadsheet
            continue
        could_be_title, first = first, first and not line.strip(" \t,;")
        if _is_comment(line):
            continue
        if setting := SETTING.fullmatch(line.strip()):
            rules.read(setting, line_number, len(line) - len(line.lstrip()))
        elif could_be_title and _is_title(line):
            title, title_line = line.strip(' \t,;"'), line_number
        else:
            lines[line_number] = line
    rows = [*_read_rows(_with_floor(lines, bool(title or rules.places)), rules)]
    lake = {"S"} < {content for _, cells in rows for _, content in cells} <= {*"SFHG"}
    world = _read_map(rows)
    if title:
        unset = [name for name in _RULES_IN_TITLES if KEYS[name] not in rules.fields]
        refuse_rule_in_title(title, unset, f"Line {title_line}, column 1")
    for key, value in {"name": title, **(_LAKE_RULES if lake else {}), **rules.fields}.items():
        try:
            world = replace(world, **{key: value})
        except InputError as error:
            raise InputError(f"{rules.places[key]}: {error}") from None
    return world


def world_text(world: World) -> str:
    """The text that reads back as the same world."""
    lines = [*rules_text(world), ""]
    symbols = [symbol(world, cell) for cell in world.cells()]
    widths = [max(map(len, symbols[column :: world.columns])) for column in range(world.columns)]
    for first in range(0, len(symbols), world.columns):
        lines.append(" ".join(map(str.rjust, symbols[first : first + world.columns], widths)))
    return "\n".join(lines) + "\n"


def symbol(world: World, cell: Cell) -> str:
    """How a cell is written on a map."""
    if cell in world.exits:
        return "+" * (world.exits[cell] > 0) + plain(world.exits[cell])
    if cell in world.rewards:
        return f"({plain(world.rewards[cell])})"
    if cell == world.start:
        return "S"
    return "#" if cell in world.walls else "C" if cell in world.cliffs else "."


def _is_title(line: str) -> bool:
    """Whether a line is words, and neither a row of the map nor a setting that lacks its colon."""
    words = re.split(r"[\s,;]+", line.strip(' \t,;"').lower())
    if {".", "#"} & {*words} or _LAKE_ROW.fullmatch(line):
        return False
    if len(words) == 2 and read_number(words[1]):
        return False
    if words[0] in KEYS and not all(word.isalpha() and word not in WORDS for word in words[1:]):
        return False
    return any(len({*word} - {*"sc"}) > 2 for word in re.findall(r"[^\W\d]+", line.lower()))


def _is_comment(line: str) -> bool:
    """A # begins a comment if words follow, and is a wall if more of the map does."""
    rest = line.lstrip().lstrip("#")
    if rest == line.lstrip() or {".", "#"} & {*rest.split()} or re.fullmatch("[#SFHG]+", rest):
        return False
    return bool(re.search(r"[^\W\dsc]{2}", rest, re.IGNORECASE))


def _with_floor(lines: dict[int, str], headed: bool) -> dict[int, str]:
    """A map drawn in a spreadsheet may leave its floor empty. Here each such cell gets its dot."""
    filled = {n: line for n, line in lines.items() if line.strip(' \t,;"')}
    separator = next((s for s in "\t;," if all(s in line for line in filled.values())), None)
    if not filled or not separator or len(filled) > MAX_SIDE:
        return filled
    fields = {n: [f.strip(' "') for f in line.split(separator)] for n, line in lines.items()}
    used = {tuple(column for column, f in enumerate(fields[n]) if f) for n in filled}
    dotted = any(field in (".", "·") for row in fields.values() for field in row)
    gaps = any(columns[-1] - columns[0] >= len(columns) for columns in used)
    if (len(used) == 1 and (dotted or not gaps)) or (dotted and (separator == "\t" or not gaps)):
        return filled
    rows = {n: row for n, row in fields.items() if len(row) > 1}
    if dotted or (headed and min(rows) not in filled) or len({*map(len, rows.values())}) > 1:
        raise InputError(
            f"Line {min(rows)}, column 1: it is unclear which of this map's empty cells are floor. "
            "Put a dot in each cell of floor."
        )
    return {n: "\t".join(field or "." for field in row) for n, row in rows.items()}


def _read_rows(lines: dict[int, str], rules: Rules) -> Iterator[_Row]:
    count = 0
    for line_number, line in lines.items():
        if _LAKE_ROW.fullmatch(line) and re.search(r"""['\[\]]|"\w\w""", line):
            line = re.sub(r"""['"\[\]]""", " ", line).replace(",", "/")  # a list, as in Python
        for row in _ROW.finditer(line):
            if cells := [*_read_row(" " * row.start() + row[0], line_number, rules)]:
                if (count := count + 1) > MAX_SIDE:
                    raise InputError(
                        f"Line {line_number}, column 1: a map has at most {MAX_SIDE} rows."
                    )
                yield line_number, cells


def _read_row(line: str, line_number: int, rules: Rules) -> Iterator[_Written]:
    # A comma is a decimal comma only where something else separates the cells.
    spaced = re.search(r"[\s;|]", line.strip())
    count = 0
    for word in re.finditer(r'[^\s;|"]+' if spaced else _UNSPACED_WORD, line):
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
            if position == 0 and read_number(text) is not None:
                yield column, rules.reward(text, place)
                break
            written = match and (match["reward"] or match["exit"])
            if not match or (written and read_number(written) is None):
                raise InputError(
                    f"{place}: '{text[position:][:20]}' is not a cell. Use . for floor, # for a "
                    "wall, S for the start, C for a cliff, a number such as +1 for an exit, or "
                    "(-2) for floor with its own reward. Settings look like 'gamma: 0.9'."
                )
            if written:
                value = rules.reward(written, place)
                yield column, (value,) if match["reward"] else value
            else:
                yield column, match[0].upper()
            position = match.end()


def _read_map(rows: list[_Row]) -> World:
    if not rows:
        raise InputError("Line 1, column 1: there is no map. Write rows such as 'S . # +1'.")
    width = len(rows[0][1])
    marked: dict[str, list[Cell]] = {"S": [], "#": [], "C": [], ".": [], "·": [], "F": []}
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
            if isinstance(content, tuple):
                rewards[cell] = content[0]
            elif not isinstance(content, str):
                exits[cell] = content
            elif content in _LAKE_EXITS:
                exits[cell] = _LAKE_EXITS[content]
            else:
                marked[content].append(cell)
            if len(marked["S"]) > 1:
                raise InputError(
                    f"Line {line_number}, column {column}: a second start. Keep one S."
                )
    if not marked["S"]:
        raise InputError(f"Line {rows[0][0]}, column 1: the map has no start. Mark one cell S.")
    walls, cliffs = frozenset(marked["#"]), frozenset(marked["C"])
    return World(width, len(rows), marked["S"][0], walls, cliffs, exits, rewards)
