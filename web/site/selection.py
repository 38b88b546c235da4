"""Which modules the browser gets, and when: worked out from the imports."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from game.scenes.places import OPENING, PLACES
from learning.errors import InputError
from web.site.modules import READERS, Import, Module, module_name
from web.site.stand_ins import STAND_INS

# Compiled into Pyodide, or supplied by the page.
BUILT_IN = frozenset(
    """_abc _ast _asyncio _bisect _blake2 _bz2 _codecs _codecs_cn _codecs_hk _codecs_iso2022
    _codecs_jp _codecs_kr _codecs_tw _collections _contextvars _csv _ctypes _datetime _decimal
    _elementtree _functools _heapq _imp _io _json _locale _lsprof _md5 _multibytecodec _opcode
    _operator _pickle _posixsubprocess _pyodide_core _queue _random _sha1 _sha2 _sha3 _signal
    _socket _sre _stat _statistics _string _struct _suggestions _symtable _sysconfig _thread
    _tokenize _tracemalloc _typing _warnings _weakref _zoneinfo array atexit binascii builtins cmath
    errno faulthandler gc itertools marshal math mmap posix pyexpat select sys time unicodedata zlib
    os.path collections.abc js""".split()  # noqa: SIM905
)

# Pyodide has these inside it too, but what they import must still be followed.
FROZEN = frozenset(
    """_collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap
    importlib._bootstrap_external importlib.machinery importlib.util io ntpath os posixpath site
    stat zipimport""".split()  # noqa: SIM905
)

# Imported from C or by name, where no import statement shows it.
_EARLY = frozenset(("encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize"))
_TO_START = (
    *("encodings.utf_8_sig", "encodings.utf_16_le", "encodings.utf_32_le"),
    *("encodings.ascii", "encodings.latin_1", "site", "pyodide.ffi"),
    *("_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind", "traceback"),
    *("pyodide.code", "pyodide._package_loader", "pygame.colordict", "pygame._sprite"),
    "asyncio",
)
_BY_NAME = ("_strptime", "_pylong", "encodings.cp437", "encodings.unicode_escape", "pygame.locals")
_FOR_READERS = ("importlib.readers", "chardet.models")  # to find chardet's data

# Tools and networking that the libraries import only for jobs that the game never gives them.
_UNUSED = frozenset(
    """_pyrepl argparse code ctypes difflib doctest email ftplib getopt http
    importlib.metadata mailbox multiprocessing optparse pdb plistlib py_compile pydoc pyodide.http
    pyodide.console rlcompleter sysconfig tarfile tracemalloc unittest urllib.request
    webbrowser""".split()  # noqa: SIM905
)
# Pure-Python twins of built-in modules.
_FALLBACKS = ("_pydatetime", "_py_abc")
_HOLLOW = frozenset(map(module_name, STAND_INS))


class Selection(NamedTuple):
    """Module names. No module is in two of the sets."""

    early: set[str]  # what Python imports before it can read a bundle
    start: set[str]  # what else the opening screen needs
    places: set[str]  # the rest of the game
    readers: set[str]  # what only the readers of the player's files need
    steps: dict[str, list[str]]  # for each later place: modules that it imports, simplest first


def select(modules: Mapping[str, Module]) -> Selection:
    ours = [name for name, module in modules.items() if module.ours]
    check(modules, ours)

    def at_import(module: Module, wanted: Import) -> bool:
        return not wanted.late

    def without_readers(module: Module, wanted: Import) -> bool:
        return not wanted.late or wanted.name.partition(".")[0] not in READERS

    opening = ["web.page.host", PLACES[OPENING].module, *_EARLY, *_TO_START]
    start = _reach(modules, opening, at_import)
    places = _reach(modules, [*start, *ours, *_BY_NAME], without_readers)
    encodings = [name for name in modules if name.startswith("encodings.")]
    readers = _reach(modules, [*READERS, *_FOR_READERS, *encodings], lambda module, wanted: True)
    later = places - start - FROZEN, readers - places - FROZEN
    steps = {place.module: _steps(modules, place.module, start) for place in PLACES.values()}
    return Selection(start & _EARLY, start - _EARLY - FROZEN, *later, steps)


def _steps(modules: Mapping[str, Module], package: str, loaded: set[str]) -> list[str]:
    """Our modules that a package needs from outside itself, each after those that it imports."""
    seen, order = set(loaded), []

    def visit(name: str) -> None:
        if name in seen or name not in modules or not modules[name].ours:
            return
        seen.add(name)
        for wanted in modules[name].imports:
            if not wanted.late:
                visit(wanted.name)
        if not name.startswith(package):
            order.append(name)

    visit(package)
    return order


def check(modules: Mapping[str, Module], names: Iterable[str]) -> None:
    """Refuse to build a game that imports a library which the browser will not have."""
    for name in names:
        for wanted in modules[name].imports:
            # pygame's modules are inside its library, and mypy checks imports of our own.
            known = wanted.name.partition(".")[0] in ("pygame", "game", "learning", "web")
            there = known or wanted.optional or wanted.name in modules or wanted.name in BUILT_IN
            if not there or wanted.name in _HOLLOW:
                raise InputError(f"{name} imports {wanted.name}, which the browser does not have.")


def _reach(
    modules: Mapping[str, Module], roots: Iterable[str], follow: Callable[[Module, Import], bool]
) -> set[str]:
    """`roots`, their packages, and all that they import by way of the imports to `follow`."""
    reached: set[str] = set()
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in reached or name not in modules:
            continue
        reached.add(name)
        module = modules[name]
        waiting.append(name.rpartition(".")[0])
        waiting += [
            wanted.name
            for wanted in module.imports
            if follow(module, wanted) and (module.ours or not _is_unused(wanted))
        ]
    return reached


def _is_unused(wanted: Import) -> bool:
    parts = wanted.name.split(".")
    listed = not _UNUSED.isdisjoint((parts[0], ".".join(parts[:2])))
    return wanted.name in _FALLBACKS or (listed and wanted.late)
