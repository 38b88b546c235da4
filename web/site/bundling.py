"""Write what `web/page/bundles.py` reads."""

import marshal
from collections.abc import Iterable, Mapping

from learning.errors import InputError
from web.site.modules import Module


def bundle(modules: Mapping[str, Module], names: Iterable[str]) -> bytes:
    entries = {name: (f"/{modules[name].path}", modules[name].content) for name in sorted(names)}
    for name, (path, _) in entries.items():
        if not path.endswith(".pyc"):
            raise InputError(f"{name} has a syntax error, and the game cannot start without it.")
    return marshal.dumps(entries, 2)  # Later versions can write equal values in different ways.
