"""`sweet-sorter gains`: each column's information gain, as in the lecture."""

from argparse import ArgumentParser, Namespace

from learning.notation import NOTATIONS, Notation
from learning.tables.builtin import BUILTINS
from learning.tables.table import Table, Value, show
from learning.trees.exports.words import counted, one_line
from learning.trees.questions import Question
from learning.trees.settings import Settings
from learning.trees.splits import Split
from learning.trees.working import Working, weighing
from web.commands.options import add_criterion, add_notation, add_table, is_builtin, table_of
from web.commands.terminal import print_columns, print_json, taking_notes, with_progress

_MOST_CLASSES = 6  # that the heading lists
_IMPURITIES = {  # what each criterion measures, and its key in JSON
    "entropy": ("Entropy", "entropy"),
    "gain-ratio": ("Entropy", "entropy"),
    "gini": ("Gini impurity", "gini"),
    "squared-error": ("Variance", "variance"),
    "standard-deviation": ("Standard deviation", "deviation"),
}


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_criterion(parser.add_argument, "entropy")
    parser.add_argument("--working", action="store_true", help="show the sums")
    add_notation(parser)
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="CONDITION",
        help="go down to a node: Patrons=Full, colour!=red, 'mass>=48' (may be repeated)",
    )


def run(options: Namespace) -> None:
    notation, rows = NOTATIONS[options.notation], None
    with taking_notes() as note:
        table = table_of(options, note)
        if options.where:
            from learning.tables.conditions import rows_where

            rows = rows_where(table, options.where)
        work = weighing(table, Settings("id3", options.criterion), rows)
        working = with_progress("Weighing", work)
    if options.json:
        print_json(
            _facts(table, working) | (_sums(table, working, notation) if options.working else {})
        )
        return

    _print_heading(table, working, options)
    for split in working.ranking if options.working else ():
        print(one_line(str(split.question)))
        for line in working.formula(split, notation).lines():
            print(f"  {one_line(line)}")
        if split.question.kind == "threshold":
            print("  Every threshold, with its gain:")
            for other in _thresholds(working, split):
                gain = working.impurity.shown(other.gain)
                print(f"    {one_line(other.question.condition(0))}: {gain}")
        print()
    _print_ranking(table, working)
    print(f"\n{one_line(working.explanation)}")
    adjusted = options.where or options.target or options.ignore or options.criterion
    if is_builtin(options.table) and not adjusted and BUILTINS[options.table].note:
        print(BUILTINS[options.table].note)


def _print_heading(table: Table, working: Working, options: Namespace) -> None:
    where = f" where {' ∧ '.join(options.where)}" if options.where else ""
    holds = ", ".join(f"{count:,} {show(label)}" for label, count in working.counts.items())
    if working.spread:
        holds = f"mean {working.spread.mean:.6g}"
    elif len(working.counts) > _MOST_CLASSES:
        holds = counted(len(working.counts), "class", "classes")
    print(one_line(f"{table.target} in {counted(len(working.rows), 'row')}{where}: {holds}"))
    title, key = _IMPURITIES[working.settings.measure]
    value = _figure(working, working.impurity.value)
    if options.working:
        value = working.impurity.text(notation=NOTATIONS[options.notation])
    print(f"{title}: {value}{' bits' if key == 'entropy' else ''}\n")


def _print_ranking(table: Table, working: Working) -> None:
    rows = [("Column", "Gain ratio" if working.settings.measure == "gain-ratio" else "Gain", "")]
    for split in working.ranking:
        question = split.question
        cut = "" if question.kind == "multiway" else one_line(str(question))
        rows.append((one_line(question.name), _figure(working, working.score(split)), cut))
    ranked = {split.question.name for split in working.ranking}
    same = "the same in all these rows"
    rows += [(one_line(name), f"{0:.6f}", same) for name in table.names if name not in ranked]
    print_columns(rows, "<><")


def _figure(working: Working, number: float) -> str:
    """Six places, unless the target's numbers are so small that these would all be 0."""
    return f"{number:.6g}" if working.spread and 0 < number < 0.001 else f"{number:.6f}"


def _thresholds(working: Working, best: Split) -> list[Split]:
    found = working.candidates(best.question.column)
    return [split for split in found if split.question.kind == "threshold"]


def _threshold(table: Table, question: Question) -> Value:
    return question.shown if table.columns[question.column].date else question.value


def _facts(table: Table, working: Working) -> dict[str, object]:
    scores = {split.question.name: working.score(split) for split in working.ranking}
    questions = [split.question for split in working.ranking]
    return {
        "gains": {name: scores.get(name, 0.0) for name in table.names},
        "best": working.asked.question.name if working.asked else None,
        "thresholds": {q.name: _threshold(table, q) for q in questions if q.kind == "threshold"},
        "criterion": working.settings.measure,
        _IMPURITIES[working.settings.measure][1]: working.impurity.value,
        "rows": len(working.rows),
        "counts": {show(label): count for label, count in working.counts.items()},
    } | ({"mean": working.spread.mean} if working.spread else {})


def _sums(table: Table, working: Working, notation: Notation) -> dict[str, object]:
    splits = {split.question.name: split for split in working.ranking}
    return {
        "working": {name: working.formula(s, notation).lines() for name, s in splits.items()},
        "candidates": {
            name: [
                {"threshold": _threshold(table, other.question), "gain": other.gain}
                for other in _thresholds(working, split)
            ]
            for name, split in splits.items()
            if split.question.kind == "threshold"
        },
    }
