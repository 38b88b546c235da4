"""Which of a column's texts are spellings of one category."""

import re
from collections.abc import Callable, Iterable, Mapping
from math import inf

from learning.portions import emptying, portions
from learning.tables.cells import MISSING, clean, fold
from learning.tables.sheet import TEXTS_A_SLICE, quoted
from learning.tables.table import Value, show
from learning.work import Work

_WHOLE_WITH_ZEROS = re.compile(r"(-?[0-9]+)[.,]0{1,2}")


def categorising(
    counts: Mapping[str, int], known: Iterable[Value], remark: Callable[[str], None]
) -> Work[dict[str, Value]]:
    """The category of each text. `counts` says how many rows hold it."""
    theirs: dict[str, Value] = {}
    spellings = _Spellings()
    for values in portions((value for value in known if value is not None), TEXTS_A_SLICE):
        for value in values:
            theirs[name := category_name(show(value))] = value
            spellings.add(name, inf)
        yield 0.0
    names: dict[str, str] = {}
    for texts in portions(counts, TEXTS_A_SLICE):
        names.update(zip(texts, map(category_name, texts), strict=True))
        yield 0.0
    own: set[str] = set()  # only enough of them to tell whether there are two
    shared = False
    for pairs in portions(zip(names.values(), counts.values(), strict=True), TEXTS_A_SLICE):
        for name, count in pairs:
            if name not in MISSING:
                spellings.add(name, count)
                shared = shared or name in theirs
                if len(own) < 2:
                    own.add(name)
        yield 0.0

    # A whole column in another case, as y and n for Y and N, is still the same codes.
    recased = len(own) > 1 and not shared
    usual: dict[str, Value] = dict.fromkeys(MISSING)
    examples: dict[str, list[str]] = {}
    for groups in portions(spellings.varied.values(), TEXTS_A_SLICE):
        for times in groups:
            one_each = len(times) == 2 and list(times.values()).count(inf) == 1
            if _case_may_matter(times) and not (recased and one_each):
                examples.setdefault("different values", list(times))
            else:
                examples.setdefault("the same value", list(times))
                kept = max(times, key=times.__getitem__)
                usual |= dict.fromkeys(times, theirs.get(kept, kept))
        yield 0.0
    for verdict, (one, other, *_) in examples.items():
        remark(f"{quoted(one)} and {quoted(other)} count as {verdict}.")
    meanings: dict[str, Value] = {}
    for some in portions(names.items(), TEXTS_A_SLICE):
        meanings |= {text: theirs.get(name, usual.get(name, name)) for text, name in some}
        yield 0.0
    yield from emptying(spellings.first, spellings.varied, names, theirs, usual)
    return meanings


class _Spellings:
    """Names by their folded form, with their counts. Most forms have one, which is kept cheaply."""

    def __init__(self) -> None:
        self.first: dict[str, tuple[str, float]] = {}
        self.varied: dict[str, dict[str, float]] = {}

    def add(self, name: str, count: float) -> None:
        form = fold(name)
        first, before = self.first.get(form, (name, 0))
        if first == name and form not in self.varied:
            self.first[form] = name, before + count
        else:
            times = self.varied.setdefault(form, {first: before})
            times[name] = times.get(name, 0) + count


def category_name(text: str) -> str:
    """The category in a cell. The code 2.0 is the code 2."""
    name = clean(text)
    whole = _WHOLE_WITH_ZEROS.fullmatch(name)
    return whole[1] if whole else name


def _case_may_matter(spellings: Iterable[str]) -> bool:
    """Codes such as a and A, or the genes AaBb and AABB, are not slips of the shift key."""
    return any(
        (len(text) <= 2 and text.isascii() and text.lower() not in ("no", "ok"))
        or text not in (text.lower(), text.upper(), text.title(), text.capitalize())
        for text in spellings
    )
