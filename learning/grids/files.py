"""Find a problem by its name or its path. It may be a grid world, or any MDP as a table."""

from dataclasses import replace
from json import detect_encoding
from pathlib import Path
from typing import TypeAlias

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE
from learning.grids.text import read_world, world_text
from learning.grids.world import World
from learning.mdp.examples import EXAMPLES
from learning.mdp.model import MDP
from learning.mdp.table import looks_like_table, mdp_text, read_mdp, read_workbook
from learning.resources import DATA
from learning.tables import decoding
from learning.tables.limits import MAX_BYTES, check_bytes

WorldOrMDP: TypeAlias = World | MDP


def built_in_world(name: str) -> WorldOrMDP:
    if name not in CATALOGUE:
        raise InputError(f"There is no world '{name[:40]}'. Built in: {', '.join(CATALOGUE)}.")
    if name in EXAMPLES:
        return EXAMPLES[name]()
    return read_world((DATA / "worlds" / f"{name}.txt").read_text("utf-8"))


def built_in_name(source: str | Path) -> str | None:
    """The built-in problem that a name stands for, unless it is spelt as some file's name is."""
    name = str(source).lower().replace("_", "-")
    return (
        name if source in CATALOGUE or (name in CATALOGUE and not Path(source).is_file()) else None
    )


def load_world(source: str | Path) -> WorldOrMDP:
    """A built-in problem, or the one in a file."""
    if name := built_in_name(source):
        return built_in_world(name)
    try:
        data = _read_bytes(source)
    except InputError as error:
        raise InputError(f"{error} The built-in worlds are {', '.join(CATALOGUE)}.") from None
    return open_problem(data, str(source))


def open_problem(data: bytes, name: str) -> WorldOrMDP:
    """The problem in a file's content. Messages call the file by `name`."""
    check_bytes(len(data), name)
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, name)
    if world := _world_unless_table(decode(data), name):
        return world
    return read_mdp(decoding.decode(data, name)[0], name)


def read_problem(text: str, name: str = "") -> WorldOrMDP:
    """The grid world in a text, or else the MDP in its table."""
    return _world_unless_table(text, name) or read_mdp(text, name or "The table")


def _world_unless_table(text: str, name: str) -> World | None:
    try:
        return read_world(text)
    except InputError as error:
        if not looks_like_table(text):
            raise InputError(f"{name}: {error}" if name else str(error)) from None
    return None


def problem_text(problem: WorldOrMDP) -> str:
    """The text that `read_problem` reads back."""
    return world_text(problem) if isinstance(problem, World) else mdp_text(problem)


def overridden(
    problem: WorldOrMDP,
    rewards: str | None = None,
    gamma: float | None = None,
    noise: float | None = None,
    step: float | None = None,
) -> WorldOrMDP:
    """The same problem under other rules. What is None stays as it is."""
    if isinstance(problem, MDP):
        if (rewards, noise, step) != (None, None, None):
            raise InputError(
                "This MDP is not a grid, so its table sets the rewards and the noise. Only γ can "
                "be changed."
            )
        return problem if gamma is None else problem.with_gamma(gamma)
    if noise and problem.walk:
        raise InputError("This world is a random walk, so it has no actions for noise to spoil.")
    return replace(
        problem,
        reward_rule=rewards or problem.reward_rule,
        gamma=problem.gamma if gamma is None else gamma,
        slip=problem.slip if noise is None else noise,
        step_reward=problem.step_reward if step is None else step,
    )


def decode(data: bytes) -> str:
    """A file's text, in any of the Unicode encodings that editors save."""
    return data.decode(detect_encoding(data), errors="replace")


def _read_bytes(path: str | Path) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
