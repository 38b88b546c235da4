import io
import os
import tarfile

from web.site.archives import pack, pack_app


def unpacked(archive):
    with tarfile.open(fileobj=io.BytesIO(archive.content)) as tar:
        return {entry.name: tar.extractfile(entry).read() for entry in tar}


def test_an_archive_is_named_by_its_contents():
    files = {"lib/a.pyc": b"1", "lib/b.pyc": b""}
    assert unpacked(pack("base", files)) == files
    assert pack("base", files) == pack("base", dict(reversed(files.items())))
    assert pack("base", files).name != pack("base", files | {"lib/a.pyc": b"2"}).name


def test_pygbag_packs_bytecode_and_fills_in_the_template():
    files = {"assets/main.py": b"x  =  1", "assets/game/app.pyc": b"code"}
    archive, page = pack_app(files, "Łukasik {{cookiecutter.version}}".encode(), b"icon")
    assert (unpacked(archive), page) == (files, "Łukasik 0.9.3")


def test_archives_that_have_long_gone_unused_are_cleared_out(cache):
    names = [pack("old", {"a": bytes([number])}).name for number in range(20)]
    for age, name in enumerate(names):
        os.utime(cache / "archives" / f"{name}.used", (0, age))
    pack("new", {"a": b""})
    kept = {folder.name for folder in (cache / "archives").glob("old-*/") if folder.is_dir()}
    assert kept == set(names[-11:])
