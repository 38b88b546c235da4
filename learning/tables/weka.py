"""Weka's ARFF files, read by liac-arff."""

import csv
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from learning.errors import InputError
from learning.portions import sealing
from learning.tables.cells import clean
from learning.tables.delimited import counting_lines, lines_of
from learning.tables.header import check_names
from learning.tables.limits import MAX_COLUMNS, check_shape
from learning.tables.sheet import CELLS_A_SLICE, Sheet
from learning.tables.table import show
from learning.work import Work, part

# The library has no dates, and rounds integers down, which Weka does not.
_TYPE = re.compile(
    r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(?:(date\b.*)|(?:integer|real|numeric)\b.*|(.*))""",
    re.IGNORECASE,
)
# The library's own check of a {list} takes for ever on a long one that is faulty.
_VALUE = r"""\s*+(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s,'"{}]++)\s*+"""
_LIST = re.compile(rf"(\{{{_VALUE}(?:,{_VALUE})*+\}})\s*+(?:%.*)?")
_CAUSES = {
    "BadDataFormat": "this row does not have one value for each attribute",
    "BadNominalValue": "this row has a value that its attribute does not list",
    "BadNumericalValue": "this row has text where its attribute needs a number",
    "BadAttributeName": "duplicate header: an earlier attribute has the same name",
    "BadAttributeType": "the attribute's type is not numeric, string, date or {a,'b c'}",
}


def parsing(pieces: Sequence[str], source: str) -> Work[Sheet]:
    """The sheet in an ARFF text's pieces. Attributes that list their values are categories."""
    import arff  # here, so that the page fetches it only for a file

    line = attributes = 0
    line_count = (yield from counting_lines(pieces)) + 1

    def tidy_lines() -> Iterator[str]:
        nonlocal line, attributes
        for written in lines_of(pieces, source):
            line += 1
            written = written.strip()
            if found := _TYPE.fullmatch(written):
                attributes += 1
                check_shape(0, attributes, source)
                kind = "string" if found[2] else "numeric" if found[3] is None else found[3]
                if kind.startswith("{"):
                    listed = _LIST.fullmatch(kind)
                    kind = listed[1] if listed else "faulty"
                written = f"@attribute {found[1]} {kind}"
            elif written.lower().startswith("@attribute"):
                raise arff.BadAttributeFormat
            yield written.replace("\t", " ", 1) if written.startswith("@") else written

    def counted(earlier: list[str]) -> Iterator[str]:
        nonlocal line
        for line, written in enumerate(earlier, 1):  # noqa: B007
            yield written

    rows: list[tuple[str, ...]] = []
    lines = array("l")
    try:
        # The library takes the header in one call, so our share of that work is done first.
        tidy, header = tidy_lines(), []
        for written in islice(tidy, 2 * MAX_COLUMNS):
            header.append(written)
            if written.lower().startswith("@data"):
                break
            yield 0.0
        file = arff.load(chain(counted(header), tidy), return_type=arff.DENSE_GEN)
        names = tuple(clean(name) for name, _ in file["attributes"])
        yield 0.0
        step = CELLS_A_SLICE // 4 // len(names) + 1
        for values in file["data"]:
            rows.append(tuple(["" if value is None else show(value) for value in values]))
            lines.append(line)
            if len(rows) % step == 0:
                check_shape(len(rows), len(names), source)
                yield min(1.0, line / line_count)
    except InputError:
        raise
    except (arff.ArffException, csv.Error, ValueError, LookupError, NameError, TypeError) as error:
        cause = _CAUSES.get(type(error).__name__, "this is not valid ARFF")
        raise InputError(f"{source}, line {line}: {cause}.") from error
    check_shape(len(rows), len(names), source)
    check_names(names, source)
    if not rows:
        raise InputError(f"{source} has a header but no rows.")
    kinds = (kind for _, kind in file["attributes"])
    categorical = frozenset(n for n, kind in zip(names, kinds, strict=True) if kind != "NUMERIC")
    sealed = yield from part(sealing(rows), 1, 1)
    return Sheet(names, sealed, source, lines, decimal=".", categorical=categorical)
