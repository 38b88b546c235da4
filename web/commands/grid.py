"""`sweet-sorter grid`: solve or learn a grid world, or any Markov decision process."""

import argparse
from pathlib import Path

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE, EPISODES
from learning.grids.files import built_in_name, load_world, overridden, read_text
from learning.grids.world import REWARD_RULES
from learning.mdp.episodes import read_episodes
from learning.mdp.exact import evaluating
from learning.mdp.model import MDP
from learning.mdp.numbers import read_number, refuse_thousands
from learning.mdp.run import Step
from learning.mdp.settings import AGENT_NAMES, EXPLORATIONS, PASSIVE, Settings
from learning.mdp.solvers import sweeping
from learning.mdp.sweeps import Sweep
from learning.mdp.training import ACTIVE_EPISODES, PASSIVE_EPISODES, learn
from learning.notation import NOTATIONS
from web.commands.grid_result import Result
from web.commands.terminal import check_output, print_json, save, with_progress


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("world", metavar="WORLD", help=f"a map's or a table's file, or: {', '.join(CATALOGUE)}")

    add = parser.add_argument_group("rules, instead of the world's own").add_argument
    add("--rewards", type=str.lower, choices=REWARD_RULES, help="when rewards are paid")
    add("--gamma", type=_number, help="the discount")
    add("--noise", type=_number, help="the chance that a move goes sideways, such as 0.2 or 2/3")
    add("--step", type=_number, help="the reward for each step")

    add = parser.add_argument_group("solving").add_argument
    add("--sweeps", type=int, metavar="K", help="the values after K sweeps, not the exact ones")
    add(
        "--policy",
        type=str.lower,
        choices=["best", "random"],
        help="the policy to evaluate, or for a passive agent to follow",
    )

    add = parser.add_argument_group("learning").add_argument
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
        help=f"default: {PASSIVE_EPISODES} if passive, {ACTIVE_EPISODES} if active, fewer if "
        "they are long, and 0 after --sequences",
    )
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add(
        "--sequences",
        metavar="FILE",
        help=f"episodes to learn from first, or: {', '.join(EPISODES)}",
    )
    add(
        "--explore",
        type=str.lower,
        choices=EXPLORATIONS,
        default="epsilon",
        help="default: epsilon",
    )
    add("--alpha", type=_number, help="a fixed step size; default: one that shrinks")
    add("--epsilon", type=_number, help="a fixed chance of a random action; default: 0.4 to 0.1")
    add(
        "--planning", type=int, default=10, metavar="N", help="Dyna-Q's planning steps; default: 10"
    )
    add("--max-steps", type=int, metavar="N", help="an episode's step limit")

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON")
    add("--working", action="store_true", help="show each sweep's sums, or each update")
    add("--notation", type=str.lower, choices=NOTATIONS, default="lecture", help="U, M or V, P")
    add("--output", metavar="FILE", help="draw the result, as .svg")


def run(options: argparse.Namespace) -> None:
    options.agent = options.agent or ("lms" if options.sequences else "exact")
    _check(options)
    world = load_world(options.world)
    rules = (options.rewards, options.gamma, options.noise, options.step)
    result = _result(overridden(world, *rules).mdp, options)
    if name := built_in_name(options.world):
        result.credit = CATALOGUE[name].credit
    if options.output:
        if (svg := result.mdp.svg(result.estimate, result.caption)) is None:
            raise InputError("This MDP is not a grid, so there is no map to draw.")
        save(options.output, svg)
    notation = NOTATIONS[options.notation]
    working = result.working(notation) if options.working else []
    if options.json:
        print_json(result.facts() | ({"working": working} if options.working else {}))
    else:
        print("\n".join([*working, ""] * bool(working) + [result.text(notation)]))


def _check(options: argparse.Namespace) -> None:
    """Refuse options that would otherwise be passed over in silence."""
    agent = options.agent
    if agent == "exact" and (options.sequences or options.episodes is not None):
        raise InputError("Episodes are for an agent to learn from. Choose one, such as --agent q.")
    if agent != "exact" and options.sweeps is not None:
        raise InputError("--sweeps solves the world, so it goes with no agent and no --sequences.")
    if agent not in ("exact", *PASSIVE) and options.policy:
        raise InputError(f"{AGENT_NAMES[agent]} finds its own policy, so leave out --policy.")
    if options.output and Path(options.output).suffix.lower() != ".svg":
        raise InputError(f"--output draws an SVG, so {options.output} must end in .svg.")
    check_output(options.output, [options.world, options.sequences])


def _result(mdp: MDP, options: argparse.Namespace) -> Result:
    policy = options.policy
    if options.sweeps is not None:
        sweep = with_progress("Sweeping", sweeping(Sweep(mdp, policy), options.sweeps))
        return Result(mdp, sweep.estimate(), policy, sweeps=options.sweeps)
    if options.agent == "exact":
        return Result(mdp, with_progress("Solving", evaluating(mdp, policy or "best")), policy)
    settings = Settings(
        options.agent,
        options.explore,
        options.alpha,
        options.epsilon,
        options.seed,
        options.max_steps,
        options.planning,
    )
    if options.working and not options.sequences and options.episodes is None:
        raise InputError("--working shows each update, so give --sequences, or a few --episodes.")
    steps = _steps(options.sequences, mdp) if options.sequences else []
    work = learn(mdp, settings, options.episodes, steps, policy, logged=options.working)
    report = with_progress("Learning", work)
    return Result(mdp, report.learnt, policy, report=report)


def _steps(source: str, mdp: MDP) -> list[Step]:
    built_in = source in EPISODES and not Path(source).is_file()
    text = EPISODES[source] if built_in else read_text(source)
    try:
        return read_episodes(text, mdp)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _number(text: str) -> float:
    try:
        refuse_thousands(text, "it is unclear")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if (value := read_number(text)) is None:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number, such as 0.9 or 2/3")
    return value
