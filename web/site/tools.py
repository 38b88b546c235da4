"""Programs that a build needs and the machine may lack: from conda-forge, into the cache."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

from learning.errors import InputError
from web.site.cache import cache_folder, cached, is_cached, report, run_tool, verify

# Emscripten must be the version that Pyodide was built with.
_TOOLCHAIN = "emscripten-4.0.9"


def conda_environment(name: str, *packages: str) -> Path:
    """A folder in which conda-forge's `packages` are installed. The machine needs no conda."""

    def install(folder: Path) -> None:
        import asyncio

        import rattler

        async def solve_and_install() -> None:
            records = await rattler.solve(
                ["conda-forge"],
                packages,
                gateway=rattler.Gateway(cache_dir=cache_folder() / "conda" / "index"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            await rattler.install(
                records,
                folder,
                cache_dir=cache_folder() / "conda" / "packages",
                show_progress=sys.stderr.isatty(),
            )

        report(f"Fetching {' and '.join(packages)} from conda-forge")
        try:
            asyncio.run(solve_and_install())
        except Exception as error:  # py-rattler's exceptions have no base class of their own.
            raise InputError(f"Could not fetch {name} from conda-forge: {error}") from error

    return cached(name, install)


def search_path(environment: Path) -> str:
    """PATH with a conda environment's programs first. Windows keeps them at the root."""
    return os.pathsep.join([str(environment / "bin"), str(environment), os.environ.get("PATH", "")])


def program(environment: Path, name: str) -> str:
    return shutil.which(name, path=search_path(environment)) or name


def toolchain() -> Path:
    """Emscripten, with Node and the headers of Python 3.13."""
    return conda_environment(_TOOLCHAIN, "emscripten==4.0.9", "python=3.13")


def browser_python() -> str:
    """A Python that writes the bytecode of the browser's: 3.13."""
    if sys.implementation.cache_tag == "cpython-313":
        return sys.executable
    if is_cached(_TOOLCHAIN):
        return program(toolchain(), "python")
    return program(conda_environment("python-3.13", "python=3.13"), "python")


def npm_package(name: str, version: str, sha256: str) -> Path:
    """The files of one npm package, fetched through the user's own npm settings."""

    def fetch(folder: Path) -> None:
        npm, environment = shutil.which("npm"), {}
        if not npm:
            node = conda_environment("node", "nodejs")
            npm, environment = program(node, "npm"), {"PATH": search_path(node)}
        report(f"Fetching {name} {version} from npm")
        run_tool([npm, "pack", "--ignore-scripts", f"{name}@{version}"], folder, environment)
        archive = folder / f"{name}-{version}.tgz"
        verify(archive, sha256)
        unpack(archive, folder)

    return cached(f"{name}-{version}", fetch) / "package"


def unpack(archive: Path, folder: Path) -> None:
    """Replace a tar archive, whose hash has been checked, with its files."""
    with tarfile.open(archive) as tar:
        # Debian 12's Python has no filters, and newer ones warn if none is chosen.
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(folder)
    archive.unlink()
