"""The browser's host by itself: the game's frame is replaced with one that only takes notes."""

import ast

import pytest

PROBE = """
import game.app, pygame
from game.host import Mirror, Widget
seen = []
def frame(app, now):
    global host
    host = app.host
    seen.extend(host.events())
    return False
game.app.App.frame = frame
def take():
    told = [(type(event).__name__, *event) for event in seen]
    seen.clear()
    return told
def show(widgets, focus):
    host.mirror(Mirror('trees', 'Trees', '', widgets, focus))
WIDGETS = [
    Widget("go", "button", "Go <now>", (20, 20, 100, 44)),
    Widget("auto", "switch", "Auto", (20, 80, 100, 44), on=True),
    Widget("speed", "slider", "Speed", (20, 140, 200, 44), "twice", span=(1, 2, 8)),
    Widget("name", "textbox", "Name", (20, 200, 200, 44), "Mint"),
    Widget("tree", "application", "The tree", (20, 260, 200, 100), "round?\\n  yes: Mint"),
]
"""


def probe(player, **device):
    player.open(**device)
    player.python(PROBE)
    player.press("x")
    player.python("show(WIDGETS, None); seen.clear()")
    return player


@pytest.fixture
def page(player):
    return probe(player)


def value(player, expression):
    return ast.literal_eval(player.python(f"repr({expression})"))


def events(player, *kinds):
    """What the game was told since the last call, as tuples."""
    told = value(player, "take()")
    return [event for event in told if event[0] in kinds]


def test_keys_clicks_and_the_wheel_arrive_once(page):
    page.press("Shift+ArrowLeft", "?", "Control+z", "F2")
    assert [key[1:5] for key in events(page, "Key") if key[2]] == [
        ("left", True, True, False),
        ("?", True, False, False),
        ("z", True, False, True),
    ]
    page.click("Go")
    assert events(page, "Pointer", "Activate")[-2:] == [
        ("Pointer", "down", 70, 42, 0, False),
        ("Pointer", "up", 70, 42, 0, False),
    ]
    page.wheel("The tree", 100)
    assert events(page, "Wheel") == [("Wheel", 120, 310, 0, 100)]
    page.page.get_by_role("button", name="Go <now>").dispatch_event("click")
    page.settle()
    assert events(page, "Activate", "Pointer") == [("Activate", "go")]


def test_the_mirror_reads_well_and_tab_goes_through_it_and_out(page):
    spoken = page.page.locator("#mirror").aria_snapshot()
    for line in ('switch "Auto" [checked]', 'slider "Speed"', 'textbox "Name": Mint', "yes: Mint"):
        assert line in spoken
    assert page.state("scene") == "trees"
    page.press(*["Tab"] * 6)
    order = [event[1] for event in events(page, "Focus")]
    assert order == ["go", "auto", "speed", "name", "tree", None]
    page.python("show(WIDGETS[:2], None)")
    assert page.page.evaluate("document.activeElement.id") == "console"


def test_the_focus_survives_a_new_order(page):
    page.python("show(WIDGETS, 'name'); show(WIDGETS[::-1], 'name')")
    widgets = page.widgets()
    assert [widget["id"] for widget in widgets] == ["tree", "name", "speed", "auto", "go"]
    assert [widget["id"] for widget in widgets if widget["focused"]] == ["name"]


def test_a_phone_types_and_drags(player):
    page = probe(player, size=(390, 844), density=2, touch=True, is_mobile=True)
    page.tap("Name")
    assert page.page.evaluate("document.activeElement.tagName") == "INPUT"
    # A phone's keyboard composes text, and sends no keys.
    session = page.context.new_cdp_session(page.page)
    session.send("Input.imeSetComposition", {"text": "zó", "selectionStart": 2, "selectionEnd": 2})
    session.send("Input.insertText", {"text": " żółty"})
    page.press("Space", "Enter")
    told = events(page, "Edit", "Key")
    assert told[-3][:3] == ("Edit", "name", "Mint żółty ")
    assert [event[1] for event in told if event[0] == "Key"] == ["enter", "enter"]
    page.drag("Speed", (0.1, 0.5), (0.9, 0.5))
    path = events(page, "Pointer")
    assert path[0] == ("Pointer", "down", 40, 162, 0, True)
    assert path[-1] == ("Pointer", "up", 200, 162, 0, True)


def test_files_and_the_clipboard_go_both_ways(page):
    every_byte = bytes(range(256))
    page.drop("a.xlsx", every_byte)
    assert page.wait_for(lambda: events(page, "File")) == [("File", "a.xlsx", every_byte)]
    for _ in range(2):  # The same file twice is two events.
        page.click("Go")
        with page.page.expect_file_chooser() as chooser:
            page.python("host.pick_file(('.csv', '.arff'))")
        chooser.value.set_files({"name": "b.csv", "mimeType": "", "buffer": b"x,y"})
        assert page.wait_for(lambda: events(page, "File")) == [("File", "b.csv", b"x,y")]
    with page.page.expect_download() as download:
        page.python("host.save_file('tree.json', bytes(range(256)))")
    assert download.value.suggested_filename == "tree.json"
    assert download.value.path().read_bytes() == every_byte
    for text in "a\tb", "żółty\t🍬\n" * 1_000:  # A long one crosses as bytes.
        page.paste(text)
        assert events(page, "Paste") == [("Paste", text)]
    page.python("host.copy('χ²', lambda copied: None)")
    page.wait_for(lambda: page.clipboard() == "χ²", "the clipboard")


def test_several_files_arrive_together(page):
    page.click("Go")
    with page.page.expect_file_chooser() as chooser:
        page.python("host.pick_file(('.json',), several=True)")
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": n.encode()} for n in "ab"])
    page.wait_for(lambda: value(page, "[len(e.files) for e in seen if hasattr(e, 'files')]"))
    assert value(page, "[tuple(file) for file in seen[-1].files]") == [("a", b"a"), ("b", b"b")]


def test_today_is_the_players_own_day(player):
    page = probe(player, timezone_id="Pacific/Kiritimati")
    page.page.clock.set_fixed_time("2027-01-31T12:00:00Z")  # It is 14 hours later there.
    assert page.python("host.today().isoformat()") == "2027-02-01"


def test_links_change_the_address_and_only_outside_changes_are_events(page):
    page.python("host.set_link('trees?v=1', True); host.set_link('trees?v=1&a=2', False)")
    page.python("host.set_link('grid', True)")
    page.settle()
    assert (page.link(), events(page, "Navigate")) == ("grid", [])
    page.page.go_back()
    assert page.wait_for(lambda: events(page, "Navigate")) == [("Navigate", "trees?v=1&a=2", True)]
    assert page.python("host.address('levels')") == f"{page.address}#levels"


def test_storage_keeps_text_and_says_when_it_is_full(page):
    page.python("host.write('notes', 'żółty')")
    assert value(page, "(host.read('notes'), host.read('absent'))") == ("żółty", None)
    with pytest.raises(Exception, match=r"OSError: .* full"):
        page.python("host.write('notes', 'x' * 12_000_000)")
    assert page.python("host.read('notes')") == "żółty"
    page.python("host.write('notes', '')")
    assert page.page.evaluate("Object.keys(localStorage)") == []


def test_the_log_keeps_200_lines_as_text(page):
    page.python("for n in range(205): host.log(f'<i>{n}</i>\\nend')")
    assert page.log() == [f"<i>{n}</i> end" for n in range(5, 205)]
    console = page.page.locator("#console")
    assert (console.is_visible(), console.get_attribute("aria-live")) == (True, "polite")


def test_only_the_changed_boxes_are_shown_and_in_their_true_colours(page):
    page.python("""
surface = host.surface((1280, 676))
surface.fill((10, 20, 30))
host.present([surface.get_rect()])
surface.fill((250, 128, 1))
host.present([pygame.Rect(500, 300, 7, 5), pygame.Rect(1270, -5, 50, 10)])""")
    shot = page.screenshot().crop((400, 0, 1280, 676))
    assert sorted(shot.getcolors())[0] == (7 * 5 + 10 * 5, (250, 128, 1))
    assert (shot.getpixel((100, 300)), shot.getpixel((99, 300))) == ((250, 128, 1), (10, 20, 30))


def test_sprites_are_blended_by_sdl_and_not_by_pygames_far_slower_code(page):
    page.python("""
from game.ui.surfaces import transparent
clear, half = transparent(1, 1, "#000000"), transparent(1, 1)
half.fill((200, 0, 0, 128))
clear.blit(half, (0, 0))""")
    assert value(page, "clear.get_at((0, 0)).r") == 100  # pygame would give 200


def test_lettering_sound_and_reduced_motion(page):
    page.python("line = host.lettering('שלום', 20, '#3B2418', False); host.play(bytes(4410))")
    assert value(page, "line.get_height()") == 26
    assert value(page, "pygame.mask.from_surface(line).count()") > 30
    assert value(page, "host.reduced_motion()") is False
    page.page.emulate_media(reduced_motion="reduce")
    assert value(page, "host.reduced_motion()") is True
