"""`sweet-sorter tree`: grow a tree or a forest, and print or export it."""

import os
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from learning.errors import InputError
from learning.notation import NOTATIONS
from learning.tables.limits import MAX_BYTES
from learning.tables.table import Table
from learning.trees.exports import FORMATS, export
from learning.trees.exports.gaps import with_gaps_named
from learning.trees.exports.words import counted, method, one_line, summary
from learning.trees.growing import growing
from learning.trees.tree import Tree
from web.commands.options import (
    add_forest,
    add_learning,
    add_notation,
    add_table,
    settings_of,
    table_of,
)
from web.commands.terminal import check_output, ending_of, remark, save, taking_notes, with_progress

if TYPE_CHECKING:
    from learning.trees.forests import Forest

_WORKED = {"markdown": ".md", "html": ".html", "latex": ".tex"}  # a worked solution's formats
_PLAIN = {name: form.extension for name, form in FORMATS.items()} | {"png": ".png"}
_OTHER_NAMES = {"graphviz": "dot", "gv": "dot", "py": "python", "txt": "text", "h": "c"}
_OTHER_NAMES |= {"md": "markdown", "htm": "html", "tex": "latex"}
_NEVER_WRITTEN = (".csv", ".tsv", ".data", ".arff", ".xlsx", ".xlsm", ".xls", ".pdf", ".jpg")


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_learning(parser)
    add_forest(parser)
    add = parser.add_argument
    default = "default: what the ending of --output suggests, or text"
    add("--format", type=_format_name, choices=[*_PLAIN, *_WORKED], help=default)
    add("--output", metavar="FILE", help="write the tree here")
    add("--working", action="store_true", help="the whole solution, as markdown, html or latex")
    add_notation(parser)


def run(options: Namespace) -> None:
    form, settings = _format(options), settings_of(options)
    model: Tree | Forest
    with taking_notes() as note:
        table = table_of(options, note)
        if options.trees is None:
            model = with_progress("Growing", growing(table, settings))
        else:
            from learning.trees.forests import ForestPlan
            from web.commands.cores import growing_forest

            work = growing_forest(ForestPlan(table, settings, options.trees), options.jobs)
            model = with_progress("Growing", work)
        content = _written(model, table, form, options)
        if options.output and form == "json" and len(content) > MAX_BYTES:
            raise InputError(
                f"This would be {len(content) // 10**6} MB, but one over {MAX_BYTES // 10**6} MB "
                "cannot be loaded. Grow fewer or smaller trees, as with --min-leaf 5."
            )
    if options.output:
        save(options.output, content)
    if options.json:
        print(content if form == "json" else _written(model, table, "json", options), end="")
    elif not options.output:
        print(content, end="")
    if not options.json and isinstance(model, Tree) and (options.output or form == "text"):
        remark(summary(model))
    elif not options.json and not isinstance(model, Tree) and options.output:
        remark(_report(model).rstrip())


def _written(model: "Tree | Forest", table: Table, form: str, options: Namespace) -> str | bytes:
    if not isinstance(model, Tree):
        from learning.trees.exports.saving import forest_lines

        return "\n".join([*forest_lines(model), ""]) if form == "json" else _report(model)
    if form in _WORKED:
        from learning.exercises.solutions import tree_solution

        return tree_solution(model, table, form, NOTATIONS[options.notation])
    if form == "png":
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from game.views.figure import png
        from learning.trees.exports.svg import tree_figure

        return png(tree_figure(with_gaps_named(model, table)))
    return export(model, form, table)


def _report(forest: "Forest") -> str:
    """A forest is too large to read, so this tells how well it does, and what it goes by."""
    leaves = sum(tree.leaf_count for tree in forest.trees) / len(forest.trees)
    size = f"{counted(len(forest.trees), 'tree')}, of {leaves:,.1f} leaves on average"
    lines = [f"A forest of {size}. {method(forest.settings)}."]
    if (tested := forest.out_of_bag) and forest.regression:
        lines.append(f"Out-of-bag R²: {tested.r2:.4f}, RMSE {tested.rmse:.6g}")
        lines.append(f"Baseline: RMSE {tested.baseline:.6g}, by always guessing the mean")
    elif tested:
        lines.append(f"Out-of-bag accuracy: {tested.accuracy:.2%}")
        lines.append(f"Baseline: {tested.baseline:.2%}, by always guessing the commonest class")
    lines += ["", "Importance  Column"]
    for name, share in sorted(forest.importances.items(), key=lambda pair: -pair[1]):
        lines.append(f"{share:10.1%}  {one_line(name)}")
    return "\n".join([*lines, ""])


def _format(options: Namespace) -> str:
    """The format to write, once it is clear that the name of --output suits it."""
    working = options.working or options.format in _WORKED
    allowed = _WORKED if working else _PLAIN
    if options.trees is not None:
        allowed = {} if working else {name: _PLAIN[name] for name in ("text", "json")}
    ending = ending_of(options.output)
    suggested = _format_name(ending[1:])
    default = "markdown" if working else "json" if options.json else "text"
    form: str = options.format or (suggested if suggested in allowed else default)
    if form not in allowed:
        if options.trees is not None:
            raise InputError("A forest comes only as text, which sums it up, or as json.")
        raise InputError(f"--working comes as {', '.join(_WORKED)}, not as {form}.")
    if options.json and form != "json" and not options.output:
        raise InputError(f"--json prints the saved tree, so {form} needs an --output.")
    if form == "png" and not options.output:
        raise InputError("A PNG cannot be printed, so it needs an --output.")

    # With --format, any name will do that does not promise something else.
    misleads = ending in _NEVER_WRITTEN or suggested in {*_PLAIN, *_WORKED} - {"text"}
    suits = suggested == form or (options.format and not misleads)
    endings = [allowed[form]] if options.format else list(allowed.values())
    check_output(options.output, [options.table], () if suits else endings)
    return form


def _format_name(text: str) -> str:
    return _OTHER_NAMES.get(text.lower(), text.lower())
