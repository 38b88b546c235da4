"""`sweet-sorter predict`: one prediction for each row of a table, by a saved tree or forest."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from learning.errors import InputError
from learning.tables.new_rows import unseen
from learning.tables.notes import Note
from learning.tables.readers import read_bytes
from learning.tables.sheet import Sheet
from learning.tables.table import Table, Value, show
from learning.tables.writing import to_csv
from learning.trees.exports.saved import load_model
from learning.trees.exports.words import counted, one_line
from learning.trees.forests import Forest, ForestPlan
from learning.trees.prediction import preparing
from learning.trees.scores import Evaluation
from learning.trees.settings import Settings
from learning.trees.tree import Tree, shown_prediction
from web.commands.options import add_forest, add_table, is_builtin, sheet_of, table_of
from web.commands.terminal import (
    check_output,
    print_json,
    remark,
    save,
    taking_notes,
    with_progress,
)


def configure(parser: ArgumentParser) -> None:
    meaning = "a file from `tree --output FILE.json`; or with --trees, a table to learn from"
    parser.add_argument("tree", metavar="TREE", help=meaning)
    add_table(parser)
    add_forest(parser, "a saved forest's first N trees, or a new forest if TREE is a table")
    parser.add_argument("--output", metavar="FILE.csv", help="write the rows and their predictions")


def run(options: Namespace) -> None:
    check_output(options.output, [options.tree, options.table], [".csv", ".txt"])
    with taking_notes() as note:
        model = _model(options, note)
        sheet = sheet_of(options, note, like=model)
        table = with_progress("Reading", preparing(sheet, model, note, options.dates))
        predictions = with_progress("Predicting", model.predicting(table))
    words = {value: shown_prediction(value, model.target_column) for value in set(predictions)}
    result = _against_own_labels(table, predictions)

    if options.output:
        if model.regression and sheet.decimal == ",":
            words = {value: word.replace(".", ",") for value, word in words.items()}
        texts = [words[value] for value in predictions]
        save(options.output, to_csv(_with_column(sheet, model.target, texts)), "utf-8-sig")
    if options.json:
        scores = ("r2", "rmse") if model.regression else ("accuracy",)
        facts = {score: result and getattr(result, score) for score in scores}
        print_json({"predictions": predictions, **facts, "unseen": _unseen(model, table)})
        return
    if not options.output:
        lines = {value: one_line(word) for value, word in words.items()}
        print("\n".join(map(lines.__getitem__, predictions)))
    if result and model.regression:
        remark(f"Against the table's own numbers: R² {result.r2:.4f}, RMSE {result.rmse:.6g}.")
    elif result:
        right = f"{result.correct:,} of {len(result.rows):,}"
        remark(f"{right} match the table's own class ({result.accuracy:.2%}).")


def _model(options: Namespace, note: Note) -> Tree | Forest:
    name, trees = options.tree, options.trees
    saved = b"" if trees is not None and is_builtin(name) else read_bytes(name)
    if trees is not None and not re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\{", saved[:100]):
        from web.commands.cores import growing_forest

        training = Namespace(**vars(options) | {"table": name, "sheet": None, "size": None})
        settings = Settings(seed=options.seed, max_features=options.max_features)
        plan = ForestPlan(table_of(training, note), settings, trees, out_of_bag=False)
        return with_progress("Growing", growing_forest(plan, options.jobs))

    for option in ("target", "task", "ignore", "keep", "categorical", "max_features"):
        if getattr(options, option):
            given = option.replace("_", "-")
            raise InputError(f"--{given} is for learning, and a saved tree has learnt already.")
    model = load_model(saved, name)
    count = len(model.trees) if isinstance(model, Forest) else 1
    if trees is not None and not 1 <= trees <= count:
        raise InputError(f"{name} holds {counted(count, 'tree')}, so --trees cannot be {trees}.")
    return replace(model, trees=model.trees[:trees]) if isinstance(model, Forest) else model


def _against_own_labels(table: Table, predictions: list[Value]) -> Evaluation | None:
    """The score on those rows that have their target too."""
    rows = tuple([n for n, label in enumerate(table.labels) if label is not None])
    if not rows:
        return None
    actual, predicted = (tuple([cells[n] for n in rows]) for cells in (table.labels, predictions))
    return Evaluation(rows, actual, predicted, () if table.regression else table.classes, None, 0)


def _unseen(model: Tree | Forest, table: Table) -> dict[str, dict[str, int]]:
    """For each column that is asked about, its new values and how many rows hold each."""
    found = {table.names[n]: unseen(table.columns[n], table.cells[n]) for n in model.asked}
    return {name: {show(v): rows for v, rows in new.items()} for name, new in found.items() if new}


def _with_column(sheet: Sheet, target: str, texts: list[str]) -> Sheet:
    name = f"predicted {target}"
    while name in sheet.names:
        name += " again"
    rows = tuple((*row, text) for row, text in zip(sheet.rows, texts, strict=True))
    return replace(sheet, names=(*sheet.names, name), rows=rows)
