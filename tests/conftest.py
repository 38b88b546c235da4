"""Plain `pytest` runs the native tests. `pytest --browser` adds those that need a build."""

import os
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SWEET_SORTER_PYGAME", "source")

BROWSER_TESTS = Path(__file__).parent / "browser"


def pytest_addoption(parser):
    parser.addoption(
        "--browser", action="store_true", help="also build the site and test it in real browsers"
    )


def pytest_ignore_collect(collection_path, config):
    """A path that is named on the command line is collected all the same."""
    if collection_path == BROWSER_TESTS and not config.getoption("--browser"):
        return True
    return None
