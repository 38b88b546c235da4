"""The options that the tree commands share: which table to use, and how to learn from it."""

import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from learning.errors import InputError
from learning.notation import NOTATIONS
from learning.tables.builtin import BUILTINS, making
from learning.tables.notes import Advice, Note
from learning.tables.table import Table
from learning.tables.task import TASKS
from learning.trees.settings import ALGORITHMS, CRITERIA, NUMBER_CRITERIA, PRUNERS, Settings
from web.commands.terminal import taking_notes, with_progress

# The readers are imported where they are used, so that a built-in table does not wait for them.
if TYPE_CHECKING:
    from learning.tables.new_rows import Model
    from learning.tables.sheet import Sheet


def add_source(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = f"a CSV, TSV, .xlsx or ARFF file, - for standard input, or: {', '.join(BUILTINS)}"
    add("table", metavar="TABLE", help=kinds)
    add("--json", action="store_true", help="print JSON")
    add("--sheet", metavar="NAME", help="a workbook's worksheet (default: the first with a table)")
    add("--header", action=BooleanOptionalAction, help="whether the first row holds the names")
    add("--dates", choices=("dmy", "mdy"), help="whether 1/5/24 has the day or the month first")
    add("--size", type=int, metavar="N", help="a generated table's rows, or parity's inputs")
    add("--seed", type=int, default=0, metavar="S", help="for all that is random (default: 0)")


def add_table(parser: ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_argument_group("columns").add_argument
    add("--target", metavar="COLUMN", help="what to predict (default: the last column)")
    add("--task", type=str.lower, choices=TASKS, help="whether its numbers are classes, or amounts")
    for option, meaning in (
        ("--ignore", "columns to leave out"),
        ("--keep", "columns to use though they are hidden, or only name the rows"),
        ("--categorical", "columns whose numbers are codes for categories"),
    ):
        add(option, action="append", default=[], metavar="COLUMN,...", help=meaning)


def add_learning(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("learning").add_argument
    add("--algorithm", type=str.lower, choices=ALGORITHMS, default="cart", help="default: cart")
    add("--prune", type=str.lower, choices=PRUNERS, default="none", help="default: none")
    add_criterion(add, "gini for cart, entropy for id3")
    add("--max-depth", type=int, metavar="N", help="the most questions on any path")
    add("--max-leaves", type=int, metavar="N", help="the most leaves; the best split goes first")
    add("--min-leaf", type=int, default=1, metavar="N", help="the fewest rows in a leaf")
    add("--stop-at-zero-gain", action="store_true", help="ask no question that gains nothing")
    add("--significance", type=float, metavar="P", help="for chi2 (default: 0.05)")
    add("--confidence", type=float, metavar="P", help="for pessimistic (default: 0.25)")
    cost = "for cost-complexity: the errors that a leaf must save (default: cross-validated)"
    add("--leaf-cost", type=float, metavar="ERRORS", help=cost)


def add_criterion(add: Any, default: str) -> None:
    meaning = f"default: {default}, and squared-error for a number"
    add("--criterion", type=_spelling, choices=CRITERIA + NUMBER_CRITERIA, help=meaning)


def add_forest(parser: ArgumentParser, meaning: str = "a random forest of so many trees") -> None:
    add = parser.add_argument_group("forests").add_argument
    add("--trees", type=int, metavar="N", help=meaning)
    add(
        "--max-features",
        type=_features,
        metavar="N|sqrt|all",
        help="columns a node looks at; all is bagging (default: sqrt; a third for numbers)",
    )
    add("--jobs", type=int, metavar="N", help="the cores to use (default: all, for long work)")


def add_notation(parser: ArgumentParser) -> None:
    meaning = " or ".join(f"{name} ({each.symbols})" for name, each in NOTATIONS.items())
    parser.add_argument(
        "--notation", type=str.lower, choices=NOTATIONS, default="lecture", help=meaning
    )


def settings_of(options: Namespace) -> Settings:
    for_pruner = {
        "significance": "chi2",
        "confidence": "pessimistic",
        "leaf_cost": "cost-complexity",
    }
    for name, pruner in for_pruner.items():
        if getattr(options, name) is not None and options.prune != pruner:
            raise InputError(f"--{name.replace('_', '-')} needs --prune {pruner}.")
    names, given = [field.name for field in fields(Settings)], vars(options)
    return Settings(**{name: given[name] for name in names if given.get(name) is not None})


def table_of(options: Namespace, note: Note | None = None) -> Table:
    """The table that TABLE and the column options describe. Notes are printed, if not taken."""
    if note is None:
        with taking_notes() as note:
            return table_of(options, note)
    return sheet_and_table_of(options, note)[1]


def sheet_and_table_of(options: Namespace, note: Note) -> tuple["Sheet | None", Table]:
    """The same with its sheet. A built-in table has none, unless it is adjusted."""
    adjusted = options.target is not None or options.ignore or options.categorical or options.task
    builtin = is_builtin(options.table)
    if builtin and not (adjusted or options.keep) and options.sheet is None:
        return None, _made(options.table, options.size, options.seed)

    from learning.tables.convert import converting
    from learning.tables.description import has_class_codes, task_of

    sheet = sheet_of(options, note)
    work = converting(
        sheet,
        target=options.target,
        ignore=_names(options.ignore, sheet.names),
        categorical=_names(options.categorical, sheet.names),
        keep=[*_names(options.keep, sheet.names), *(sheet.names if builtin else ())],
        task=options.task,
        dates=options.dates,
        note=note,
    )
    table = with_progress("Reading", work)
    if options.task is None and (table.regression or has_class_codes(table)):
        note(Advice(task_of(table), "task", table.target))
    return sheet, table


def unseen_table(options: Namespace, like: Table, note: Note) -> Table:
    """The table that --test names. A generated one takes the next seed, and so has new rows."""
    from learning.tables.new_rows import matching

    size = options.size if options.test == options.table else None
    test = Namespace(
        table=options.test, size=size, seed=options.seed + 1, sheet=options.test_sheet, header=None
    )
    sheet = sheet_of(test, note, like)
    table = with_progress("Reading", matching(sheet, like, note, options.dates))
    if not table.classes:
        raise InputError(f'{sheet.source}: the class column "{like.target}" has no values.')
    return table


def sheet_of(options: Namespace, note: Note, like: "Model | None" = None) -> "Sheet":
    """TABLE as it is written. If it holds new rows for a tree or a table, that is `like`."""
    from learning.tables.limits import MAX_BYTES
    from learning.tables.readers import read_bytes, reading
    from learning.tables.sheet import Sheet

    name = options.table
    if is_builtin(name):
        if options.sheet is not None:
            raise InputError(f"{name} is a built-in table, so it has no worksheets.")
        return Sheet.from_table(_made(name, options.size, options.seed), name)
    if name != "-" and not os.path.exists(name):
        raise InputError(f"{name} is not a file, nor a built-in table: {', '.join(BUILTINS)}.")
    if options.size is not None:
        raise InputError("--size is for generated tables, not for files.")
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else read_bytes(name)
    work = reading(data, "The input" if name == "-" else name, options.sheet, options.header, like)
    sheet = with_progress("Reading", work)
    for text in sheet.notes:
        note(text)
    return sheet


def is_builtin(name: str) -> bool:
    """A file that is called the same as a built-in table comes first."""
    return name in BUILTINS and not os.path.isfile(name)


def _made(name: str, size: int | None, seed: int) -> Table:
    return with_progress("Making the table", making(name, size, seed))


def _names(given: Sequence[str], names: Sequence[str]) -> list[str]:
    """Column names, with commas between them unless a comma is part of the name."""
    split = ([text] if text in names else text.split(",") for text in given)
    return [name.strip() for some in split for name in some if name.strip()]


def _spelling(text: str) -> str:
    return text.lower().replace("_", "-")


def _features(text: str) -> int | str:
    return int(text) if text.isdecimal() else text.lower()
