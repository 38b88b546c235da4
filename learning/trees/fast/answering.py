"""Testing a tree of yes-or-no questions on categories: all rows go down it at once, as a mask."""

from bisect import bisect_left

from learning.tables.table import Value
from learning.trees.fast.frames import Frame
from learning.trees.fast.masks import members, picker
from learning.trees.sampling import Without
from learning.trees.tree import Tree
from learning.work import Work

_MOST_ROWS = 60_000  # longer masks cost more than sending each row down
_NODES_A_SLICE = 1_000


def can_answer(whole: Frame, tree: Tree) -> bool:
    coded = len(whole.encoding.few_categories) == len(whole.table.columns)
    return coded and tree.settings.algorithm == "cart" and whole.size <= _MOST_ROWS


def answering(whole: Frame, tree: Tree, train: Without) -> Work[list[Value]]:
    """What `tree.predicting` gives for the fold that a tree has not seen, given the whole frame."""
    having = whole.having
    named = dict.fromkeys(tree.classes, 0)
    waiting = [(tree.root, train.fold_mask)]
    while waiting:
        for _ in range(_NODES_A_SLICE):
            node, reached = waiting.pop()
            if question := node.question:
                if yes := having[question.column][question.value] & reached:
                    waiting.append((node.children[0], yes))
                if yes != reached:
                    waiting.append((node.children[1], reached ^ yes))
            else:
                named[node.prediction] |= reached
                if not waiting:
                    break
        else:
            yield 0.0
    rows = train.fold
    predicted = list(picker(rows)(whole.table.labels))
    for label, mask in named.items():  # only the mistakes need writing in
        if mistaken := mask & ~whole.class_masks[whole.code_of[label]]:
            for row in members(mistaken):
                predicted[bisect_left(rows, row)] = label
    return predicted
