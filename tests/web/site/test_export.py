import hashlib
import json
import zipfile

import pytest

from learning.errors import InputError
from web.site.export import RECORD, write_folder, write_zip

FIRST = {"index.html": b"one", "page-1/boot.js": b"1", "game-1.pack": b"1", "icon.svg": b"i"}
SECOND = {"index.html": b"two", "page-2/boot.js": b"2", "game-2.pack": b"2", "icon.svg": b"i"}


@pytest.fixture
def folder(tmp_path):
    write_folder(FIRST, tmp_path / "site")
    return tmp_path / "site"


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_new_release_replaces_the_old_one(folder):
    write_folder(SECOND, folder)
    assert contents(folder) == SECOND
    assert not (folder / "page-1").exists()


def test_other_files_and_edited_ones_are_never_deleted(folder):
    theirs = {"CNAME": b"mine", "page-1/notes.txt": b"mine", "game-1.pack": b"edited"}
    for path, content in theirs.items():
        (folder / path).write_bytes(content)
    write_folder(SECOND, folder)
    assert contents(folder) == SECOND | theirs


def test_a_page_of_the_users_own_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my home page")
    with pytest.raises(InputError, match=r"index\.html is in the way"):
        write_folder(FIRST, tmp_path)
    assert contents(tmp_path) == {"index.html": b"my home page"}


def test_a_version_1_record_is_read(tmp_path):
    (tmp_path / "old.pack").write_bytes(b"abc")
    (tmp_path / RECORD).write_text(
        '{"version": 1, "files": {"old.pack": '
        '["ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"]}}'
    )
    write_folder(FIRST, tmp_path)
    assert contents(tmp_path) == FIRST


def test_a_record_cannot_reach_outside_its_folder(folder):
    (folder.parent / "essay").write_bytes(b"mine")
    files = {"../essay": [hashlib.sha256(b"mine").hexdigest()]}
    (folder / RECORD).write_text(json.dumps({"version": 1, "files": files}))
    write_folder(FIRST, folder)
    assert (folder.parent / "essay").exists()


@pytest.mark.parametrize(
    ("record", "message"), [("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer")]
)
def test_an_unusable_record_changes_nothing(folder, record, message):
    (folder / RECORD).write_text(record)
    with pytest.raises(InputError, match=message):
        write_folder(SECOND, folder)
    assert contents(folder) == FIRST


def test_the_zip_has_the_page_at_its_root_and_replaces_only_our_own(tmp_path):
    file = tmp_path / "game.zip"
    write_zip(FIRST, file)
    write_zip(SECOND, file)
    with zipfile.ZipFile(file) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == SECOND
    zipfile.ZipFile(file, "w").close()
    with pytest.raises(InputError, match="in the way"):
        write_zip(FIRST, file)
