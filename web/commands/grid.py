"""`sweet-sorter grid`: solve or learn a grid world."""

import argparse
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from learning.errors import InputError
from learning.grids.agent import AGENT_NAMES, EXPLORATIONS, Settings
from learning.grids.estimate import Estimate
from learning.grids.exact import policy_iteration
from learning.grids.files import BUILT_IN, load_world, read_text
from learning.grids.model import Model
from learning.grids.report import ACTIVE_EPISODES, PASSIVE_EPISODES, Report, learn
from learning.grids.sequences import Step, read_sequences
from learning.grids.text import symbol
from learning.grids.world import ACTION_NAMES, ARROWS, Cell, World
from learning.work import finish


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("world", metavar="WORLD", help=f"a file, or one of: {', '.join(BUILT_IN)}")
    add(
        "--agent",
        type=str.lower,
        choices=["exact", *AGENT_NAMES],
        help="default: exact, or lms with --sequences",
    )
    add(
        "--episodes",
        type=int,
        metavar="N",
        help=f"default: {PASSIVE_EPISODES} if passive, {ACTIVE_EPISODES} if active, "
        "0 after --sequences",
    )
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--sequences", metavar="FILE", help="training sequences for a passive agent")
    add("--explore", choices=EXPLORATIONS, default="epsilon", help="default: epsilon")
    add("--alpha", type=float, help="a fixed step size; default: one that shrinks")
    add("--epsilon", type=float, help="a fixed chance of a random action; default: 0.4 down to 0.1")
    add("--max-steps", type=int, metavar="N", help="an episode's step limit")
    add("--json", action="store_true", help="print JSON")
    add("--output", type=Path, metavar="FILE.svg", help="draw the result")


def run(options: argparse.Namespace) -> None:
    if options.output and options.output.suffix.lower() != ".svg":
        raise InputError(f"--output draws an SVG, so {options.output} must end in .svg.")
    model = Model(load_world(options.world))
    agent = options.agent or ("lms" if options.sequences else "exact")
    report = None
    if agent == "exact":
        if options.sequences:
            raise InputError("Only a passive agent (lms, td or adp) can learn from sequences.")
        estimate = finish(policy_iteration(model))
    else:
        settings = Settings(
            agent, options.explore, options.alpha, options.epsilon, options.seed, options.max_steps
        )
        report = finish(learn(model, settings, options.episodes, _steps(options.sequences, model)))
        estimate = report.learnt
    if options.output:
        _draw(options.output, model.world, estimate, _caption(report))
    if options.json:
        print(json.dumps({"agent": agent, **_facts(model.world, estimate, report)}, indent=2))
    else:
        print(_text(model.world, estimate, report))


def _steps(path: str | None, model: Model) -> list[Step]:
    if path is None:
        return []
    text = read_text(path)
    try:
        return read_sequences(text, model)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _draw(path: Path, world: World, estimate: Estimate, caption: str) -> None:
    from learning.grids.svg import world_svg

    try:
        path.write_text(world_svg(world, estimate, caption), encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _caption(report: Report | None) -> str:
    if report is None:
        return "the exact answer"
    run = report.run
    episodes = f"{run.episodes:,} episode{'s' * (run.episodes != 1)}"
    return f"{AGENT_NAMES[run.settings.agent]} after {episodes} ({run.steps:,} steps)"


def _facts(world: World, estimate: Estimate, report: Report | None) -> dict[str, Any]:
    def keyed(table: Mapping[Cell, Any]) -> dict[str, Any]:
        return {f"{column},{row}": table[column, row] for column, row in sorted(table)}

    q_values = {c: dict(zip(ACTION_NAMES, q, strict=True)) for c, q in estimate.q_values.items()}
    facts: dict[str, Any] = {
        "world": world.name,
        "utilities": keyed(estimate.utilities),
        "policy": keyed({cell: ACTION_NAMES[action] for cell, action in estimate.policy.items()}),
        "q_values": keyed(q_values),
        "error": report.error._asdict() if report else {"rms": 0.0, "largest": 0.0},
    }
    if report:
        run = report.run
        facts |= {
            "exact": keyed(report.truth.utilities),
            "visits": keyed(estimate.visits),
            "unvisited": [*keyed({c: 0 for c in run.model.cells if c not in estimate.visits})],
            "seed": run.settings.seed,
            "episodes": run.episodes,
            "steps": run.steps,
            "cut_off": run.cut_off,
        }
        if not run.settings.passive:
            facts["policy_worth"] = report.worth
    return facts


def _text(world: World, estimate: Estimate, report: Report | None) -> str:
    def utility(cell: Cell) -> str:
        return f"{estimate.utilities[cell]:z.4f}" if cell in estimate.utilities else "?"

    def action(cell: Cell) -> str:
        if cell in world.exits:
            return symbol(world, cell)
        return ARROWS[estimate.policy[cell]] if cell in estimate.policy else "?"

    parts = [f"{world.name or 'World'}: {_caption(report)}", "Utilities\n" + _map(world, utility)]
    if world.walk:
        parts.append("Policy: none. Each open neighbour is equally likely.")
    else:
        given = " (given: the best one)" if report and report.run.settings.passive else ""
        parts.append(f"Policy{given}\n" + _map(world, action))
    if report:
        parts.append("\n".join(_verdict(world, report)))
    return "\n\n".join(parts)


def _verdict(world: World, report: Report) -> list[str]:
    run, (rms, largest) = report.run, report.error
    lines = [f"Error against the exact answer: {rms:.4f} RMS, {largest:.4f} at most."]
    if not run.settings.passive:
        value = (
            "may never reach an exit" if report.worth is None else f"is worth {report.worth:.4f}"
        )
        best = report.truth.utilities[world.start]
        lines.append(f"From the start, this policy {value}; the best is worth {best:.4f}.")
        if run.settings.exploration != "optimism" and world.other_exit(
            report.learnt.policy, report.truth.policy
        ):
            lines.append("It has settled for another exit than the best. Try --explore optimism.")
    if any(cell not in report.learnt.utilities for cell in run.model.cells):
        lines.append("? marks a cell of which the agent has learnt nothing.")
    if run.cut_off:
        lines.append(f"Episodes cut off at the limit of {run.max_steps:,} steps: {run.cut_off:,}.")
    return lines


def _map(world: World, label: Callable[[Cell], str]) -> str:
    blocked = world.walls | world.cliffs
    columns = range(1, world.columns + 1)
    rows = [
        [str(r), *(symbol(world, (c, r)) if (c, r) in blocked else label((c, r)) for c in columns)]
        for r in range(world.rows, 0, -1)
    ]
    rows.append(["", *map(str, columns)])
    width = max(len(text) for row in rows for text in row[1:]) + 2
    return "\n".join(
        row[0].rjust(2) + "".join(text.rjust(width) for text in row[1:]) for row in rows
    )
