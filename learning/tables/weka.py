"""Weka's ARFF files, read by liac-arff."""

import csv
import re
from array import array
from collections.abc import Iterator

from learning.errors import InputError
from learning.tables.cells import clean, show
from learning.tables.delimited import count_lines, lines_of
from learning.tables.limits import check_shape
from learning.tables.names import check_names
from learning.tables.sheet import Sheet
from learning.work import Work

# The library has no dates, and rounds integers down, which Weka does not.
_TYPE = re.compile(
    r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(?:(date\b.*)|(?:integer|real|numeric)\b.*|(.*))""",
    re.IGNORECASE,
)
# The library's own check of a {list} takes for ever on a long one that is faulty.
_VALUE = r"""\s*+(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s,'"{}]++)\s*+"""
_LIST = re.compile(rf"(\{{{_VALUE}(?:,{_VALUE})*+\}})\s*+(?:%.*)?")
_BEFORE_COMMENT = re.compile(r"""((?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^'"%]|(?<!\s)%)*+)%""")
_WEIGHT = re.compile(r",\s*\{\s*([0-9.]+)\s*\}$")
_CAUSES = {
    "BadDataFormat": "this row does not have one value for each attribute",
    "BadNominalValue": "this row has a value that its attribute does not list",
    "BadNumericalValue": "this row has text where its attribute needs a number",
    "BadAttributeName": "duplicate header: an earlier attribute has the same name",
    "BadAttributeType": "the attribute's type is not numeric, string, date or {a,'b c'}",
}


def reading_arff(text: str, source: str) -> Work[Sheet]:
    """The sheet in an ARFF text. Attributes that list their values, and strings, are categories."""
    import arff  # here, so that the page fetches it only for a file

    line, line_count = 0, count_lines(text) + 1
    dated: list[bool] = []  # for each attribute

    def tidy_lines() -> Iterator[str]:
        nonlocal line
        for written in lines_of(text, source):
            line += 1
            written = written.strip()
            if found := _TYPE.fullmatch(written):
                dated.append(bool(found[2]))
                check_shape(0, len(dated), source)
                kind = "string" if found[2] else "numeric" if found[3] is None else found[3]
                if kind.startswith("{"):
                    listed = _LIST.fullmatch(kind)
                    kind = listed[1] if listed else "faulty"
                else:
                    kind = kind.partition("%")[0].strip()
                yield f"@attribute {found[1]} {kind}"
            elif written.lower().startswith("@attribute"):
                raise arff.BadAttributeFormat
            elif written.startswith("@"):
                yield written.replace("\t", " ", 1)
            else:
                yield _bare_row(written, f"{source}, line {line}")

    rows: list[tuple[str, ...]] = []
    lines = array("l")
    try:
        file = arff.load(tidy_lines(), return_type=arff.DENSE_GEN)
        names = tuple(clean(name) for name, _ in file["attributes"])
        step = 10_000 // len(names) + 1
        for values in file["data"]:
            rows.append(tuple(["" if value is None else show(value) for value in values]))
            lines.append(line)
            if len(rows) % step == 0:
                check_shape(len(rows), len(names), source)
                yield min(1.0, line / line_count)
    except InputError:
        raise
    except (
        arff.ArffException,
        csv.Error,
        ArithmeticError,
        ValueError,
        LookupError,
        NameError,
        TypeError,
    ) as error:
        cause = _CAUSES.get(type(error).__name__, "this is not valid ARFF")
        raise InputError(f"{source}, line {line}: {cause}.") from error
    check_shape(len(rows), len(names), source)
    check_names(names, source)
    if not rows:
        raise InputError(f"{source} has a header but no rows.")
    declared = zip(names, file["attributes"], dated, strict=False)
    categorical = frozenset(n for n, (_, kind), date in declared if kind != "NUMERIC" and not date)
    return Sheet(names, tuple(rows), source, lines, decimal=".", categorical=categorical)


def _bare_row(written: str, place: str) -> str:
    """A row without the comment or the weight after it, which the library does not know."""
    if "%" in written and (found := _BEFORE_COMMENT.match(written)):
        written = found[1].rstrip()
    if written.endswith("}") and written[0] != "%" and (weight := _WEIGHT.search(written)):
        if float(weight[1]) != 1:
            raise InputError(
                f"{place}: this row has the weight {weight[1]}, but here every row counts once. "
                "Remove the weights, or repeat the rows."
            )
        return written[: weight.start()]
    return written
