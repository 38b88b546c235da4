"""axe-core, over the page's own screens and the mirror of every place."""

import pytest

from game.scenes.places import PLACES
from web.site.tools import npm_package

AXE = "axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"


def violations(player):
    player.page.evaluate((npm_package(*AXE) / "axe.min.js").read_text(encoding="utf-8"))
    found = player.page.evaluate("axe.run().then(results => results.violations)")
    return [
        (violation["id"], [node["html"][:200] for node in violation["nodes"]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("place", PLACES)
def test_a_place_and_its_help(player, place):
    player.open(place)
    assert violations(player) == []
    player.press("?")
    assert violations(player) == []


def test_the_loading_screen_the_credits_and_a_failure(player):
    held = []
    player.expect_errors()
    player.prepare()
    player.page.route("**/*.wasm", lambda route: held.append(route))
    player.open(wait=False)
    player.wait_for(lambda: held, "the download")
    assert violations(player) == []
    held[0].abort()
    player.wait_for(lambda: player.state() == "error", "the failure")
    assert violations(player) == []
    player.page.get_by_role("button", name="Credits").click()
    assert violations(player) == []
