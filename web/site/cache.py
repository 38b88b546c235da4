"""The user's cache folder: things that are fetched or made once, and then only read."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from learning.errors import InputError

_COMPLETE = ".complete"


def cache_folder() -> Path:
    """`SWEET_SORTER_CACHE`, or the platform's usual place."""
    chosen = os.environ.get("SWEET_SORTER_CACHE")
    return Path(chosen).resolve() if chosen else user_cache_path("sweet-sorter", appauthor=False)


def is_cached(name: str) -> bool:
    return (cache_folder() / name / _COMPLETE).exists()


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """The cache's folder `name`, which `fill` fills if nobody has yet.

    The folder counts only once it has its last file, a mark, so whatever an interrupted `fill`
    left is thrown away. A lock makes a second process wait for the first.
    """
    folder = cache_folder() / name
    if is_cached(name):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(timeout=5)
    except Timeout:
        report(f"Waiting for another sweet-sorter, which is making {name}")
        lock.acquire()
    try:
        if not is_cached(name):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            (folder / _COMPLETE).touch()
    finally:
        lock.release()
    return folder


def forget(name: str) -> None:
    """Remove a folder from the cache. Its mark goes first, so that half of it never counts."""
    folder = cache_folder() / name
    (folder / _COMPLETE).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    Path(f"{folder}.lock").unlink(missing_ok=True)


def digest(*parts: bytes | str) -> str:
    """A short name that changes whenever one of the parts does."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:12]


def verify(file: Path, sha256: str) -> None:
    """Refuse a download that is not the pinned one."""
    found = hashlib.sha256(file.read_bytes()).hexdigest()
    if found != sha256:
        raise InputError(
            f"The download of {file.name} is damaged or altered: its SHA-256 is {found}, "
            f"not {sha256}. Nothing was kept; try again."
        )


def report(step: str, done: float | None = None) -> None:
    """Tell the user what is taking the time. On a terminal, a percentage rewrites its line."""
    if done is None:
        print(f"{step}...", file=sys.stderr, flush=True)
    elif sys.stderr.isatty():
        print(f"\r{step}: {done:.0%}", end="\n" * (done == 1), file=sys.stderr, flush=True)
    elif done == 1:
        print(f"{step}: done", file=sys.stderr, flush=True)


def run_tool(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str] | None = None
) -> str:
    """Run a program quietly in `folder`. Its output is shown only if it fails."""
    try:
        ran = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise InputError(f"Could not run {command[0]}: {error.strerror}.") from error
    if ran.returncode:
        raise InputError(f"{Path(command[0]).name} failed:\n{(ran.stdout + ran.stderr)[-2000:]}")
    return ran.stdout
