from random import Random

import pytest

from learning.errors import InputError
from learning.trees.drafts import Draft
from learning.trees.growing import grow
from learning.trees.questions import Question
from learning.trees.settings import ALGORITHMS, ID3, Settings
from learning.trees.steps import Steps
from tests.learning.trees.examples import awkward


def by_type(restaurant):
    return Draft.start(restaurant, ID3).ask((), Question(restaurant.index("Type"), kind="multiway"))


def test_a_poor_first_question_gives_a_larger_tree_that_still_fits(restaurant):
    draft = by_type(restaurant)
    assert (draft.tree.root.gain, len(draft.open)) == (0, 4)
    assert draft.working(()).reason == "chosen"
    tree = draft.finish().tree
    assert tree.root.question.name == "Type"
    assert tree.question_count > 4
    assert tree.predict_table(restaurant) == list(restaurant.labels)


def test_undo_takes_back_each_move_and_the_finish(restaurant):
    draft = by_type(restaurant)
    assert draft.step().undo() == draft
    assert draft.finish().undo() == draft
    assert draft.undo() == draft.undo().undo() == Draft.start(restaurant, ID3)
    assert not draft.undo().can_undo


def test_a_settled_leaf_stays_and_a_new_question_replaces_what_was_below(restaurant):
    draft = by_type(restaurant).settle((0,))
    assert draft.finish().tree.at((0,)).is_leaf
    assert draft.step(()).finish().tree == grow(restaurant, ID3)


def test_moves_replay(restaurant):
    draft = by_type(restaurant).step().settle((2,))
    assert Draft.start(restaurant, ID3, draft.moves) == draft


def test_any_threshold_can_be_asked_and_gets_its_columns_name(sweets):
    draft = Draft.start(sweets).ask((), Question(2, 100))
    assert str(draft.tree.root.question) == "mass ≥ 100?"
    assert draft.rows((0,)) == [n for n, mass in enumerate(sweets.cells[2]) if mass >= 100]


def test_impossible_moves_are_refused(sweets):
    with pytest.raises(InputError, match="holds categories"):
        Draft.start(sweets).ask((), Question(0, 3))
    with pytest.raises(InputError, match="no node"):
        Draft.start(sweets).ask((1,), Question(2, 3))


@pytest.mark.parametrize("seed", range(20))
def test_stepping_and_finishing_at_any_point_give_the_algorithms_tree(seed):
    random = Random(seed)
    table = awkward(random, 20)
    settings = Settings(random.choice(ALGORITHMS), max_depth=random.choice([None, 2]))
    whole, draft = grow(table, settings), Draft.start(table, settings)
    while draft.open:
        assert draft.finish().tree == whole
        draft = draft.step()
    assert draft.tree == whole


def test_steps_reveal_the_tree_depth_first(restaurant):
    steps = Steps(grow(restaurant, ID3))
    assert len(steps) == 12
    assert steps.after(0).root.is_leaf
    assert [*steps.waiting(0)] == [()]
    assert steps.after(1).node_count == 4
    assert [*steps.waiting(1)] == [(0,), (1,), (2,)]
    assert [*steps.waiting(3)] == [(1, 0), (1, 1), (2,)]
    assert (steps.after(12), [*steps.waiting(12)]) == (steps.tree, [])
    for n, (address, _) in enumerate(steps.tree.walk()):
        assert steps.address(n) == address
