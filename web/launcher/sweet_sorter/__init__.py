"""The way into the `sweet-sorter` command.

Other projects have packages called `game` and `web`. So a wheel keeps ours inside this folder,
and only the command's own process puts them on Python's path.
"""

import sys
from pathlib import Path


def main() -> int:
    here = Path(__file__).parent
    in_wheel = (here / "web" / "__init__.py").exists()
    sys.path.insert(0, str(here if in_wheel else here.parents[2]))
    from web import commands

    return commands.main()
