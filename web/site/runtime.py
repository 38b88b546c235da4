"""What runs the game in a browser: Pyodide, and pygame-ce built for it."""

import os
import zipfile
from pathlib import Path

from learning.errors import InputError
from web.site.cache import cached, is_cached, report, verify
from web.site.tools import npm_package

PYODIDE_VERSION = "0.29.5"
PYODIDE_SHA256 = "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181"

WHEEL = "pygame_ce-2.5.6.dev2-cp313-cp313-pyemscripten_2025_0_wasm32.whl"
OFFICIAL_URL = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/{WHEEL}"
OFFICIAL_SHA256 = "1348d8ae83ccedf47836dff3a96666262f8679df81d5d3383f353f2b6d0b172c"

_OFFICIAL = "pygame-2.5.6.dev2-official"
_SOURCE = "pygame-2.5.6.dev2-source-2"  # The last number counts changes to the recipe.


class OutOfReachError(InputError):
    """A download did not arrive."""


def pyodide() -> Path:
    """The folder of Pyodide's files."""
    return npm_package("pyodide", PYODIDE_VERSION, PYODIDE_SHA256)


def pygame_wheel() -> Path:
    """The build of pygame-ce that `SWEET_SORTER_PYGAME` chooses."""
    match os.environ.get("SWEET_SORTER_PYGAME", ""):
        case "official":
            return official_wheel()
        case "source":
            return source_wheel()
        case "":
            return _any_wheel()
        case path if zipfile.is_zipfile(path):
            return Path(path)
        case other:
            raise InputError(
                f"SWEET_SORTER_PYGAME is {other!r}, but must be 'official', 'source' "
                "or the path of a wheel."
            )


def official_wheel() -> Path:
    """Pyodide's own build."""

    def fetch(folder: Path) -> None:
        _download(OFFICIAL_URL, folder / WHEEL)
        verify(folder / WHEEL, OFFICIAL_SHA256)

    return cached(_OFFICIAL, fetch) / WHEEL


def source_wheel() -> Path:
    """A build compiled on this machine."""

    def make(folder: Path) -> None:
        from web.site.pygame_compiler import compile_pygame

        compile_pygame(folder / WHEEL)

    return cached(_SOURCE, make) / WHEEL


def _any_wheel() -> Path:
    # Whoever had to compile once should not wait for the network to time out at every start.
    if is_cached(_SOURCE) and not is_cached(_OFFICIAL):
        return source_wheel()
    try:
        return official_wheel()
    except OutOfReachError as error:
        report(f"{error} Compiling pygame-ce instead")
        return source_wheel()


def _download(url: str, file: Path) -> None:
    import requests

    report("Fetching pygame-ce from Pyodide's release")
    try:
        with requests.get(url, stream=True, timeout=15) as response, file.open("wb") as out:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_content(1 << 16):
                out.write(chunk)
                if size:
                    report("pygame-ce", response.raw.tell() / size)
    except requests.RequestException as error:
        raise OutOfReachError(f"Could not download {url} ({type(error).__name__}).") from error
