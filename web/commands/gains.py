"""`sweet-sorter gains`: each column's information gain, as in the lecture."""

from argparse import ArgumentParser, Namespace

from learning.tables.builtin import BUILTINS
from learning.tables.table import Table, show
from learning.trees.exports.words import counted, one_line
from learning.trees.settings import ID3
from learning.trees.working import Working, weighing
from web.commands.options import add_table, is_builtin, table_of
from web.commands.terminal import print_columns, print_json, with_progress

_MOST_CLASSES = 6  # that the heading lists


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    parser.add_argument("--working", action="store_true", help="show the sums")
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="CONDITION",
        help="go down to a node: Patrons=Full, colour!=red, 'mass>=48' (may be repeated)",
    )


def run(options: Namespace) -> None:
    table, rows = table_of(options), None
    if options.where:
        from learning.tables.conditions import rows_where

        rows = rows_where(table, options.where)
    working = with_progress("Weighing", weighing(table, ID3, rows))
    if options.json:
        print_json(_facts(table, working, options.working))
        return

    where = f" where {' ∧ '.join(options.where)}" if options.where else ""
    counts = ", ".join(f"{count:,} {show(label)}" for label, count in working.counts.items())
    if len(working.counts) > _MOST_CLASSES:
        counts = counted(len(working.counts), "class", "classes")
    print(one_line(f"{table.target} in {counted(len(working.rows), 'row')}{where}: {counts}"))
    entropy = working.impurity.text() if options.working else f"{working.impurity.value:.6f}"
    print(f"Entropy: {entropy} bits\n")
    if options.working:
        for split in working.ranking:
            print(one_line(str(split.question)))
            print(*(f"  {one_line(line)}" for line in working.formula(split).lines()), sep="\n")
            print()
    _print_ranking(table, working)
    print(f"\n{one_line(working.explanation)}")
    whole = is_builtin(options.table) and not (options.where or options.target or options.ignore)
    if whole and BUILTINS[options.table].note:
        print(BUILTINS[options.table].note)


def _print_ranking(table: Table, working: Working) -> None:
    rows = [("Column", "Gain", "")]
    for split in working.ranking:
        question = split.question
        cut = "" if question.kind == "multiway" else one_line(str(question))
        rows.append((one_line(question.name), f"{split.gain:.6f}", cut))
    ranked = {split.question.name for split in working.ranking}
    same = "the same in all these rows"
    rows += [(one_line(name), f"{0:.6f}", same) for name in table.names if name not in ranked]
    print_columns(rows, "<><")


def _facts(table: Table, working: Working, with_sums: bool) -> dict[str, object]:
    splits = {split.question.name: split for split in working.ranking}
    questions = [split.question for split in working.ranking]
    facts: dict[str, object] = {
        "gains": {name: splits[name].gain if name in splits else 0.0 for name in table.names},
        "best": working.asked.question.name if working.asked else None,
        "thresholds": {q.name: q.value for q in questions if q.kind == "threshold"},
        "entropy": working.impurity.value,
        "rows": len(working.rows),
        "counts": {show(label): count for label, count in working.counts.items()},
    }
    if with_sums:
        facts["working"] = {name: working.formula(split).lines() for name, split in splits.items()}
    return facts
