import pytest

from game.scenes.places import PLACES
from tests.game.monkey import Monkey


@pytest.mark.parametrize("place", PLACES)
def test_random_input_raises_nothing(place):
    monkey = Monkey(0, place)
    monkey.play(400)
    assert place in monkey.visited
    assert [line for line in monkey.game.log if line.startswith("Error:")] == []
