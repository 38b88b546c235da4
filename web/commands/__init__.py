"""The `sweet-sorter` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from learning.errors import InputError
from web.commands.terminal import with_option

COMMANDS = {
    "play": "open the game",
    "build": "write the game as a static site",
    "describe": "show how a table was read",
    "gains": "each column's information gain",
    "tree": "grow a tree, and print or export it",
    "predict": "predict a table's rows with a saved tree",
    "evaluate": "score a tree on rows that it has not seen",
    "curve": "the learning curve",
    "grid": "solve or learn a grid world",
    "consult": "answer a tree's questions, as an expert system",
    "level": "solve a level, or all of them",
    "homework": "make a class's homework, and mark it",
}

# These make millions of objects and then end. Searching those for cycles would only slow them.
_BRIEF = ("describe", "gains", "tree", "predict", "evaluate")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one subcommand. Only its own module is imported, so that it starts quickly."""
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # ≥ and ∧ must survive any locale, and a pipe
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):  # Windows would take its own code page
        with suppress(io.UnsupportedOperation):  # unless some of it is read already
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    parser = argparse.ArgumentParser(
        prog="sweet-sorter", description="Learn decision trees and reinforcement learning."
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:
            module = import_module(f"{__name__}.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    options = parser.parse_args(arguments or ["--help"])
    collecting = gc.isenabled()
    if arguments[0] in _BRIEF:
        gc.disable()
    try:
        options.run(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"sweet-sorter: {with_option(error.args[0])}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        with suppress(OSError):  # or Python would fail again, as it flushes on its way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # The reader has had enough, as with `| head`. Windows calls that an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
            return 141
        place = error.filename or "The result cannot be written"
        print(f"sweet-sorter: {place}: {error.strerror or error}.", file=sys.stderr)
        return 1
    finally:
        if collecting:
            gc.enable()
    return 0
