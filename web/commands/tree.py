"""`sweet-sorter tree`: grow a tree, and print or export it."""

import os
from argparse import ArgumentParser, Namespace

from learning.errors import InputError
from learning.trees.exports import FORMATS, exporting
from learning.trees.exports.words import summary
from learning.trees.growing import growing
from web.commands.options import add_learning, add_table, settings_of, table_of
from web.commands.terminal import check_output, remark, save, with_progress

_OTHER_NAMES = {"graphviz": "dot", "gv": "dot", "py": "python", "txt": "text", "h": "c"}


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_learning(parser)
    parser.add_argument(
        "--format",
        type=_format_name,
        choices=FORMATS,
        help="default: what the ending of --output suggests, or text",
    )
    parser.add_argument("--output", metavar="FILE", help="write the tree here")


def run(options: Namespace) -> None:
    form, settings = _format(options), settings_of(options)
    check_output(options.output, [options.table])
    table = table_of(options)
    tree = with_progress("Growing", growing(table, settings))
    text = with_progress("Writing", exporting(tree, form, table))
    if options.output:
        save(options.output, text)
    if options.json:
        print(text if form == "json" else with_progress("Writing", exporting(tree, "json")), end="")
    elif not options.output:
        print(text, end="")
    if not options.json and (options.output or form == "text"):
        remark(summary(tree))


def _format(options: Namespace) -> str:
    if options.json and options.format not in (None, "json") and not options.output:
        raise InputError(f"--json prints the saved tree, so {options.format} needs an --output.")
    ending = _format_name(os.path.splitext(options.output or "")[1][1:])
    if options.format or ending in FORMATS:
        return str(options.format or ending)
    if ending in ("png", "pdf", "jpg", "jpeg"):
        raise InputError(f"There is no {ending} export. For a picture, end --output in .svg.")
    return "json" if options.json else "text"


def _format_name(text: str) -> str:
    return _OTHER_NAMES.get(text.lower(), text.lower())
