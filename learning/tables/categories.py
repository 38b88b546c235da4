"""Which category a cell names: "Gold" is "gold", and 2.0 is the code 2."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from learning.tables.cells import MISSING, Value, clean, fold, is_missing, show


def category_name(text: str) -> str:
    """The category in a cell. The code 2.0 is the code 2."""
    name = clean(text)
    whole = name[-1:] == "0" and re.fullmatch(r"(-?[0-9]+)[.,]0{1,2}", name)
    return whole[1] if whole else name


def case_may_matter(spellings: Iterable[str]) -> bool:
    """Codes such as a and A, or the genes AaBb and AABB, are not slips of the shift key."""
    return any(
        (len(text) <= 2 and text.isascii() and text.lower() not in ("no", "ok"))
        or text not in (text.lower(), text.upper(), text.title(), text.capitalize())
        for text in spellings
    )


class Categories:
    """Reads the cells of a column of categories. One that is not among `values` stays as it is."""

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = {value: value for value in values}

    def read(self, cell: Any) -> Value:
        """The category in a cell, or None if it is missing."""
        if is_missing(cell):
            return None
        if cell in self.values:
            return self.values[cell]
        name = category_name(show(cell))
        if name in self.values:
            return self.values[name]
        if name in MISSING:
            return None
        alike = self._by_spelling.get(_loosely(name), [])
        if not alike and not isinstance(cell, str):  # as a number, the code 007 has become 7
            alike = [value for value in self.values if show(value).lstrip("0") == name]
        if len(alike) == 1 and not (self._case_matters and case_may_matter([name])):
            return alike[0]
        return name

    @cached_property
    def _by_spelling(self) -> dict[str, list[Value]]:
        alike: dict[str, list[Value]] = {}
        for value in self.values:
            alike.setdefault(_loosely(category_name(show(value))), []).append(value)
        return alike

    @cached_property
    def _case_matters(self) -> bool:
        return len(self._by_spelling) < len(self.values)


def _loosely(name: str) -> str:
    """A name without its letter case, or a decimal code without its mark and its last zeros."""
    decimal = re.fullmatch(r"(-?[0-9]+)[.,]([0-9]*[1-9])0*", name)
    return f"{decimal[1]}.{decimal[2]}" if decimal else fold(name)
