"""`sweet-sorter describe`: how a table was read."""

from argparse import ArgumentParser, Namespace

from learning.tables.builtin import BUILTINS
from learning.tables.description import describe
from learning.tables.notes import Advice, counted
from learning.trees.exports.words import one_line
from web.commands.options import add_table, is_builtin, sheet_and_table_of
from web.commands.terminal import print_columns, print_json, tell


def configure(parser: ArgumentParser) -> None:
    add_table(parser)


def run(options: Namespace) -> None:
    notes: list[str] = []
    sheet, table = sheet_and_table_of(options, notes.append)
    found = describe(table, sheet)
    tell([note for note in notes if not (isinstance(note, Advice) and note.choice == "task")])
    if options.json:
        print_json(
            {
                "rows": found.rows,
                "target": found.target,
                "task": table.task,
                "header": sheet.header_line if sheet else None,
                "columns": [column._asdict() for column in found.columns],
                "worksheets": sheet.worksheets if sheet else [],
            }
        )
        return
    if is_builtin(options.table):
        print(
            *filter(None, (BUILTINS[options.table].description, BUILTINS[options.table].credit)),
            sep="\n",
        )
    else:
        print(found.header)
    print(f"{counted(found.rows, 'row')}. {found.task}\n")
    rows = [
        (one_line(c.name), c.kind, f"{c.missing:,}", c.reason or "to ask about", c.summary)
        for c in found.columns
    ]
    print_columns([("Column", "Kind", "Missing", "Use", "Values"), *rows], "<<><<")
