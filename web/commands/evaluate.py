"""`sweet-sorter evaluate`: how a tree or a forest does on rows that it has not seen."""

from argparse import ArgumentParser, Namespace

from learning.errors import InputError
from learning.tables.notes import Note
from learning.tables.table import Table, Value, show
from learning.trees.evaluation import Evaluation, evaluating, holding_out
from learning.trees.exports.words import counted, one_line, summary
from learning.trees.forests import Forest, ForestPlan
from learning.trees.growing import growing
from learning.trees.sampling import hold_out, labelled
from learning.trees.settings import Settings
from learning.trees.tree import Tree
from web.commands.cores import cross_validating, growing_forest
from web.commands.options import (
    add_forest,
    add_learning,
    add_table,
    settings_of,
    table_of,
    unseen_table,
)
from web.commands.terminal import print_columns, print_json, taking_notes, with_progress

_FOLDS = 10
_MOST_PRINTED = 40  # classes in a matrix for people
_MOST_IN_JSON = 2_000


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_learning(parser)
    add_forest(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help=f"of the cross-validation (default: {_FOLDS})")
    add("--test", metavar="FILE", help="learn from all of TABLE, and test on this table")
    add("--hold-out", type=float, metavar="SHARE", help="test on a share of TABLE, such as 0.3")
    parser.add_argument("--test-sheet", metavar="NAME", help="the worksheet of --test")


def run(options: Namespace) -> None:
    if options.test_sheet is not None and not options.test:
        raise InputError("--test-sheet needs --test.")
    settings = settings_of(options)
    with taking_notes() as note:
        table = table_of(options, note)
        method, result = _evaluated(options, table, settings, note)
    if options.json:
        print_json(_facts(result))
        return

    if result.regression:
        error = f"RMSE {result.rmse:.6g} on {counted(len(result.rows), 'row')}"
        print(f"R²: {result.r2:.4f} ({error}), {method}")
        print(f"Baseline: RMSE {result.baseline:.6g}, by always guessing the mean")
    else:
        right = f"{result.correct:,} of {len(result.rows):,}"
        print(f"Accuracy: {result.accuracy:.2%} ({right}), {method}")
        print(f"Baseline: {result.baseline:.2%}, by always guessing {_name(result.guess)}")
    if result.repeated:
        print(_repeats(result))
    trees = f"In forests of {options.trees:,}, the" if options.trees else "The"
    average = f"{trees} trees have {result.leaves:,.1f} leaves on average"
    print(summary(result.tree) if result.tree else average)
    if result.regression:
        return
    if len(result.classes) == len(labelled(table)) and not options.test:
        print("Each class has only one row, so no tree can name a row that it has not seen.")
    print()
    if len(result.classes) <= _MOST_PRINTED:
        _print_matrix(result)
        print()
        _print_classes(result)
    else:
        _print_mistakes(result)


def _evaluated(
    options: Namespace, table: Table, settings: Settings, note: Note
) -> tuple[str, Evaluation]:
    trees, jobs = options.trees, options.jobs

    def learnt(rows: list[int] | None = None) -> Tree | Forest:
        if trees is None:
            return with_progress("Growing", growing(table, settings))
        plan = ForestPlan(table, settings, trees, out_of_bag=False, rows=rows)
        return with_progress("Growing", growing_forest(plan, jobs))

    if options.test is not None:
        test = unseen_table(options, table, note)
        work = evaluating(learnt(), test, training=table)
        return f"on {options.test}", with_progress("Testing", work)
    if options.hold_out is not None:
        work = holding_out(table, settings, options.hold_out)
        if trees is not None:
            train, rows = hold_out(table, options.hold_out, settings.seed)
            work = evaluating(learnt(list(train)), table, rows, table.take(train))
        return "on rows held out", with_progress("Testing", work)
    folds = max(2, min(_FOLDS, len(labelled(table)))) if options.folds is None else options.folds
    work = cross_validating(table, settings, folds, trees, jobs)
    return f"by {folds}-fold cross-validation", with_progress("Cross-validating", work)


def _facts(result: Evaluation) -> dict[str, object]:
    score = "r2" if result.regression else "accuracy"
    new = result.without_repeats if result.repeated else result
    facts: dict[str, object] = {
        "task": "regress" if result.regression else "classify",
        score: result.score,
        "baseline": result.baseline,
        "rows": len(result.rows),
        "repeated": len(result.repeated),
        f"{score}_without_repeats": new and new.score,
        "leaves": result.leaves,
    }
    if result.regression:
        return facts | {"rmse": result.rmse, "fold_rmse": [fold.rmse for fold in result.folds]}
    return facts | {
        "correct": result.correct,
        "fold_accuracies": [fold.accuracy for fold in result.folds],
        "classes": result.classes,
        "precision": {show(label): share for label, share in result.precision.items()},
        "recall": {show(label): share for label, share in result.recall.items()},
        "confusion": result.matrix if len(result.classes) <= _MOST_IN_JSON else None,
    }


def _repeats(result: Evaluation) -> str:
    """A tree can know a row by heart from its copy, which may flatter the score."""
    copies = f"Repeated rows: {len(result.repeated):,} of the test rows had a copy in training"
    if (new := result.without_repeats) is None:
        return f"{copies}, which is all of them. Remove the copies for a fair score"
    score = f"R² {new.r2:.4f}" if new.regression else f"{new.accuracy:.2%}"
    return f"{copies}. On the other {len(new.rows):,}: {score}"


def _print_classes(result: Evaluation) -> None:
    rows = [("Class", "Precision", "Recall")]
    for label in result.classes:
        precision, recall = (
            "–" if share is None else f"{share:.1%}"
            for share in (result.precision[label], result.recall[label])
        )
        rows.append((_name(label), precision, recall))
    print_columns(rows, "<>>")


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
