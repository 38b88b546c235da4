import pytest

from game.scenes.places import PLACES
from tests.game.monkey import Monkey, reload_faults


@pytest.mark.parametrize("place", PLACES)
def test_random_input_raises_nothing(place):
    monkey = Monkey(0, place)
    monkey.play(400)
    assert place in monkey.visited
    assert [line for line in monkey.game.log if line.startswith("Error:")] == []


@pytest.mark.parametrize("place", PLACES)
def test_a_reload_gives_the_same_screen(place):
    faults, compared = reload_faults(
        place, range(1 if place == "chess" else 4)
    )  # It learns slowly.
    assert faults == []
    assert compared
