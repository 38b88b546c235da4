"""The names of columns: checking them, and finding one however it is typed."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from learning.errors import InputError
from learning.tables.cells import clean, fold, quoted
from learning.tables.limits import MAX_COLUMNS
from learning.tables.notes import listed

ROW_LABEL = "row label"  # what a first column with no name is called


def numbered(count: int) -> tuple[str, ...]:
    """The names of the columns of a file with no header."""
    return tuple(f"column {n}" for n in range(1, count + 1))


def check_names(names: Sequence[str], place: str) -> None:
    """Every column needs a name of its own."""
    if "" in names:
        raise InputError(f"{place}: column {names.index('') + 1} has no name.")
    for name, times in Counter(names).items():
        if times > 1:
            first = names.index(name)
            numbers = f"{first + 1} and {names.index(name, first + 1) + 1}"
            raise InputError(
                f"{place}: duplicate header: columns {numbers} are both named {quoted(name)}."
            )


def find_column(name: str, names: Sequence[str], source: str) -> int:
    """The number of a column. "Wait estimate" finds "wait_estimate", if nothing fits better."""
    [number] = match_names([name], names)
    if number is None:
        raise no_such_column(name, names, source)
    return number


def match_names(wanted: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """Where each wanted name is among `names`. No column stands in for two."""
    found: dict[str, int] = {}
    for key in (str, _folded, _squeezed):
        taken = set(found.values())
        spare: dict[str, list[int]] = {}
        for number, name in enumerate(names):
            if number not in taken and key(name):
                spare.setdefault(key(name), []).append(number)
        for name in wanted:
            if name not in found and len(spare.get(key(name), ())) == 1:
                found[name] = spare[key(name)].pop()
    return [found.get(name) for name in wanted]


def no_such_column(name: str, names: Sequence[str], source: str) -> InputError:
    others = listed(quoted(other)[1:-1] for other in names)
    return InputError(f"{source} has no column {quoted(name)}. Its columns are: {others}.")


@lru_cache(2 * MAX_COLUMNS)
def _folded(name: str) -> str:
    return fold(clean(name))


@lru_cache(2 * MAX_COLUMNS)
def _squeezed(name: str) -> str:
    return _folded(name).translate(str.maketrans("", "", " _-."))
