"""Import a big package a few milliseconds at a time, so that the page never freezes.

When time is up, the import is broken off. The modules that had finished stay imported, and those
under way run again from their start in the next slice. That is sound only if they have done
nothing yet but import, so the break waits for such a moment.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from math import inf
from opcode import opname
from time import perf_counter
from types import FrameType, ModuleType

_HARMLESS = frozenset(
    {"IMPORT_NAME", "IMPORT_FROM", "IMPORT_STAR", "CALL_INTRINSIC_1", "LOAD_CONST", "STORE_NAME"}
    | {"POP_TOP", "RESUME", "NOP", "CACHE", "EXTENDED_ARG"}
)


class _OutOfTime(BaseException):
    """Not an `Exception`, so that no module's own `except` swallows it."""


class SlicedImporter:
    """Must be the first of `sys.meta_path`, and stay there."""

    def __init__(self) -> None:
        self._deadline = inf
        self._finished = 0
        self._broken_off: dict[str, ModuleType] = {}

    def advance(self, name: str, seconds: float) -> bool:
        """Import some more of a module. True once it is all there."""
        self._deadline, self._finished = perf_counter() + seconds, len(sys.modules)
        try:
            import_module(name)
        except _OutOfTime:
            return False
        finally:
            self._deadline = inf
        return True

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if perf_counter() > self._deadline:
            under_way = _repeatable_modules(sys._getframe(1))
            # Each slice must finish at least one module, or the import would never end.
            if under_way is not None and len(sys.modules) - len(under_way) > self._finished:
                self._broken_off |= under_way
                raise _OutOfTime
        if name not in self._broken_off or not (spec := PathFinder.find_spec(name, path)):
            return None
        # Go on in the same module object: it holds its submodules, and they may hold it.
        spec.loader.create_module = lambda _: self._broken_off.pop(name)  # type: ignore
        return spec


def _repeatable_modules(frame: FrameType | None) -> dict[str, ModuleType] | None:
    """The modules under way since `advance`, or None if one of them has done more than import."""
    modules = {}
    while frame and frame.f_code is not SlicedImporter.advance.__code__:
        code, name = frame.f_code, frame.f_globals["__name__"]
        if code.co_name == "<module>":
            if not _HARMLESS.issuperset(opname[op] for op in code.co_code[: frame.f_lasti : 2]):
                return None
            modules[name] = sys.modules[name]
        elif "importlib" not in name:
            return None
        elif code.co_name == "_load_unlocked" and frame.f_locals["spec"].name not in modules:
            return None  # a compiled module is importing, and it cannot be run again
        frame = frame.f_back
    return modules
