"""Safari's engine, which every browser on iOS uses too."""

import pytest

from game.scenes.places import PLACES
from tests.browser.webkit import until, webkit

# Under a driver, a picker that opens is cancelled at once. One that WebKit refuses sends nothing.
WATCH_PICKER = """
window.opened = 0;
document.getElementById('picker').addEventListener('cancel', () => opened++);
// Moves keep a frame pending, as they do under a real hand.
setInterval(() => canvas.dispatchEvent(new WheelEvent('wheel', {bubbles: true})), 4);"""


@pytest.fixture
def safari(tmp_path):
    with webkit(tmp_path) as browser:
        yield browser


def test_a_sweet_is_named_and_every_place_opens(safari, address):
    safari.open(address)
    safari.press("space")
    until(lambda: "Recognised: " in safari.log(), "a sweet to be named")
    for place in [*PLACES.values()][::-1]:
        if place.showcase:
            safari.click("Showcases")
        safari.click(place.title)
        until(lambda name=place.name: safari.state("scene") == name, place.title)
        until(lambda: "Opening…" not in safari.text(), place.title)
    assert "Error" not in safari.log()


def test_the_picker_opens_while_something_moves(safari, address):
    safari.open(f"{address}#trees")
    safari.script(WATCH_PICKER)
    safari.click("Table")
    for count in (1, 2, 3):
        safari.click("Open a file")
        until(lambda n=count: safari.script("return opened") == n, "the picker", 20)


def test_a_link_is_copied_while_something_moves(safari, address):
    safari.open(f"{address}#grid?v=1&agent=q")
    safari.press("space")
    safari.click("Copy link")
    until(lambda: "Link copied." in safari.log(), "the message", 20)
    assert safari.clipboard().startswith(f"{address}#grid?v=1&")
