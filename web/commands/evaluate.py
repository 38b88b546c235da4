"""`sweet-sorter evaluate`: a tree's accuracy on rows that it has not seen."""

from argparse import ArgumentParser, Namespace

from learning.errors import InputError
from learning.tables.table import Table, Value, show
from learning.trees.evaluation import Evaluation, cross_validating, evaluating, holding_out
from learning.trees.exports.words import counted, one_line, summary
from learning.trees.growing import growing
from learning.trees.sampling import labelled
from learning.trees.settings import Settings
from web.commands.options import add_learning, add_table, settings_of, table_of, unseen_table
from web.commands.terminal import print_columns, print_json, with_progress

_FOLDS = 10
_MOST_PRINTED = 40  # classes in a matrix for people
_MOST_IN_JSON = 2_000


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_learning(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help=f"of the cross-validation (default: {_FOLDS})")
    add("--test", metavar="FILE", help="learn from all of TABLE, and test on this table")
    add("--hold-out", type=float, metavar="SHARE", help="test on a share of TABLE, such as 0.3")
    parser.add_argument("--test-sheet", metavar="NAME", help="the worksheet of --test")


def run(options: Namespace) -> None:
    if options.test_sheet is not None and not options.test:
        raise InputError("--test-sheet needs --test.")
    settings = settings_of(options)
    table = table_of(options)
    method, result = _evaluated(options, table, settings)
    trees = [trial.tree for trial in result.folds or [result] if trial.tree]
    leaves = sum(tree.leaf_count for tree in trees) / len(trees)
    if options.json:
        print_json(
            {
                "accuracy": result.accuracy,
                "correct": result.correct,
                "rows": len(result.rows),
                "fold_accuracies": [fold.accuracy for fold in result.folds],
                "leaves": leaves,
                "classes": result.classes,
                "confusion": result.matrix if len(result.classes) <= _MOST_IN_JSON else None,
            }
        )
        return
    print(f"Accuracy: {result.accuracy:.2%} ({result.correct:,} of {len(result.rows):,}), {method}")
    print(
        summary(result.tree) if result.tree else f"The trees have {leaves:,.1f} leaves on average"
    )
    if len(result.classes) == len(labelled(table)) and not options.test:
        print("Each class has only one row, so no tree can name a row that it has not seen.")
    print()
    if len(result.classes) <= _MOST_PRINTED:
        _print_matrix(result)
    else:
        _print_mistakes(result)


def _evaluated(options: Namespace, table: Table, settings: Settings) -> tuple[str, Evaluation]:
    if options.test is not None:
        test = unseen_table(options, table)
        tree = with_progress("Growing", growing(table, settings))
        return f"on {options.test}", with_progress("Testing", evaluating(tree, test))
    if options.hold_out is not None:
        work = holding_out(table, settings, options.hold_out)
        return "on rows held out", with_progress("Testing", work)
    folds = max(2, min(_FOLDS, len(labelled(table)))) if options.folds is None else options.folds
    work = cross_validating(table, settings, folds)
    return f"by {folds}-fold cross-validation", with_progress("Cross-validating", work)


def _print_matrix(result: Evaluation) -> None:
    """Columns are headed by their classes or, if that would be too wide, by numbers."""
    names = heads = list(map(_name, result.classes))
    if sum(len(name) + 2 for name in names) > 80:
        heads = [str(number) for number in range(1, len(names) + 1)]
        names = [f"{head:>2} {name}" for head, name in zip(heads, names, strict=True)]
    rows = [["Actual ↓  Predicted →", *heads]]
    for name, counts in zip(names, result.matrix, strict=True):
        rows.append([name, *map(str, counts)])
    print_columns(rows, "<" + ">" * len(heads))


def _print_mistakes(result: Evaluation) -> None:
    wrong = [(len(rows), pair) for pair, rows in result.confusion.items() if pair[0] != pair[1]]
    wrong.sort(key=lambda mistake: -mistake[0])
    print(f"With {counted(len(result.classes), 'class', 'classes')}, only the commonest mistakes:")
    rows = [[_name(actual), _name(guess), f"{count:,}"] for count, (actual, guess) in wrong[:20]]
    print_columns([["Actual", "Predicted", "Rows"], *rows], "<<>")


def _name(label: Value) -> str:
    name = one_line(show(label))
    return name if len(name) <= 30 else name[:29] + "…"
