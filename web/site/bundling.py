"""Write what `web/page/bundles.py` reads."""

import marshal
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from learning.errors import InputError
from web.site.archives import kept
from web.site.cache import digest, run_tool
from web.site.modules import PAGE, Module
from web.site.tools import browser_python

_SCRIPTS = (Path(__file__).with_name("rehearsal.py"), PAGE / "bundles.py")


def bundle(modules: Mapping[str, Module], names: Iterable[str]) -> bytes:
    entries = {name: (f"/{modules[name].path}", modules[name].content) for name in sorted(names)}
    for name, (path, _) in entries.items():
        if not path.endswith(".pyc"):
            raise InputError(f"{name} has a syntax error, and the game cannot start without it.")
    return marshal.dumps(entries, 2)  # Later versions can write equal values in different ways.


def compiled_methods(modules: Mapping[str, Module], names: Iterable[str]) -> bytes:
    """The methods that the browser's Python would write for these modules' classes."""
    content = bundle(modules, {*names, "collections", "dataclasses", "typing"})

    def write(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "bundle").write_bytes(content)
            python = browser_python()
            run_tool([python, "-IB", *_SCRIPTS, "bundle", folder / "methods"], Path(scratch))

    name = digest(content, *(script.read_bytes() for script in _SCRIPTS))
    return (kept(f"methods-{name}", write) / "methods").read_bytes()
