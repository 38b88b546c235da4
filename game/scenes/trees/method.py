"""The dialog that sets how trees are learnt, and how their sums are written."""

from functools import partial

from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.scene import TreeLab
from game.scenes.trees.tab import caption, leaf_limit, pruners
from game.ui.buttons import choices, segments, switch
from game.ui.choosers import notched
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH, XL
from learning.notation import COMMON, LECTURE
from learning.trees.settings import CRITERIA, NUMBER_CRITERIA, Algorithm, Criterion

_ALGORITHMS: dict[Algorithm, str] = {"id3": "ID3", "cart": "CART"}
_CRITERIA: dict[Criterion, str] = {
    "entropy": "Entropy",
    "gini": "Gini",
    "gain-ratio": "Gain ratio",
    "squared-error": "Squared error",
    "standard-deviation": "Standard deviation",
}
_NOTATIONS = {
    LECTURE.name: f"Kerber's: {LECTURE.log}, {LECTURE.entropy}",
    COMMON.name: f"Common: {COMMON.log}, {COMMON.entropy}",
}
_ABOUT = {
    "id3": "ID3 gives a category a branch for each of its values.",
    "cart": "CART asks only yes-or-no questions, as the Warehouse's robot does.",
}
_NO_LIMIT = 21
_LEAF_SIZES = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500)


def _build(lab: Lab, ui: Screen, stack: Stack) -> None:
    now, learn, table = lab.setup.settings, lab.learn_by, lab.data.table
    regression = lab.data.regression

    def choose(algorithm: Algorithm) -> None:
        learn(algorithm=algorithm, criterion=now.criterion if regression else None)

    segments(ui, stack.take(TOUCH), "Algorithm", _ALGORITHMS, now.algorithm, choose)
    paragraph(ui, stack, _ABOUT[now.algorithm], SMALL, MUTED)
    if table and lab.data.has_either_task:
        caption(ui, stack, f"{table.target} holds")
        tasks = {"classify": "Classes: classify", "regress": "A number: regress"}
        segments(ui, stack.take(TOUCH), "Task", tasks, table.task, lab.set_task)
    caption(ui, stack, "Rank questions by")
    allowed = NUMBER_CRITERIA if regression else CRITERIA
    criteria = {name: title for name, title in _CRITERIA.items() if name in allowed}
    measure = now.fitted(table).measure if table else now.measure
    segments(ui, stack.take(TOUCH), "Criterion", criteria, measure, lambda c: learn(criterion=c))
    caption(ui, stack, "Pruning")
    choices(ui, stack, "Pruning", pruners(lab), now.prune, lambda name: learn(prune=name))
    _limits(lab, ui, stack)

    def reseed(seed: int) -> None:
        lab.move_to(lab.setup.with_seed(seed))

    left, right = _pair(ui, stack)
    notched(ui, left, "Seed for all that is random", range(21), now.seed, reseed, str(now.seed))
    chosen = lab.shell.notation.name
    segments(ui, right, "Notation", _NOTATIONS, chosen, lambda to: lab.shell.prefer(notation=to))


def _limits(lab: Lab, ui: Screen, stack: Stack) -> None:
    now, learn = lab.setup.settings, lab.learn_by
    caption(ui, stack, "When to stop")
    left, right = stack.take(TOUCH).columns(2, XL)
    depth = _NO_LIMIT if now.max_depth is None else now.max_depth

    def limit(depth: int) -> None:
        learn(max_depth=None if depth == _NO_LIMIT else depth)

    shown = "none" if now.max_depth is None else str(depth)
    notched(ui, left, "Depth limit", range(_NO_LIMIT + 1), depth, limit, shown)
    leaf_limit(ui, right, lab)
    left, right = _pair(ui, stack)
    least, stop = now.min_leaf, now.stop_at_zero_gain
    notched(
        ui, left, "Least leaf size", _LEAF_SIZES, least, lambda n: learn(min_leaf=n), str(least)
    )
    switch(ui, right, "Stop at zero gain", stop, lambda on: learn(stop_at_zero_gain=on))


def _pair(ui: Screen, stack: Stack) -> list[Box]:
    return [stack.take(TOUCH), stack.take(TOUCH)] if ui.narrow else stack.take(TOUCH).columns(2, XL)


def open_dialog(scene: TreeLab) -> Dialog:
    return Dialog("How to learn", partial(_build, scene.lab), 660)
