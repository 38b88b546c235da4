"""The server, and the two commands around a small stand-in for the site."""

import threading
import urllib.error
import urllib.request
import webbrowser

import pytest

from web.commands import main
from web.site import release
from web.site.server import SiteServer

SITE = {"index.html": b"page", "runtime/python.wasm": b"\0asm"}


@pytest.fixture(autouse=True)
def _small_site(monkeypatch):
    monkeypatch.setattr(release, "build_site", lambda: SITE)


@pytest.fixture
def server():
    with SiteServer(SITE) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_files_are_served_on_loopback_with_their_types(server):
    assert server.address.startswith("http://127.0.0.1:")
    with urllib.request.urlopen(f"{server.address}?from=a-link") as page:
        assert page.read() == b"page"
    with urllib.request.urlopen(f"{server.address}runtime/python.wasm") as wasm:
        assert wasm.headers["Content-Type"] == "application/wasm"


def test_only_the_site_is_served(server):
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"{server.address}pyproject.toml")


@pytest.mark.parametrize("flags", [[], ["--no-open"]])
def test_play_prints_the_address_and_opens_it(monkeypatch, capsys, flags):
    opened, seen = threading.Event(), []
    monkeypatch.setattr(webbrowser, "open", lambda address: (seen.append(address), opened.set()))
    monkeypatch.setattr(SiteServer, "serve_forever", lambda _: opened.wait(0.2 if flags else 30))
    assert main(["play", "--port", "0", *flags]) == 0
    address = capsys.readouterr().out.split()[4]
    assert address.startswith("http://127.0.0.1:")
    assert seen == ([] if flags else [address])


def test_play_explains_a_port_that_it_cannot_have(server, capsys):
    assert main(["play", "--no-open", "--port", str(server.server_address[1])]) == 1
    assert "choose another port with --port" in capsys.readouterr().err
    assert main(["play", "--no-open", "--port", "70000"]) == 1
    assert "from 0 to 65535" in capsys.readouterr().err


def test_build_writes_the_folder_and_the_zip(tmp_path):
    assert main(["build", str(tmp_path / "a" / "b"), "--zip", str(tmp_path / "itch.zip")]) == 0
    assert (tmp_path / "a" / "b" / "index.html").read_bytes() == b"page"
    assert (tmp_path / "itch.zip").exists()


def test_build_explains_a_folder_that_it_cannot_write(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["build", str(tmp_path / "file")]) == 1
    assert f"Could not write {tmp_path / 'file'}" in capsys.readouterr().err
