import gc
from random import Random
from weakref import ref

import pytest

from game.leftovers import LARGE, clear_some, leave, weakly
from learning.portions import emptying
from tests.game.harness import Game


class Part:
    def note(self, notes):
        notes.append(self)


@pytest.fixture
def no_collections():
    gc.collect()
    while clear_some(0):
        pass
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(("parts", "at_once"), [(LARGE, True), (LARGE + 1, False)])
def test_large_things_go_in_slices_once_their_owner_has(no_collections, parts, at_once):
    owner, things = Part(), [Part() for _ in range(30)]
    watched = list(map(ref, things))
    leave(owner, parts, emptying(things, size=10))
    del things

    def alive():
        return sum(thing() is not None for thing in watched)

    assert (clear_some(0), alive()) == (False, 30)
    del owner
    left = [alive()]
    while clear_some(0):
        left.append(alive())
    assert (left, alive()) == ([0] if at_once else [30, 20, 10], 0)


def test_a_weak_callback_does_nothing_once_its_object_has_gone():
    part, notes = Part(), []
    callback = weakly(part.note)
    callback(notes)
    assert notes.pop() is part
    del part
    callback(notes)
    assert not notes


def test_the_lab_lets_go_of_a_table_and_its_trees_without_a_collection(no_collections):
    random, game = Random(0), Game("trees")
    rows = [f"{random.random():.2f},{random.randrange(9)},{random.choice('ab')}" for _ in range(80)]
    game.drop("first.csv", "\n".join(["x,y,class", *rows]))
    game.settle()
    table, tree = ref(game.scene.bench.data.table), ref(game.scene.bench.learnt())
    game.click("Gain of")
    keys = "escape left 1 3 space 4 5 space 6 space space space space 7 k escape 2"
    for key in keys.split():
        game.press(key)
        game.settle()
    game.drop("second.csv", "x,class\n1,a\n2,b\n")
    game.settle()
    assert (table(), tree()) == (None, None)
