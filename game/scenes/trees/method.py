"""The dialog that sets how trees are learnt."""

from functools import partial

from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.scene import TreeLab
from game.scenes.trees.tab import PRUNERS, caption
from game.ui.buttons import choices, segments, switch
from game.ui.choosers import notched
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH, XL
from learning.trees.settings import Algorithm, Criterion

_ALGORITHMS: dict[Algorithm, str] = {"id3": "ID3", "cart": "CART"}
_CRITERIA: dict[Criterion, str] = {"entropy": "Entropy", "gini": "Gini", "gain-ratio": "Gain ratio"}
_ABOUT = {
    "id3": "ID3 gives a category a branch for each of its values, as in most textbooks.",
    "cart": "CART asks only yes-or-no questions, as the Warehouse's robot does.",
}
_NO_LIMIT = 21
_LEAF_SIZES = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500)


def _build(lab: Lab, ui: Screen, stack: Stack) -> None:
    now, learn = lab.setup.settings, lab.learn_by

    def choose(algorithm: Algorithm) -> None:
        learn(algorithm=algorithm, criterion=None)

    segments(ui, stack.take(TOUCH), "Algorithm", _ALGORITHMS, now.algorithm, choose)
    paragraph(ui, stack, _ABOUT[now.algorithm], SMALL, MUTED)
    caption(ui, stack, "Rank questions by")
    box = stack.take(TOUCH)
    segments(ui, box, "Criterion", _CRITERIA, now.measure, lambda c: learn(criterion=c))
    caption(ui, stack, "Pruning")
    choices(ui, stack, "Pruning", PRUNERS, now.prune, lambda name: learn(prune=name))
    caption(ui, stack, "When to stop")
    left, right = stack.take(TOUCH).columns(2, XL)
    depth = _NO_LIMIT if now.max_depth is None else now.max_depth

    def limit(depth: int) -> None:
        learn(max_depth=None if depth == _NO_LIMIT else depth)

    shown = "none" if now.max_depth is None else str(depth)
    notched(ui, left, "Depth limit", range(_NO_LIMIT + 1), depth, limit, shown)
    least = str(now.min_leaf)
    notched(
        ui, right, "Least leaf size", _LEAF_SIZES, now.min_leaf, lambda n: learn(min_leaf=n), least
    )
    left, right = (
        [stack.take(TOUCH), stack.take(TOUCH)] if ui.narrow else stack.take(TOUCH).columns(2, XL)
    )
    stop = now.stop_at_zero_gain
    switch(ui, left, "Stop at zero gain", stop, lambda on: learn(stop_at_zero_gain=on))

    def reseed(seed: int) -> None:
        lab.move_to(lab.setup.with_seed(seed))

    notched(ui, right, "Seed for all that is random", range(21), now.seed, reseed, str(now.seed))


def open_dialog(scene: TreeLab) -> Dialog:
    return Dialog("How to learn", partial(_build, scene.lab), 620)
