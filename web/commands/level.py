"""`sweet-sorter level`: solve one level, or all of them."""

import argparse
import json
from pathlib import Path
from typing import Any

from game.rules.campaign.puzzles import Puzzle, reading_chapters
from game.rules.campaign.solver import proving, write_play
from game.rules.campaign.tasks import make_task
from game.rules.levels.catalogue import reading_levels
from game.rules.levels.level import Level, read_level
from game.rules.levels.solving import prove
from learning.errors import InputError
from learning.grids.files import decode
from learning.work import finish
from web.commands.terminal import print_columns, print_json, with_progress

_MOST_BYTES = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "level", nargs="?", metavar="ID or FILE", help="a puzzle, a lesson or a level file"
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(options: argparse.Namespace) -> None:
    puzzles = [puzzle for chapter in finish(reading_chapters()) for puzzle in chapter.puzzles]
    levels: list[Puzzle | Level] = [*puzzles, *finish(reading_levels())]
    if options.level is not None:
        levels = [_find(options.level, levels)]
    results = [_solve(level) for level in levels]
    if options.json:
        print_json({"levels": results})
        return
    rows = [("level", "kind", "par", "random wins")]
    for result in results:
        kind = "campaign" if result["campaign"] else "lesson"
        rows.append((result["id"], kind, _plain(result["par"]), f"{result['random_wins']:.1%}"))
    print_columns(rows, "<<<>")
    if options.level is not None:
        print("\nSolution:", *results[0].get("steps", [_plain(results[0]["solution"])]), sep="\n  ")


def _find(name: str, levels: list[Puzzle | Level]) -> Puzzle | Level:
    for level in levels:
        if level.id == name.casefold():
            return level
    try:
        with Path(name).open("rb") as file:
            return read_level(decode(file.read(_MOST_BYTES)), name)
    except FileNotFoundError:
        ids = ", ".join(level.id for level in levels)
        raise InputError(f"There is no level or file '{name}'. The levels are: {ids}.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None


def _solve(level: Puzzle | Level) -> dict[str, Any]:
    if isinstance(level, Level):
        found = prove(level)
        facts = {"par": found.par, "solution": found.solution, "random_wins": found.random_wins}
        return {"id": level.id, "campaign": False, **facts}
    task = make_task(level.rules)
    proof = with_progress(level.id, proving(task))
    return {
        "id": level.id,
        "campaign": True,
        "par": proof.par,
        "solution": write_play(proof.solution),
        "random_wins": proof.random_wins,
        "steps": [task.describe(move) for move in proof.solution],
        **{name: proof.record()[name] for name in ("plays", "wins")},
    }


def _plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
