"""`sweet-sorter predict`: classify a table's rows with a saved tree."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from learning.tables.readers import read_bytes
from learning.tables.sheet import Sheet
from learning.tables.table import Value, show
from learning.tables.writing import writing_csv
from learning.trees.exports.saved import loading
from learning.trees.exports.words import one_line
from learning.trees.prediction import preparing
from web.commands.options import add_source, sheet_of, tell
from web.commands.terminal import check_output, print_json, remark, save, with_progress


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("tree", metavar="TREE", help="a file from `tree --output FILE.json`")
    add_source(parser)
    parser.add_argument("--output", metavar="FILE.csv", help="write the rows with their classes")


def run(options: Namespace) -> None:
    check_output(options.output, [options.tree, options.table])
    tree = with_progress("Reading", loading(read_bytes(options.tree), options.tree))
    sheet = sheet_of(options.table, options.size, options.seed, options.sheet)
    notes: list[str] = []
    table = with_progress("Reading", preparing(sheet, tree, notes.append))
    tell(notes)
    predictions = with_progress("Classifying", tree.predicting(table))
    pairs = zip(table.labels, predictions, strict=True)
    marks = [label == prediction for label, prediction in pairs if label is not None]
    accuracy = sum(marks) / len(marks) if marks else None

    if options.output:
        work = writing_csv(_with_predictions(sheet, tree.target, predictions))
        save(options.output, with_progress("Writing", work), "utf-8-sig")
    if options.json:
        print_json({"predictions": predictions, "accuracy": accuracy})
        return
    if not options.output:
        print("\n".join(one_line(show(prediction)) for prediction in predictions))
    if marks:
        remark(f"{sum(marks):,} of {len(marks):,} match the table's own class ({accuracy:.2%}).")


def _with_predictions(sheet: Sheet, target: str, predictions: list[Value]) -> Sheet:
    name = f"predicted {target}"
    while name in sheet.names:
        name += " again"
    rows = tuple((*row, show(label)) for row, label in zip(sheet.rows, predictions, strict=True))
    return replace(sheet, names=(*sheet.names, name), rows=rows)
