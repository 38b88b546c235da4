"""The options that the tree commands share: which table to use, and how to learn from it."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from learning.errors import InputError
from learning.tables.builtin import BUILTINS, making
from learning.tables.table import Table
from learning.trees.settings import ALGORITHMS, CRITERIA, PRUNERS, Settings
from web.commands.terminal import remark, with_progress

# The readers are imported where they are used, so that a built-in table does not wait for them.
if TYPE_CHECKING:
    from learning.tables.sheet import Sheet


def add_source(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = f"a CSV, TSV, .xlsx or ARFF file, - for standard input, or: {', '.join(BUILTINS)}"
    add("table", metavar="TABLE", help=kinds)
    add("--json", action="store_true", help="print JSON")
    add("--sheet", metavar="NAME", help="a workbook's worksheet (default: the first with a table)")
    add("--size", type=int, metavar="N", help="a generated table's rows, or parity's inputs")
    add("--seed", type=int, default=0, metavar="S", help="for all that is random (default: 0)")


def add_table(parser: ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_argument_group("columns").add_argument
    add("--target", metavar="COLUMN", help="the class (default: the last column)")
    for option, meaning in (
        ("--ignore", "columns to leave out"),
        ("--categorical", "columns whose numbers are codes for categories"),
    ):
        add(option, action="append", default=[], metavar="COLUMN,...", help=meaning)


def add_learning(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("learning").add_argument
    add(
        "--algorithm",
        type=str.lower,
        choices=ALGORITHMS,
        default="cart",
        help="default: %(default)s",
    )
    add("--prune", type=str.lower, choices=PRUNERS, default="none", help="default: none")
    own = "default: gini for cart, entropy for id3"
    add("--criterion", type=_spelling, choices=CRITERIA, help=own)
    add("--max-depth", type=int, metavar="N", help="the most questions on any path")
    add("--min-leaf", type=int, default=1, metavar="N", help="the fewest rows in a leaf")
    add("--stop-at-zero-gain", action="store_true", help="ask no question that gains nothing")
    add("--significance", type=float, metavar="P", help="for chi2 (default: 0.05)")
    cost = "for cost-complexity: the errors that a leaf must save (default: cross-validated)"
    add("--leaf-cost", type=float, metavar="ERRORS", help=cost)


def settings_of(options: Namespace) -> Settings:
    if options.significance is not None and options.prune != "chi2":
        raise InputError("--significance needs --prune chi2.")
    if options.leaf_cost is not None and options.prune != "cost-complexity":
        raise InputError("--leaf-cost needs --prune cost-complexity.")
    return Settings(
        algorithm=options.algorithm,
        criterion=options.criterion,
        max_depth=options.max_depth,
        min_leaf=options.min_leaf,
        stop_at_zero_gain=options.stop_at_zero_gain,
        prune=options.prune,
        significance=Settings.significance
        if options.significance is None
        else options.significance,
        leaf_cost=options.leaf_cost,
        seed=options.seed,
    )


def table_of(options: Namespace) -> Table:
    """The table that TABLE and the column options describe."""
    adjusted = options.target is not None or options.ignore or options.categorical
    if is_builtin(options.table) and not adjusted and options.sheet is None:
        return _made(options.table, options.size, options.seed)

    from learning.tables.convert import converting

    sheet = sheet_of(options.table, options.size, options.seed, options.sheet)
    notes: list[str] = []
    work = converting(
        sheet,
        target=options.target,
        ignore=_names(options.ignore, sheet.names),
        categorical=_names(options.categorical, sheet.names),
        note=notes.append,
    )
    table = with_progress("Reading", work)
    tell(notes)
    return table


def unseen_table(options: Namespace, like: Table) -> Table:
    """The table that --test names. A generated one takes the next seed, and so has new rows."""
    from learning.tables.convert import matching

    size = options.size if options.test == options.table else None
    notes: list[str] = []
    sheet = sheet_of(options.test, size, options.seed + 1, options.test_sheet)
    table = with_progress("Reading", matching(sheet, like, notes.append))
    tell(notes)
    if not table.classes:
        raise InputError(f'{sheet.source}: the class column "{like.target}" has no values.')
    return table


def sheet_of(name: str, size: int | None, seed: int, worksheet: str | None) -> "Sheet":
    from learning.tables.limits import MAX_BYTES
    from learning.tables.readers import read_bytes, reading
    from learning.tables.sheet import Sheet

    if is_builtin(name):
        if worksheet is not None:
            raise InputError(f"{name} is a built-in table, so it has no worksheets.")
        return Sheet.from_table(_made(name, size, seed), name)
    if name != "-" and not os.path.exists(name):
        raise InputError(f"{name} is not a file, nor a built-in table: {', '.join(BUILTINS)}.")
    if size is not None:
        raise InputError("--size is for generated tables, not for files.")
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else read_bytes(name)
    sheet = with_progress("Reading", reading(data, "The input" if name == "-" else name, worksheet))
    tell(sheet.notes)
    return sheet


def is_builtin(name: str) -> bool:
    """A file that is called the same as a built-in table comes first."""
    return name in BUILTINS and not os.path.isfile(name)


def tell(notes: Sequence[str], most: int = 8) -> None:
    for note in notes[:most]:
        remark(f"Note: {note}")
    if len(notes) > most:
        remark(f"Note: and {len(notes) - most} more.")


def _made(name: str, size: int | None, seed: int) -> Table:
    return with_progress("Making the table", making(name, size, seed))


def _names(given: Sequence[str], names: Sequence[str]) -> list[str]:
    """Column names, with commas between them unless a comma is part of the name."""
    split = ([text] if text in names else text.split(",") for text in given)
    return [name.strip() for some in split for name in some if name.strip()]


def _spelling(text: str) -> str:
    return text.lower().replace("_", "-")
