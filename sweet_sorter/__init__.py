"""The way into the `sweet-sorter` command.

Other projects have packages called `game` and `web`. So a wheel keeps ours inside this folder,
and only the command's own process puts them on Python's path.
"""

import sys
from pathlib import Path


def main() -> int:
    here = Path(__file__).parent
    sys.path.insert(0, str(here if (here / "web" / "__init__.py").exists() else here.parent))
    from web import commands

    return commands.main()
