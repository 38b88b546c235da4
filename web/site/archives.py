"""The game's files as gzipped tar archives, which the page unpacks into Python's file system."""

import gzip
import io
import shutil
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from web.site.cache import cache_folder, cached, digest, forget, run_tool
from web.site.modules import APP

_KEEP_SECONDS = 3600
_KEEP_COUNT = 12


class Archive(NamedTuple):
    name: str  # changes whenever the contents do
    content: bytes


def pack(title: str, files: Mapping[str, bytes]) -> Archive:
    def write(folder: Path) -> None:
        stream = io.BytesIO()
        with tarfile.open(fileobj=stream, mode="w", format=tarfile.USTAR_FORMAT) as tar:
            for path, content in sorted(files.items()):
                entry = tarfile.TarInfo(path)
                entry.size = len(content)
                tar.addfile(entry, io.BytesIO(content))
        (folder / "archive").write_bytes(gzip.compress(stream.getvalue(), 9, mtime=0))

    name = _name(title, files)
    return Archive(name, (kept(name, write) / "archive").read_bytes())


def pack_app(files: Mapping[str, bytes], template: bytes, icon: bytes) -> tuple[Archive, str]:
    """Have pygbag pack the opening screen and fill in the page's template.

    It packs all that it finds, so it is given a staged copy.
    """
    name = _name("game", {**files, "template": template})

    def write(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            stage = Path(scratch, name)
            for path, content in files.items():
                file = stage / Path(path).relative_to(APP)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            Path(scratch, "template.html").write_bytes(template)
            Path(scratch, "icon.png").write_bytes(icon)
            packer = [sys.executable, "-P", str(Path(__file__).with_name("packer.py"))]
            options = ["--build", "--no_opt", "--title", "Sweet Sorter"]
            inputs = ["--template", "template.html", "--icon", "icon.png", name]
            run_tool([*packer, *options, *inputs], Path(scratch))
            shutil.move(stage / "build" / "web" / f"{name}.tar.gz", folder / "archive")
            shutil.move(stage / "build" / "web" / "index.html", folder / "page")

    folder = kept(name, write)
    page = (folder / "page").read_text(encoding="utf-8")
    return Archive(name, (folder / "archive").read_bytes()), page


def _name(title: str, files: Mapping[str, bytes]) -> str:
    return f"{title}-{digest(*(part for file in sorted(files.items()) for part in file))}"


def kept(name: str, write: Callable[[Path], None]) -> Path:
    """Cache an archive. Each new one clears out those that no build has used for a while."""

    def tidy_and_write(folder: Path) -> None:
        with suppress(FileNotFoundError):  # Another build is tidying too.
            _tidy(folder.parent)
        write(folder)

    store = cache_folder() / "archives"
    store.mkdir(parents=True, exist_ok=True)
    (store / f"{name}.used").touch()
    return cached(f"archives/{name}", tidy_and_write)


def _tidy(store: Path) -> None:
    used = {mark: mark.stat().st_mtime for mark in store.glob("*.used")}
    for mark in sorted(used, key=used.__getitem__)[:-_KEEP_COUNT]:
        if used[mark] < time.time() - _KEEP_SECONDS:
            mark.unlink()
            forget(f"archives/{mark.stem}")
