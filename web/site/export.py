"""Write a site to a folder or a zip, without touching anything that we did not write."""

import hashlib
import io
import json
import os
import zipfile
from contextlib import suppress
from pathlib import Path

from learning.errors import InputError
from web.site.release import Site

RECORD = ".sweet-sorter.json"
"""The files that builds wrote into a folder, each with the hashes of what they wrote there."""
_VERSION = 1


def write_folder(site: Site, folder: Path) -> None:
    """Replace the release in `folder`. Other files stay, and are never overwritten."""
    ours = _unchanged_files(folder)
    for path, content in site.items():
        file = folder / path
        if path not in ours and file.exists() and file.read_bytes() != content:
            raise InputError(
                f"{file} is in the way: sweet-sorter did not write it, or it was edited since. "
                "Move it, or choose another folder."
            )
    new = {path: [_sha256(content)] for path, content in site.items()}
    folder.mkdir(parents=True, exist_ok=True)
    # Record both releases first, so that an interrupted build still knows its own files.
    _record(folder, {path: ours.get(path, []) + new.get(path, []) for path in ours | new})
    # The page goes last, so that it never names a file which is not there yet.
    for path in sorted(site, key=lambda path: path == "index.html"):
        _replace(folder / path, site[path])
    for path in ours.keys() - site.keys():
        (folder / path).unlink()
        with suppress(OSError):  # The folder holds other files.
            (folder / path).parent.rmdir()
    _record(folder, new)


def write_zip(site: Site, file: Path) -> None:
    """A zip with `index.html` at its root, as itch.io takes it."""
    if file.exists() and not _is_our_zip(file):
        raise InputError(f"{file} is in the way: sweet-sorter did not write it.")
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = RECORD.encode()
        for path, content in site.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    _replace(file, stream.getvalue())


def _is_our_zip(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return archive.comment == RECORD.encode()


def _unchanged_files(folder: Path) -> dict[str, list[str]]:
    """The files inside `folder` that an earlier build wrote and nobody has edited."""
    record = folder / RECORD
    if not record.exists():
        return {}
    try:
        saved = json.loads(record.read_bytes())
        if saved["version"] > _VERSION:
            raise InputError(f"{folder} was built by a newer sweet-sorter. Choose another folder.")
        return {
            path: hashes
            for path, hashes in saved["files"].items()
            if (file := folder / path).is_file()
            and file.resolve().is_relative_to(folder.resolve())
            and _sha256(file.read_bytes()) in hashes
        }
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{record} is damaged. Choose another folder.") from error


def _record(folder: Path, files: dict[str, list[str]]) -> None:
    _replace(folder / RECORD, json.dumps({"version": _VERSION, "files": files}, indent=1).encode())


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f"{file.name}.{os.getpid()}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
