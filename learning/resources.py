"""Where the built-in tables, worlds and levels are kept."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries the files inside this package; a checkout and the site keep them beside it.
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent / "data"
