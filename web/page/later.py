"""Modules whose archives arrive after the first frame."""

import json
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any

_INDEX = Path(__file__).parents[2] / "later.json"
_SLICE = 0.008  # seconds


class LaterModules:
    """Knows each one's archive. As the last of Python's finders, it is also a safety net."""

    def __init__(self, archives: Any) -> None:
        self._archives = archives
        homes = json.loads(_INDEX.read_bytes())
        self._steps: dict[str, list[str]] = homes.pop("steps")
        self._homes = {name: title for title, names in homes.items() for name in names}
        self.scenes = [name for name in self._homes if name.startswith("game.scenes.")]
        self._tried: set[str] = set()
        self._may_import = True
        sys.meta_path.append(self)

    def has_arrived(self, module: str) -> bool:
        """Whether a module's files are here. The readers need the places' libraries too."""
        home = self._homes.get(module)
        needed = {None: [], "places": ["places"], "readers": ["places", "readers"]}[home]
        states = [self._archives.request(title) for title in needed]
        if "failed" in states:
            raise OSError("A part of the game did not download. Check the connection.")
        return "loading" not in states

    def allow_slice(self) -> None:
        """A new frame, or an idle moment, has room for one slice of importing."""
        self._may_import = True

    def is_imported(self, module: str) -> bool:
        """If not, import some more of what it needs, and leave the rest of this frame alone."""
        if module in sys.modules or module in self._tried:
            return True
        allowed, self._may_import = self._may_import, False
        until = perf_counter() + _SLICE
        for name in [*self._steps.get(module, []), module] if allowed else []:
            if name not in sys.modules and name not in self._tried:
                self._tried.add(name)
                with suppress(Exception):  # The game's own import will meet it, and report it.
                    import_module(name)
                if perf_counter() > until:
                    break
        return False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Wait for the archive of a module that was imported too early, rather than fail."""
        if name not in self._homes:
            return None
        if text := self._archives.fetchNow(self._homes[name], name):
            content = text.encode("latin-1")
            tar = zlib.decompress(content, 31) if content.startswith(b"\x1f\x8b") else content
            self._archives.installNow(self._homes[name], tar)
        sys.path_importer_cache.clear()  # It holds each folder's listing from before.
        return PathFinder.find_spec(name, path)
