"""The levels that come with the game."""

from functools import cache

from game.rules.levels.level import Level, read_level
from learning.grids.files import decode
from learning.resources import DATA


@cache
def built_in_levels() -> tuple[Level, ...]:
    """In the order of their files' names. `03-scales.toml` has the id `scales`."""
    files = sorted((DATA / "levels").iterdir(), key=lambda file: file.name)
    return tuple(
        read_level(decode(file.read_bytes()), file.name, _id(file.name))
        for file in files
        if file.name.endswith(".toml")
    )


def _id(name: str) -> str:
    return name.removesuffix(".toml").partition("-")[2] or name.removesuffix(".toml")
