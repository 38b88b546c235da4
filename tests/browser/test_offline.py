"""The service worker: offline play, whole releases, and copies that share a host."""

import json
import re

from web.site import release

READ_A_WORKBOOK = """
import io, openpyxl
stream = io.BytesIO()
book = openpyxl.Workbook()
book.active.append(["żółty"])
book.save(stream)
openpyxl.load_workbook(stream).active["A1"].value"""


def visit(player, link=""):
    player.open(link, service_workers="allow")
    player.wait_for(lambda: player.state("offline") == "ready", "the game to be stored")


def stored(player):
    return sorted(player.page.evaluate("caches.keys()"))


def release_id(site):
    return re.search(rb'"id": "(\w+)"', site["index.html"])[1].decode()


def next_release(monkeypatch):
    """The same game, and one module more."""
    files = release.app_files() | {"assets/game/news.py": b"NEWS = 'fudge'"}
    monkeypatch.setattr(release, "app_files", lambda: files)
    return release.build_site()


def is_muted(player):
    return "Mute" not in player.labels()


def test_after_one_visit_everything_works_with_no_network(player, own_server):
    visit(player)
    assert player.page.locator("#offline").is_visible()
    own_server.shutdown()
    own_server.server_close()
    player.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    visit(player, "grid")
    assert player.state("scene") == "grid"
    assert player.python(READ_A_WORKBOOK) == "żółty"
    player.click("Warehouse")
    player.press("Space")
    assert player.wait_for_log("Recognised: ")


def test_it_can_be_installed_as_an_app(player, site):
    visit(player)
    session = player.context.new_cdp_session(player.page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert all(icon["src"] in site for icon in json.loads(manifest["data"])["icons"])
    reasons = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {reason["errorId"] for reason in reasons} <= {"in-incognito"}


def test_a_new_release_replaces_the_old_one_whole_and_keeps_progress(
    player, own_server, site, monkeypatch
):
    visit(player)
    player.click("Mute")
    new = next_release(monkeypatch)

    # Half published, with an archive missing or cut short: the old release runs.
    game, places = (next(path for path in new if path.startswith(n)) for n in ("game-", "places-"))
    for broken in {p: new[p] for p in new if p != game}, new | {places: new[places][:9000]}:
        own_server.site = broken
        visit(player, "grid")
        assert player.page.evaluate("sweetSorterShell.release.id") == release_id(site)
    own_server.site = {}
    visit(player)
    assert player.page.evaluate("sweetSorterShell.release.id") == release_id(site)

    own_server.site = new
    visit(player)
    assert player.page.evaluate("sweetSorterShell.release.id") == release_id(new)
    player.wait_for(lambda: stored(player) == [f"sweet-sorter:/:{release_id(new)}"], "one release")
    own_server.site = {}
    visit(player)
    assert player.python("import game.news; game.news.NEWS") == "fudge"
    assert is_muted(player)


def test_two_copies_under_sub_paths_keep_apart(player, own_server, site, monkeypatch):
    copies = {"course/": site, "course/next year/": next_release(monkeypatch)}
    own_server.site = {
        folder + path: content
        for folder, files in copies.items()
        for path, content in files.items()
    }
    first, second = (own_server.address + folder for folder in copies)
    player.address = first
    visit(player)
    player.click("Mute")
    player.address = second
    visit(player)
    assert not is_muted(player)
    assert len(stored(player)) == 2
    own_server.site = {}
    for player.address, files in zip((first, second), copies.values(), strict=True):
        visit(player)
        assert player.page.evaluate("sweetSorterShell.release.id") == release_id(files)
        assert is_muted(player) == (player.address == first)
