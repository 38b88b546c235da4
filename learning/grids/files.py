"""Find a world by its name or its path."""

from json import detect_encoding
from pathlib import Path

from learning.errors import InputError
from learning.grids.text import MAX_CHARACTERS, read_world
from learning.grids.world import World
from learning.resources import DATA

BUILT_IN = ("random-walk", "slippery", "discounted", "cliff", "maze", "warehouse")


def built_in_world(name: str) -> World:
    if name not in BUILT_IN:
        raise InputError(f"There is no world '{name[:40]}'. Built in: {', '.join(BUILT_IN)}.")
    return read_world(read_text(DATA / "worlds" / f"{name}.txt"))


def load_world(source: str | Path) -> World:
    """A built-in world, or the world in a file."""
    name = str(source).lower().replace("_", "-")
    if source in BUILT_IN or (name in BUILT_IN and not Path(source).is_file()):
        return built_in_world(name)
    try:
        text = read_text(source)
    except InputError as error:
        raise InputError(f"{error} The built-in worlds are {', '.join(BUILT_IN)}.") from None
    try:
        return read_world(text)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def read_text(path: str | Path) -> str:
    try:
        with open(path, "rb") as file:
            return decode(file.read(4 * MAX_CHARACTERS + 8))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes) -> str:
    """A file's text, in any of the Unicode encodings that editors save."""
    return data.decode(detect_encoding(data), errors="replace")
