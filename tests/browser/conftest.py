"""One build, one server and one Chromium for the whole run; a new visitor for each test."""

import pytest

from tests.browser.player import Player, chromium, serving
from web.site.release import build_site


@pytest.fixture(scope="session")
def site():
    """The built site's files, by path."""
    return build_site()


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as server:
        yield server.address


@pytest.fixture(scope="session")
def browser(site):
    """The site comes first: a first build runs an event loop, which Playwright's would forbid."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def player(browser, address):
    player = Player(browser, address)
    yield player
    player.close()


@pytest.fixture
def own_server(site, player):
    """Gives `player` a server of their own, whose `site` the test may change."""
    with serving(dict(site)) as server:
        player.address = server.address
        yield server
