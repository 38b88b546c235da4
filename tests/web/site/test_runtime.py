"""The choice of pygame's build. The official route is tested against a loopback server."""

import hashlib
import io
import threading
import zipfile

import pytest

from learning.errors import InputError
from web.site import pygame_compiler, runtime
from web.site.server import SiteServer


def a_wheel():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("pygame/__init__.py"), "")
    return stream.getvalue()


@pytest.fixture(autouse=True)
def release(monkeypatch):
    """The files of a stand-in for Pyodide's release. Compiling just writes a word."""
    with SiteServer({"wheel": a_wheel()}) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(runtime, "OFFICIAL_URL", f"{server.address}wheel")
        monkeypatch.setattr(runtime, "OFFICIAL_SHA256", hashlib.sha256(a_wheel()).hexdigest())
        monkeypatch.setattr(pygame_compiler, "compile_pygame", lambda w: w.write_text("compiled"))
        yield server.site
        server.shutdown()


@pytest.fixture
def choose(monkeypatch):
    def choose(setting):
        monkeypatch.setenv("SWEET_SORTER_PYGAME", setting)
        return runtime.pygame_wheel().read_bytes()

    return choose


@pytest.mark.parametrize("setting", ["official", ""])
def test_the_official_wheel_is_fetched_once(choose, release, setting, capsys):
    assert choose(setting) == a_wheel()
    assert "Fetching pygame-ce" in capsys.readouterr().err
    release.clear()
    assert choose(setting) == a_wheel()


@pytest.mark.parametrize("setting", ["official", ""])
def test_an_altered_download_is_refused_and_not_kept(choose, release, setting):
    release["wheel"] = a_wheel()[:-1]
    with pytest.raises(InputError, match="damaged or altered"):
        choose(setting)
    release["wheel"] = a_wheel()
    assert choose(setting) == a_wheel()


def test_unset_it_compiles_if_the_release_is_out_of_reach_and_then_stops_trying(choose, release):
    release.clear()
    assert choose("") == b"compiled"
    release["wheel"] = a_wheel()
    assert choose("") == b"compiled"


def test_official_never_compiles(choose, release):
    release.clear()
    with pytest.raises(InputError, match="Could not download"):
        choose("official")


def test_source_never_downloads(choose):
    assert choose("source") == b"compiled"


def test_a_wheel_can_be_given_by_its_path(choose, tmp_path):
    (tmp_path / "mine.whl").write_bytes(a_wheel())
    assert choose(str(tmp_path / "mine.whl")) == a_wheel()


def test_any_other_setting_is_explained(choose):
    with pytest.raises(InputError, match="is 'sauce', but must be 'official', 'source'"):
        choose("sauce")
