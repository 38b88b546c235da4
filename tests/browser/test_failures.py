"""Whatever goes wrong, the page says so in plain words and offers another try."""

import io
import tarfile

import pytest

from web.site.archives import pack
from web.site.export import write_folder
from web.site.modules import ROOT


@pytest.fixture(autouse=True)
def _errors_are_the_point(player):
    player.expect_errors()


def failure(player):
    player.wait_for(lambda: player.state() == "error", "a failure")
    assert player.page.get_by_role("button", name="Try again").is_visible()
    assert player.log()[-1].startswith("Error: ")
    return player.page.get_by_role("alert").inner_text()


def path_of(site, part):
    return next(path for path in site if part in path)


@pytest.mark.parametrize("part", [".wasm", "asm.js", "boot-", "base-", "game-"])
def test_a_missing_file(player, own_server, part):
    del own_server.site[path_of(own_server.site, part)]
    player.open(wait=False)
    assert "The game did not download" in failure(player)


@pytest.mark.parametrize("part", [".wasm", "base-"])
def test_a_download_that_was_cut_short_and_then_a_retry(player, own_server, site, part):
    path = path_of(site, part)
    own_server.site[path] = site[path][:100_000]
    player.open(wait=False)
    assert "The game did not download" in failure(player)
    own_server.site[path] = site[path]
    with player.page.expect_navigation():
        player.page.get_by_role("button", name="Try again").click()
    player.wait_until_ready()


def test_no_webassembly(player):
    player.prepare()
    player.page.add_init_script("delete window.WebAssembly")
    player.open(wait=False)
    assert "It needs WebAssembly" in failure(player)


def test_a_python_exception_at_the_start(player, own_server):
    path = path_of(own_server.site, "game-")
    with tarfile.open(fileobj=io.BytesIO(own_server.site[path])) as tar:
        files = {entry.name: tar.extractfile(entry).read() for entry in tar if entry.isfile()}
    files["assets/main.py"] = b"raise ValueError('<b>no toffee</b>')"
    own_server.site[path] = pack("broken", files).content
    player.open(wait=False)
    assert "Something went wrong" in failure(player)
    assert player.log() == ["Error: ValueError: <b>no toffee</b>"]


def test_a_python_exception_that_the_game_does_not_catch(player):
    player.open()
    player.python("import game.app; game.app.App.frame = lambda *_: 1 / 0")
    player.page.keyboard.press("Space")
    assert "ZeroDivisionError" in failure(player)


def test_a_place_that_does_not_download_can_be_tried_again(player, own_server, site):
    path = path_of(site, "places-")
    del own_server.site[path]
    player.open()
    player.click("Grid Lab")
    player.wait_for_text("could not be downloaded")
    own_server.site[path] = site[path]
    player.click("Try again")
    player.wait_for(lambda: "could not be" not in player.text() and "Opening" not in player.text())
    assert (player.state(), player.state("scene"), player.log()) == ("ready", "grid", [])


def test_the_unbuilt_page_says_what_to_run(player, own_server):
    own_server.site = {"index.html": (ROOT / "index.html").read_bytes()}
    player.open(wait=False)
    assert "sweet-sorter play" in failure(player)
    player.page.goto((ROOT / "index.html").as_uri())
    assert "not built yet" in failure(player)


def test_the_built_page_opened_as_a_file_says_what_to_run(player, site, tmp_path):
    write_folder(site, tmp_path)
    player.prepare()
    player.page.goto((tmp_path / "index.html").as_uri())
    assert "needs a web server" in failure(player)
    assert "sweet-sorter play" in failure(player)
