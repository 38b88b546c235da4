"""`sweet-sorter grid`: solve or learn a grid world, or any Markov decision process."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE, EPISODES
from learning.grids.files import built_in_name, load_world, overridden
from learning.mdp.episodes import read_episodes
from learning.mdp.exact import evaluating
from learning.mdp.model import MDP
from learning.mdp.observed import observed_mdp
from learning.mdp.settings import Settings
from learning.mdp.solvers import sweeping
from learning.mdp.sweeps import Sweep
from learning.mdp.training import Report, learn
from learning.notation import NOTATIONS, Notation
from learning.tables.decoding import decode
from learning.tables.readers import read_bytes
from web.commands.grid_options import PICTURES, WORKED, add_options, check, chosen_format
from web.commands.grid_result import Result
from web.commands.terminal import print_json, save, with_progress

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    add_options(parser)


def run(options: argparse.Namespace) -> None:
    options.agent = options.agent or ("lms" if options.sequences else "exact")
    form, notation = chosen_format(options), NOTATIONS[options.notation]
    check(options, form)
    episodes = _episodes(options.sequences) if options.sequences else ""
    world = load_world(options.world) if options.world else _named(options, observed_mdp, episodes)
    mdp = overridden(world, options.rewards, options.gamma, options.noise, options.step).mdp
    if form in WORKED:
        from learning.exercises.solutions import sweeps_solution

        _hand_over(sweeps_solution(mdp, options.sweeps, form, notation, options.policy), options)
        return
    result = _result(mdp, episodes, options)
    if options.world and (name := built_in_name(options.world)):
        result.credit = CATALOGUE[name].credit
    if form in PICTURES:
        _hand_over(_picture(result, form, notation), options)
        if not options.output:
            return
    working = result.working(notation) if options.working else []
    if options.json:
        print_json(result.facts() | ({"working": working} if options.working else {}))
    else:
        print("\n".join([*working, ""] * bool(working) + [result.text(notation)]))


def _result(mdp: MDP, episodes: str, options: argparse.Namespace) -> Result:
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
    steps = _named(options, read_episodes, episodes, mdp) if options.sequences else []
    work = learn(mdp, settings, options.episodes, steps, policy, logged=options.working)
    report = with_progress("Learning", work)
    if not options.world:  # The MDP is only what the episodes showed, and so no measure of truth.
        learnt = replace(report.learnt, policy={}) if settings.passive else report.learnt
        report = Report(report.run, learnt, None, None, None)
    return Result(mdp, report.learnt, policy, report=report)


def _episodes(source: str) -> str:
    if source in EPISODES and not Path(source).is_file():
        return EPISODES[source]
    return decode(read_bytes(source), source)[0]


def _named(options: argparse.Namespace, read: Callable[..., T], *arguments: object) -> T:
    """Read the sequences. A mistake names their file."""
    try:
        return read(*arguments)
    except InputError as error:
        raise InputError(f"{options.sequences}: {error}") from None


def _picture(result: Result, form: str, notation: Notation) -> str | bytes:
    if result.world:
        from learning.grids.svg import world_figure

        figure = world_figure(result.world, result.estimate, result.caption)
    elif result.sweeps is not None:
        from learning.exercises.solutions import sweeps_figure

        figure = sweeps_figure(result.mdp, result.sweeps, result.policy, notation)
    else:
        raise InputError("This MDP has no map to draw. With --sweeps, its values are drawn.")
    if form == "svg":
        return str(figure)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.views.figure import png

    return png(figure)


def _hand_over(content: str | bytes, options: argparse.Namespace) -> None:
    if options.output:
        save(options.output, content)
    else:
        print(content, end="")
