import pytest
from PIL import ImageChops

from game.ui import theme


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 24)}


def test_space_with_no_click_first_has_a_sweet_fetched_named_and_shelved(player):
    player.open()
    before = player.screenshot()
    assert {theme.rgb(c) for c in (theme.CREAM, theme.CARD, theme.RASPBERRY)} <= colours(before)
    player.press("Space")
    name = player.wait_for_log("Delivered: ").removeprefix("Delivered: ")
    assert player.wait_for_log("Recognised: ") == f"Recognised: {name}"
    player.wait_for_text("1 shelved, 0 wrong")
    player.wait_until_still()
    x, y, w, h = player.widget("The robot's tree")["box"]
    tree = (x, y, x + w, y + h)
    after = player.screenshot()
    assert ImageChops.difference(before, after).crop((0, 60, x - 20, y + h)).getbbox()
    assert theme.rgb(theme.BLUSH) in colours(after.crop(tree)) - colours(before.crop(tree))


def test_quick_presses_all_queue(player):
    player.open()
    player.press("s", "s", "s")
    for _ in range(5):
        player.page.keyboard.press("Space")
    player.wait_for_text("5 shelved, 0 wrong")
    assert [line.split(":")[0] for line in player.log()] == ["Delivered", "Recognised"] * 5


@pytest.mark.parametrize("size", [(390, 844), (1024, 768)])
def test_a_sweet_is_made_and_delivered_by_touch_through_a_rotation(player, size):
    player.open(size=size, density=2, touch=True)
    for label in ("Make a sweet", "Colour: blue", "Shape: ring", "Deliver it"):
        player.tap(label)
    player.wait_for_log("Delivered: Mystery sweet")
    player.resize(*reversed(size))
    player.tap("Deliver a sweet")
    player.wait_for_log("Recognised: ")
    player.wait_for_log("Delivered: ", count=2)
    player.wait_for_text("1 shelved")
