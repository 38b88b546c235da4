"""Every Python module that the browser could be given, as bytecode, with what it imports."""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from web.site.cache import cache_folder, digest, run_tool
from web.site.tools import browser_python

# Folders in the browser's file system. pygbag roots an app at `assets`.
STANDARD = "lib/python3.13"
PACKAGES = f"{STANDARD}/site-packages"
APP = "assets"

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "web" / "page"
READERS = ("openpyxl", "et_xmlfile", "chardet", "arff")
_LEFT_OUT = (
    "game/desktop.py",
    "learning/_data/",  # a wheel's copy of `data`, which the release adds
    "learning/estimators/",
    "learning/mdp/gymnasium_env.py",
)
_COMPILER = Path(__file__).with_name("bytecode.py")
_FLAGS = ("-I", "-Xno_debug_ranges")  # Tracebacks keep their lines, and lose only columns.


class Import(NamedTuple):
    name: str
    late: bool  # inside a function
    optional: bool


class Module(NamedTuple):
    path: str  # in the browser's file system
    content: bytes
    imports: list[Import]

    @property
    def ours(self) -> bool:
        return self.path.startswith(APP)


def app_files() -> dict[str, bytes]:
    """The game's own files, but for those that need a desktop or its libraries, by path."""
    files = _read(ROOT, "game", "web/__init__.py", "web/page/*.py")
    files |= _read(installed("learning").parents[1], "learning")
    files = {f"{APP}/{path}": files[path] for path in files if not path.startswith(_LEFT_OUT)}
    files[f"{STANDARD}/sitecustomize.py"] = files.pop(f"{APP}/web/page/bundles.py")
    return files


def wheel_files(wheel: Path) -> dict[str, bytes]:
    """pygame's modules and compiled libraries, without its icons, font and examples."""
    with zipfile.ZipFile(wheel) as archive:
        return {
            f"{PACKAGES}/{name}": archive.read(name)
            for name in archive.namelist()
            if name.endswith((".py", ".so"))
            and not name.startswith(("pygame/tests/", "pygame/examples/", "pygame/docs/"))
        }


def library_files(pyodide: Path) -> dict[str, bytes]:
    """Pyodide's standard library, and the file readers that are installed here."""
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        files = {f"{STANDARD}/{name}": archive.read(name) for name in archive.namelist()}
    for name in READERS:
        origin = installed(name)
        package = origin.name == "__init__.py"
        found = _read(origin.parents[package], f"{name}/**/*.py" if package else origin.name)
        files |= {f"{PACKAGES}/{path}": content for path, content in found.items()}
    return files


def reader_data() -> dict[str, bytes]:
    """The language models by which chardet tells one encoding from another."""
    found = _read(installed("chardet").parents[1], "chardet/models/*.bin")
    return {f"{PACKAGES}/{path}": content for path, content in found.items()}


def installed(name: str) -> Path:
    """The file of an installed module, found without importing it."""
    spec = find_spec(name)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(name)
    return Path(spec.origin)


def compile_modules(files: dict[str, bytes]) -> dict[str, Module]:
    """The `.py` files among `files`, by module name. Each is compiled once, then cached."""
    store = cache_folder() / "bytecode"
    store.mkdir(parents=True, exist_ok=True)
    compiler = digest(_COMPILER.read_bytes(), *_FLAGS)
    results = {
        path: store / digest(compiler, path, source)
        for path, source in files.items()
        if path.endswith(".py")
    }
    if new := [path for path, result in results.items() if not result.exists()]:
        with tempfile.TemporaryDirectory() as scratch:
            jobs = []
            for path in new:
                copy = Path(scratch, results[path].name)
                copy.write_bytes(files[path])
                package = module_name(str(PurePosixPath(path).with_name("__init__.py")))
                jobs.append([str(copy), f"/{path}", package, _optimize(path), str(results[path])])
            Path(scratch, "jobs").write_text(json.dumps(jobs), encoding="utf-8")
            run_tool([browser_python(), *_FLAGS, _COMPILER, "jobs"], Path(scratch))
    modules = {}
    for path, result in results.items():
        header, _, pyc = result.read_bytes().partition(b"\n")
        found = [Import(*entry) for entry in json.loads(header)]
        # A file with a syntax error goes as it is, so that only its own place fails, and says why.
        module = Module(f"{path}c", pyc, found) if pyc else Module(path, files[path], found)
        modules[module_name(path)] = module
    return modules


def _optimize(path: str) -> int:
    """The standard library goes without its docstrings."""
    return 0 if path.startswith((APP, PACKAGES)) else 2


def module_name(path: str) -> str:
    folder = next(folder for folder in (APP, PACKAGES, STANDARD) if path.startswith(folder))
    parts = PurePosixPath(path).relative_to(folder).with_suffix("").parts
    return ".".join(part for part in parts if part != "__init__")


def files_under(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith("."):
            yield file


def _read(root: Path, *patterns: str) -> dict[str, bytes]:
    matches = [match for pattern in patterns for match in sorted(root.glob(pattern))]
    files = [
        file for match in matches for file in (files_under(match) if match.is_dir() else [match])
    ]
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
