"""The page as a newcomer meets it."""

import os

from PIL import ImageChops

from tests.benchmarks.start import WHEN_READY, gzipped_megabytes
from web.site.selection import BUILT_IN, FROZEN

CREAM, RASPBERRY = (0xFB, 0xF3, 0xE4), (0xC2, 0x25, 0x5C)
CANVAS = "(({width, height}) => [width, height])(document.getElementById('canvas'))"
FOOTER = 44


def hold(player, pattern):
    """Keep matching requests waiting. Returns their routes, as they come."""
    held = []
    player.prepare()
    player.page.route(pattern, lambda route: held.append(route))
    return held


def test_space_delivers_a_sweet_with_no_click_and_only_the_first_archives(player):
    hold(player, "**/{places,readers}-*.pack")
    player.open()
    before = player.screenshot()
    assert before.getpixel((2, 2)) == CREAM
    assert before.getpixel(player.point("Take your first order", (0.05, 0.5))) == RASPBERRY
    player.press("Space")
    name = player.wait_for_log("Delivered: ").removeprefix("Delivered: ")
    assert player.wait_for_log("Recognised: ") == f"Recognised: {name}"
    board = (0, 0, 1280, 720 - FOOTER)
    assert ImageChops.difference(before, player.screenshot()).crop(board).getbbox()
    assert f"Recognised: {name}" in player.console
    assert not [line for line in player.console if "before its archive" in line]
    assert (player.state(), player.state("scene")) == ("ready", "warehouse")
    assert player.page.evaluate("scrollY") == 0


def test_a_tap_delivers_one_sweet_on_a_phone(player):
    player.open(size=(390, 844), density=3, touch=True, is_mobile=True)
    assert player.page.evaluate(CANVAS) == [390 * 3, (844 - FOOTER) * 3]
    player.tap("Deliver a sweet")
    player.wait_for_log("Recognised: ")
    player.wait_until_still()
    assert [line.split(":")[0] for line in player.log()] == ["Delivered", "Recognised"]


def test_loading_shows_real_progress_and_honours_space(player):
    held = hold(player, "**/*.wasm")
    player.open(wait=False)
    bar = player.page.get_by_role("progressbar")
    player.wait_for(lambda: held and int(bar.get_attribute("aria-valuenow")) >= 10, "progress")
    assert int(bar.get_attribute("aria-valuenow")) < 30
    assert (bar.is_visible(), player.state()) == (True, "loading")
    player.page.keyboard.press("Space")
    held[0].continue_()
    player.wait_until_ready()
    assert player.wait_for_log("Delivered: ")
    assert not bar.is_visible()


def test_the_canvas_follows_rotation_and_zoom(player):
    player.open(size=(390, 844))
    player.resize(844, 390)
    player.wait_for(lambda: player.page.evaluate(CANVAS) == [844, 390 - FOOTER], "the rotation")
    zoomed = {"width": 600, "height": 400, "deviceScaleFactor": 1.5, "mobile": False}
    player.context.new_cdp_session(player.page).send("Emulation.setDeviceMetricsOverride", zoomed)
    player.wait_for(lambda: player.page.evaluate(CANVAS) == [900, (400 - FOOTER) * 1.5], "the zoom")
    player.click("Deliver a sweet")
    assert player.wait_for_log("Delivered: ")


def test_a_still_screen_and_a_hidden_tab_get_no_frames(player):
    def frames_in_a_while():
        before = player.page.evaluate("sweetSorter.frames")
        player.page.wait_for_timeout(700)
        return player.page.evaluate("sweetSorter.frames") - before

    def hide(hidden):
        # Headless Chromium never hides a tab by itself.
        player.page.evaluate(
            """value => {
                Object.defineProperty(document, 'hidden', {value, configurable: true});
                document.dispatchEvent(new Event('visibilitychange'));
            }""",
            hidden,
        )

    player.open()
    player.wait_for(lambda: "Not stored" in " ".join(player.console), "the later archives")
    player.wait_until_still()
    assert frames_in_a_while() == 0
    player.press("Space")
    hide(True)
    assert frames_in_a_while() == 0
    hide(False)
    assert player.wait_for_log("Recognised: ")


def test_links_open_other_places_and_back_returns(player):
    player.open("grid")
    assert player.state("scene") == "grid"
    assert "Opening…" not in player.text()
    player.click("Warehouse")
    player.wait_for_scene("warehouse")
    player.page.go_back()
    player.wait_for_scene("grid")
    assert player.state() == "ready"


def test_every_module_of_the_game_imports_in_the_browser(player):
    """The reverse of the build's check: nothing that they need was left out of the archives."""
    player.open()
    failures = player.python("""
import importlib, json, pathlib
later = json.loads(pathlib.Path("/assets/later.json").read_text())
failures = []
for name in [*later["places"], "openpyxl", "chardet", "arff"]:
    if name.startswith(("game", "learning")) or name in later["readers"]:
        try:
            importlib.import_module(name)
        except Exception as error:
            failures.append(f"{name}: {error!r}")
"\\n".join(failures)""")
    assert failures == ""
    built_in = player.python("import sys; ' '.join(sys.builtin_module_names)").split()
    assert BUILT_IN - {"os.path", "collections.abc", "js"} == set(built_in)
    frozen = player.python("import _imp; ' '.join(_imp._frozen_module_names())").split()
    assert FROZEN - set(frozen) == {"importlib._bootstrap", "importlib._bootstrap_external"}


def test_the_browser_can_name_an_encoding(player):
    player.open()
    text = "imię,miasto\nŁukasz,Łódź\nMałgorzata,Gdańsk\nPaweł,Świnoujście\n"
    data = text.encode("cp1250")
    assert data.decode(player.python(f"import chardet; chardet.detect({data})['encoding']")) == text


def test_no_more_than_5_mb_come_before_the_first_frame(player, site):
    player.open()
    _, addresses = player.page.evaluate(WHEN_READY)
    paths = {"index.html", *(address.removeprefix(player.address) for address in addresses)}
    assert not [path for path in paths if path.startswith(("places-", "readers-"))]
    limit = 5.0 if os.environ["SWEET_SORTER_PYGAME"] == "source" else 5.6
    assert 4 < gzipped_megabytes(site, paths & site.keys()) <= limit


def test_a_canvas_that_the_browser_wiped_is_drawn_again(player):
    player.open()
    player.page.evaluate("""() => {
        const canvas = document.getElementById('canvas');
        canvas.getContext('2d').reset();
        canvas.dispatchEvent(new Event('contextrestored'));
    }""")
    player.settle()
    assert player.screenshot().getpixel((2, 2)) == CREAM


def test_the_credits_name_the_authors_the_runtime_and_the_font(player, site):
    player.open()
    player.page.get_by_role("button", name="Credits").click()
    credits = player.page.get_by_role("dialog").inner_text()
    names = ["Wojciech Łukasik", "Manfred Kerber", "Pyodide", "pygame-ce", "pygbag", "Source Sans"]
    assert [name for name in names if name not in credits] == []
    assert b"SIL OPEN FONT LICENSE" in site["font-licence.txt"]
    player.press("Escape", "Space")
    assert player.wait_for_log("Delivered: ")


def test_a_dialog_keeps_the_focus_and_each_place_has_a_title(player):
    player.open()
    player.click("Showcases")
    player.wait_for(player.page.get_by_role("dialog", name="Showcases").count, "the dialog")
    for key in ["Tab"] * 6 + ["Shift+Tab"] * 6:
        player.press(key)
        assert any(widget["focused"] for widget in player.widgets())
    player.click("Chess endgame")
    player.wait_for(lambda: "Chess endgame" in player.page.title(), "the title")


def test_a_reload_and_back_return_to_the_same_shelves(player):
    player.open()
    player.press("Space", "Enter", "g")
    player.wait_for(lambda: "numbers=1" in player.link(), "the address")
    player.reload()
    player.wait_for_text("Gini 0.96")
    player.page.evaluate("location.hash = 'warehouse?seed=5'")
    player.wait_for(lambda: "shelved" not in player.text(), "a fresh start")
    player.page.go_back()
    player.wait_for_text("1 shelved")
