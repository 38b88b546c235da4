"""Any finite MDP as a table of state, action, next state, probability and reward.

`learning.tables` reads the file, so it may be saved in any way that a table of examples may.
"""

import csv
import re
from io import BytesIO, StringIO
from itertools import islice
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from learning.errors import InputError
from learning.mdp.model import END, MDP
from learning.mdp.numbers import (
    check_range,
    plain,
    read_number,
    refuse_rule_in_title,
    refuse_thousands,
)
from learning.work import Work, finish

if TYPE_CHECKING:
    from learning.tables.sheet import Sheet

VERSION = 1
COLUMNS = ("state", "action", "next state", "probability", "reward")

_HEADINGS = {
    "state": "state s from fromstate currentstate source",
    "action": "action a move",
    "next state": "nextstate next s' s2 sprime snext nexts to tostate newstate state' successor",
    "probability": "probability prob p chance t transitionprobability p(s'|s,a) t(s,a,s')",
    "reward": "reward r rewards r(s,a,s') r(s,a) r(s)",
    "done": "done terminal terminated end ends",
}
_COLUMN_OF = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_SETTING = re.compile(
    r'[#/\s"]*([^\W\d]\w{0,20}(?:[ _](?i:factor|rate|state))?)'  # a name,
    r'\s*(?:([:=])[\s,;]*|[,;\t]\s*| (?=[^\s,;]+[\s,;"]*$))'  # a colon, a new cell or a space,
    r'"?(.*?)[\s,;"]*'  # and a value
)
GAMMA_NAMES = ("gamma", "γ", "discount", "discount factor", "discount rate")
_KEYS = {
    "version": "version",
    "name": "name",
    **dict.fromkeys(GAMMA_NAMES, "gamma"),
    **dict.fromkeys(("start", "start state", "starting state", "initial state"), "start"),
}
_TRUE, _FALSE = ("true", "yes", "1", "1.0"), ("false", "no", "0", "0.0", "")
_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]{0,17}))(?:[.,]0+)?")


def looks_like_table(text: str) -> bool:
    """Whether a text that is no grid world is meant as a table, rather than as a faulty map."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()][:40]
    rows = [[word for word in re.split(r'[\s,;|"]+', line) if word] for line in lines]
    if any(map(_is_header, lines)):
        return True
    steps = [r for r in rows if len(r) == 5 and None not in map(read_number, r[3:])]
    return 2 * len(steps) > len(rows) and not {".", "#", "S"} & {w for row in rows for w in row}


def read_mdp(text: str, name: str = "The table") -> MDP:
    """The MDP in a table's text. Settings such as `gamma: 0.9` may stand above or below it."""
    from learning.tables.readers import reading_text

    lines = text.removeprefix("\ufeff").splitlines()
    settings = _take_settings(lines, name)
    return _read_sheet(_finished(reading_text("\n".join(lines), name)), settings)


def read_workbook(data: bytes, name: str) -> MDP:
    """The MDP in an .xlsx file. Settings may stand above its table."""
    from openpyxl import load_workbook

    from learning.tables.readers import reading

    sheet = _finished(reading(data, name))
    page = load_workbook(BytesIO(data), read_only=True, data_only=True)[sheet.worksheet or ""]
    above = islice(page.iter_rows(max_col=20, values_only=True), (sheet.header_line or 1) - 1)
    lines = ["\t".join(str(cell) for cell in row if cell is not None) for row in above]
    return _read_sheet(sheet, _take_settings(lines, name))


def mdp_text(mdp: MDP) -> str:
    """The text that reads back as the same MDP, if its labels are words or whole numbers."""
    text = StringIO()
    text.write(f"version: {VERSION}\n")
    if name := " ".join(mdp.name.split()):
        text.write(f"name: {name}\n")
    starts = ", ".join(mdp.names[start.state] for start in mdp.starts)
    text.write(f"gamma: {plain(mdp.gamma)}\nstart: {starts}\n\n")
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for label, actions, moves in zip(mdp.labels, mdp.actions, mdp.moves, strict=True):
        for action, outcomes in zip(actions, moves, strict=True):
            for o in outcomes:
                after = mdp.labels[o.state]
                writer.writerow([label, action, after, plain(o.chance), plain(o.reward)])
    return text.getvalue()


def _finished(reading: Work["Sheet"]) -> "Sheet":
    try:
        return finish(reading)
    except InputError as error:  # as plain words, since a table's switches are not offered here
        raise InputError(str(error)) from None


def _take_settings(lines: list[str], name: str) -> dict[str, tuple[str, str]]:
    """Each setting's text and place. Its line is emptied, so that the rest keep their numbers."""
    settings: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(lines):
        if len(line) > 20_000 or not (match := _SETTING.fullmatch(line)):
            continue
        word, colon, value = match.groups()
        key, place = _KEYS.get(word.lower().replace("_", " ")), f"{name}, line {number + 1}"
        if key and (colon or len(re.split(r"[;\t]|,(?!\d+$)", value)) == 1):
            if key in settings:
                raise InputError(f"{place}: '{word}' is given twice.")
            settings[key], lines[number] = (value, place), ""
        elif colon and read_number(value) is not None and not line.startswith(("#", "/")):
            raise InputError(f"{place}: '{word}' is not a setting. They are name, gamma and start.")
    header = next((number for number, line in enumerate(lines[:40]) if _is_header(line)), 0)
    for number, title in enumerate(lines[:header] if "gamma" not in settings else ()):
        refuse_rule_in_title(title, GAMMA_NAMES, f"{name}, line {number + 1}")
    version, place = settings.get("version", (str(VERSION), ""))
    if read_number(version) != VERSION:
        raise InputError(
            f"{place}: this table has version {version[:20]}, and this release reads version "
            f"{VERSION}. Update Sweet Sorter to open it."
        )
    return settings


def _heading(name: str) -> str | None:
    return _COLUMN_OF.get(re.sub(r"[\s_.-]", "", re.sub("[′’]", "'", name.lower())))


def _is_header(line: str) -> bool:
    named = {_heading(word) for word in re.split(r'[\s,;|"]+', line)} - {None}
    return "state" in named and len(named) >= 3


def _find_columns(sheet: "Sheet") -> dict[str, int]:
    names = [_heading(name) for name in sheet.names]
    if len(names) == len(COLUMNS) and all(name.startswith("column ") for name in sheet.names):
        names = [*COLUMNS]
    for column in _HEADINGS:
        needed = column in ("state", "next state", "reward") or (
            None in names and column in COLUMNS
        )
        if names.count(column) > 1 or (needed and column not in names):
            raise InputError(
                f"{sheet.source} needs one column named '{column}'. An MDP's table has the header "
                f"'{', '.join(COLUMNS)}'."
            )
    return {name: number for number, name in enumerate(names) if name}


def _read_sheet(sheet: "Sheet", settings: dict[str, tuple[str, str]]) -> MDP:
    columns = _find_columns(sheet)
    transitions: dict[str, dict[str, list[tuple[float, str | None, float]]]] = {}
    states, actions = _Names(), _Names()
    state, action = "", ""
    for number, row in enumerate(sheet.rows):
        cells = {column: " ".join(row[at].split()) for column, at in columns.items()}
        if not any(cells.get(column) for column in COLUMNS[2:]) and cells["state"]:
            transitions.setdefault(states.add(cells["state"]), {})  # an exit, listed on its own
            continue
        # An empty cell repeats the one above, as under merged cells.
        action = actions.add(cells.get("action") or (action if not cells["state"] else "") or "go")
        state = states.add(cells["state"]) or state
        if not state:
            raise InputError(f"{sheet.place(number)}: the state is missing.")
        chance = _number(cells.get("probability", "1"), "probability", sheet, number)
        reward = _number(cells["reward"], "reward", sheet, number)
        if (done := cells.get("done", "").lower()) not in _TRUE + _FALSE:
            raise InputError(
                f"{sheet.place(number)}: done must be true or false, not '{done[:20]}'."
            )
        after = None if done in _TRUE else states.add(cells["next state"]) or None
        transitions.setdefault(state, {}).setdefault(action, []).append((chance, after, reward))

    label, act = states.labels(), actions.labels()
    table = {
        label[state]: {
            act[action]: [(p, END if after is None else label[after], r) for p, after, r in rows]
            for action, rows in choices.items()
        }
        for state, choices in transitions.items()
        if choices
    }
    gamma, start = _gamma(settings), _start(settings, states)
    try:
        return MDP(table, gamma, start, settings.get("name", ("", ""))[0][:100])
    except InputError as error:
        raise InputError(f"{sheet.source}: {error}") from None


class _Names:
    """The names in a column. Letter case makes no difference, unless a name is a single letter."""

    def __init__(self) -> None:
        self.first: dict[str, str] = {}

    def add(self, name: str) -> str:
        return self.first.setdefault(self.key(name), name) if name else ""

    def key(self, name: str) -> str:
        if whole := _WHOLE.fullmatch(name):
            return whole[1]
        name = normalize("NFKC", name).rstrip(".") or name
        return name.casefold() if len(name) > 1 else name

    def labels(self) -> dict[str, Any]:
        """Each name's label: a number, if they are all whole numbers."""
        numbers = all(map(_WHOLE.fullmatch, self.first))
        return {name: int(key) if numbers else name for key, name in self.first.items()}


def _number(text: str, what: str, sheet: "Sheet", row: int) -> float:
    thousands = {".": ",", ",": "."}.get(sheet.decimal)
    if thousands and re.fullmatch(rf"[-+−]?[1-9]\d{{0,2}}(\{thousands}\d{{3}})+([.,]\d+)?", text):
        text = text.replace(thousands, "")
    elif not thousands and "," in text:
        refuse_thousands(text, sheet.place(row))
    if (value := read_number(text)) is None:
        problem = f"must be a number, not '{text[:20]}'" if text else "is missing"
        raise InputError(f"{sheet.place(row)}: the {what} {problem}.")
    low, high = (0, 1) if what == "probability" else (-(10**12), 10**12)
    if not low <= value <= high:
        check_range(f"{sheet.place(row)}: the {what}", value, low, high)
    return value


def _gamma(settings: dict[str, tuple[str, str]]) -> float:
    text, place = settings.get("gamma", ("1", ""))
    if (gamma := read_number(text)) is None:
        raise InputError(f"{place}: gamma must be a number, not '{text[:20]}'.")
    check_range(f"{place}: gamma", gamma, 0, 1)
    return gamma


def _start(settings: dict[str, tuple[str, str]], states: _Names) -> dict[Any, float] | None:
    """One state, or several that are equally likely."""
    if "start" not in settings:
        return None
    text, place = settings["start"]
    names = [text] if states.key(text) in states.first else re.split(r"\s*[,;]\s*", text)
    if unknown := [name for name in names if states.key(name) not in states.first]:
        raise InputError(f"{place}: the start, '{unknown[0][:40]}', is not a state.")
    labels = states.labels()
    starts = [*dict.fromkeys(labels[states.add(name)] for name in names)]
    return dict.fromkeys(starts, 1 / len(starts))
