"""The options of `sweet-sorter grid`, and which of them go together."""

import argparse
from pathlib import Path

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE, EPISODES
from learning.grids.world import REWARD_RULES
from learning.mdp.numbers import read_number, refuse_thousands
from learning.mdp.settings import AGENT_NAMES, EXPLORATIONS, PASSIVE
from learning.mdp.training import ACTIVE_EPISODES, PASSIVE_EPISODES
from web.commands.options import add_notation
from web.commands.terminal import check_output

PICTURES = {"svg": ".svg", "png": ".png"}
WORKED = {"markdown": ".md", "html": ".html", "latex": ".tex"}


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "world",
        nargs="?",
        metavar="WORLD",
        help=f"a map's or a table's file, or: {', '.join(CATALOGUE)}",
    )

    add = parser.add_argument_group("rules, instead of the world's own").add_argument
    add("--rewards", type=str.lower, choices=REWARD_RULES, help="when rewards are paid")
    add("--gamma", type=_number, help="the discount")
    add("--noise", type=_number, help="the chance that a move goes sideways, such as 0.2 or 2/3")
    add("--step", type=_number, help="the reward for each step, such as -0.04, or --step=-1/25")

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
    add(
        "--format",
        type=str.lower,
        choices=["text", *PICTURES, *WORKED],
        help="a picture, or the worked solution of --sweeps; default: by --output, or text",
    )
    add("--output", metavar="FILE", help="where the picture or the worked solution goes")
    add_notation(parser)


def chosen_format(options: argparse.Namespace) -> str:
    """The format that is asked for, by --format or by the ending of --output."""
    if not options.output:
        return str(options.format or "text")
    formats = PICTURES | WORKED if options.working or options.format else PICTURES
    allowed = {e: f for f, e in formats.items() if options.format in (None, f)}
    if not allowed:
        raise InputError("Text is printed, so leave out --output, or choose another --format.")
    if (ending := Path(options.output).suffix.lower()) not in allowed:
        more = "" if len(formats) > 2 else f", or with --working in {', '.join(WORKED.values())}"
        raise InputError(f"--output {options.output} must end in {' or '.join(allowed)}{more}.")
    return allowed[ending]


def check(options: argparse.Namespace, form: str) -> None:
    """Refuse options that would otherwise be passed over in silence."""
    agent, given = options.agent, options.sequences
    for wrong, message in (
        (not options.world and not given, "Name a WORLD, or give --sequences to learn from."),
        (not options.world and options.episodes, "More episodes need a WORLD to take place in."),
        (agent == "exact" and given, "Episodes are for an agent. Choose one, such as --agent q."),
        (
            agent != "exact" and options.sweeps is not None,
            "--sweeps solves the world, so it goes with no agent and no --sequences.",
        ),
        (
            agent not in ("exact", *PASSIVE) and options.policy,
            f"{AGENT_NAMES.get(agent)} finds its own policy, so leave out --policy.",
        ),
        (
            agent != "exact" and options.working and not given and options.episodes is None,
            "--working shows each update, so give --sequences, or a few --episodes.",
        ),
        (
            form in WORKED and options.sweeps is None,
            "A worked solution shows sweeps. Say how many, such as --sweeps 2.",
        ),
        (
            options.json and (form in WORKED or (form in PICTURES and not options.output)),
            f"Choose either --json or {form}.",
        ),
        (form == "png" and not options.output, "A PNG cannot be printed, so it needs an --output."),
    ):
        if wrong:
            raise InputError(message)
    check_output(options.output, [options.world, given])


def _number(text: str) -> float:
    try:
        refuse_thousands(text, "it is unclear")
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if (value := read_number(text)) is None:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number, such as 0.9 or 2/3")
    return value
