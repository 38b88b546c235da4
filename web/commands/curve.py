"""`sweet-sorter curve`: how accuracy on unseen rows grows with the training set."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from learning.figures.chart_svg import chart_svg
from learning.trees.curves import tracing_curve
from learning.trees.exports.curve import curve_chart
from web.commands.options import add_learning, add_table, settings_of, table_of, unseen_table
from web.commands.terminal import (
    check_output,
    print_columns,
    print_json,
    save,
    taking_notes,
    with_progress,
)

_BAR = 40


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_learning(parser)
    add = parser.add_argument
    add("--sizes", type=_sizes, metavar="N,...", help="training sizes (default: up to 12 of them)")
    add("--trials", type=int, metavar="N", help="for each size (default: 20, or 5 past 1,000 rows)")
    add("--test", metavar="FILE", help="test on this table, not on the rest of TABLE")
    add("--test-sheet", metavar="NAME", help="the worksheet of --test")
    add("--output", metavar="FILE.svg", help="draw the curve")


def run(options: Namespace) -> None:
    check_output(options.output, [options.table, options.test], [".svg"])
    settings = settings_of(options)
    with taking_notes() as note:
        table = table_of(options, note)
        settings = settings.fitted(table)
        test = None if options.test is None else unseen_table(options, table, note)
        work = tracing_curve(table, settings, options.sizes, options.trials, test)
        points = with_progress("Learning", work)
    if options.output:
        save(options.output, chart_svg(curve_chart(points, table.target, settings)))
    if options.json:
        print_json(
            {
                "sizes": [point.size for point in points],
                "r2" if table.regression else "accuracy": [point.mean for point in points],
                "spread": [point.spread for point in points],
                "trials": len(points[0].accuracies),
            }
        )
        return
    score, form = ("R²", ".3f") if table.regression else ("Accuracy", ".1%")
    rows = [
        (f"{p.size:,}", f"{p.mean:{form}}", f"± {p.spread:{form}}", "█" * round(p.mean * _BAR))
        for p in points
    ]
    print_columns([("Rows", score, "Spread", ""), *rows], ">>><")


def _sizes(text: str) -> list[int]:
    try:
        return sorted({int(size) for size in text.split(",")})
    except ValueError:
        raise ArgumentTypeError("give whole numbers with commas between, as in 10,20,50") from None
