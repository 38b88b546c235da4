from random import Random

import pytest

from game.scenes.places import PLACES

KEYS = ["Space", "Space", "Enter", "Escape", "ArrowLeft", "ArrowRight", "ArrowDown", "z", "1", "?"]
SIZES = [(1280, 720), (390, 844), (844, 390), (1024, 768)]


@pytest.mark.parametrize("place", PLACES)
def test_random_input_logs_no_error(player, place):
    random = Random(place)
    player.open(place)
    player.page.on("filechooser", lambda chooser: None)
    for _ in range(120):
        controls = [w for w in player.widgets() if w["role"] != "text" and w["box"][1] > 20]
        chance = random.random()
        if chance < 0.03:
            player.resize(*random.choice(SIZES))
        elif chance < 0.35 or not controls:
            player.press(random.choice(KEYS))
        else:
            x, y, w, h = random.choice(controls)["box"]
            player.page.mouse.click(x + w * random.random(), y + h * random.random())
            player.settle()
    player.check()
    assert player.state() == "ready"
