"""Import the first frame's modules from memory. The browser's Python runs this as `sitecustomize`.

Searching for a module and reading its file costs more there than running most modules does. So
the build puts them in bundles: dictionaries, written by `marshal`, from name to path and bytecode.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # `importlib` itself is in a bundle

TYPE_CHECKING = False  # and so is `typing`
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

BASE_BUNDLE, GAME_BUNDLE = "lib/start.bundle", "assets/start.bundle"

# Libraries import these at the start, and then leave them unused. Each runs when it is first used.
_DEFERRED = ("ast", "copy", "linecache", "platform", "shutil", "token", "tokenize", "traceback")
_HEADER = 16  # bytes of a `.pyc` file before its code


class BundleImporter:
    """A finder for `sys.meta_path`, and the loader of what it finds."""

    def __init__(self, modules: dict[str, tuple[str, bytes]]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        origin = self._modules[name][0]
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        folder, _, file = origin.rpartition("/")
        if file == "__init__.pyc":
            spec.submodule_search_locations = [folder]  # where later archives put the rest
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: "ModuleType") -> None:
        name, names = module.__name__, vars(module)
        names["__file__"], bytecode = self._modules[name]

        def run() -> None:
            exec(marshal.loads(bytecode[_HEADER:]), names)

        def run_and_get(attribute: str) -> object:
            del names["__getattr__"]
            run()
            return getattr(module, attribute)

        if name in _DEFERRED:
            names["__getattr__"] = run_and_get
        else:
            run()


def _read(path: str) -> "Any":
    with open(f"/{path}", "rb") as stream:
        return marshal.loads(stream.read())


if __name__ == "sitecustomize":
    gc.disable()  # Starting makes little garbage. The browser's host turns the collector on again.
    sys.meta_path.insert(0, BundleImporter(_read(BASE_BUNDLE) | _read(GAME_BUNDLE)))
    for absent in ("nt", "_winapi"):  # `pathlib` would search for these again and again
        sys.modules[absent] = None  # type: ignore[assignment]
