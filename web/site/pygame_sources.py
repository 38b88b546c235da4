"""The C sources of pygame-ce, from PyPI, and of the libraries under it, from Debian 12."""

import shutil
import tempfile
from pathlib import Path

from pypi_simple import PyPISimple

from learning.errors import InputError
from web.site.cache import report, run_tool, verify
from web.site.tools import unpack

VERSION = "2.5.6.dev2"
_SDIST = f"pygame_ce-{VERSION}.tar.gz"
_SDIST_SHA256 = "a1303cd212a3e92253712293480f2b7741fd7ac6e29981c5ff1ded1d554d030c"

_RELEASES = ("bookworm", "trixie", "stable", "oldstable")  # Their mirrors carry Debian 12.

# The upstream archives: Debian's updates change only the patches beside them.
_LIBRARIES = {
    "libsdl2": "b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3",
    "libsdl2-ttf": "89a5712f569ef3444b3388561eaa3cfa2ddfe2551c3146efac774a88c2e2e8af",
    "libsdl2-image": "6ab05c624f6c7a5d2701e36d6b16079be8c6445fca29f6f0a85eb8e746b4b3d6",
    "libsdl2-mixer": "648d9545a92a4839b5edecc775d54608516bc8963d609a8d2193df94518ca072",
    "freetype": "7dedb6b9adf331559daea614a83b8de42a753e685ec8e1c4bdb4529eb880b0d1",
}


def debian_mirror() -> str:
    """The address that this machine takes Debian's packages from."""
    if shutil.which("apt-get"):
        columns = "$(RELEASE) $(COMPONENT) $(REPO_URI)"
        listing = ["apt-get", "indextargets", "--no-release-info", "--format", columns]
        for line in run_tool(listing, Path.cwd()).splitlines():
            release, component, address = line.split(maxsplit=2)
            if release in _RELEASES and component == "main" and "debian" in address:
                return address
    raise InputError(
        "Compiling pygame-ce needs Debian, for SDL's sources. Elsewhere, set "
        "SWEET_SORTER_PYGAME to 'official' or to the path of a wheel."
    )


def fetch_sources(folder: Path, mirror: str) -> None:
    """Unpack each library into `folder`, under its Debian name, and pygame-ce as `pygame`."""
    report("Fetching the sources of pygame-ce, SDL and FreeType")
    with tempfile.TemporaryDirectory() as scratch:
        downloads = Path(scratch)
        _download_libraries(downloads, mirror)
        for name, sha256 in _LIBRARIES.items():
            _keep(next(downloads.glob(f"{name}_*.orig.tar.?z")), sha256, folder / name)
        _download_pygame(downloads / _SDIST)
        _keep(downloads / _SDIST, _SDIST_SHA256, folder / "pygame")


def _download_libraries(folder: Path, mirror: str) -> None:
    """Use apt with lists of our own, so that it needs no root and changes nothing."""
    for part in ("lists/partial", "parts", "cache"):
        (folder / part).mkdir(parents=True)
    (folder / "sources.list").write_text(f"deb-src {mirror} bookworm main\n")
    apt = [
        "apt-get",
        f"-oDir::Etc::SourceList={folder}/sources.list",
        f"-oDir::Etc::SourceParts={folder}/parts",
        f"-oDir::State::Lists={folder}/lists",
        f"-oDir::Cache={folder}/cache",
    ]
    run_tool([*apt, "update"], folder)
    run_tool([*apt, "source", "--download-only", *_LIBRARIES], folder)


def _download_pygame(file: Path) -> None:
    try:
        with PyPISimple() as pypi:
            packages = pypi.get_project_page("pygame-ce", timeout=60).packages
            sdist = next(package for package in packages if package.filename == file.name)
            pypi.download_package(sdist, file, verify=False, timeout=60)  # `_keep` verifies.
    except (OSError, StopIteration) as error:
        raise InputError(f"Could not download {file.name} from PyPI: {error}") from error


def _keep(archive: Path, sha256: str, target: Path) -> None:
    verify(archive, sha256)
    unpacked = archive.with_name(f"{target.name}.unpacked")
    unpack(archive, unpacked)
    (only_folder,) = unpacked.iterdir()
    shutil.move(only_folder, target)
