"""The levels that come with the game."""

from game.rules.levels.level import Level, read_level
from learning.grids.files import decode
from learning.resources import DATA
from learning.work import Work


def reading_levels() -> Work[tuple[Level, ...]]:
    """In the order of their files' names. `03-scales.toml` has the id `scales`."""
    names = sorted(file.name for file in (DATA / "levels").iterdir() if file.name.endswith(".toml"))
    levels: list[Level] = []
    for name in names:
        yield len(levels) / len(names)
        id = name.removesuffix(".toml").lstrip("0123456789").lstrip("-")
        levels.append(read_level(decode((DATA / "levels" / name).read_bytes()), name, id))
    return tuple(levels)
