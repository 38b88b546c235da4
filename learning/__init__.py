"""Decision trees and reinforcement learning in pure Python.

The names here are those of the report on CART. They load when first used, so that the rest of
the package starts without them.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learning.trees.questions import Question
    from learning.trees.report import (
        DecisionNode,
        Leaf,
        build_tree,
        class_counts,
        classify,
        find_best_split,
        gini,
        info_gain,
        partition,
    )

__all__ = [
    "DecisionNode",
    "Leaf",
    "Question",
    "build_tree",
    "class_counts",
    "classify",
    "find_best_split",
    "gini",
    "info_gain",
    "partition",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'learning' has no attribute {name!r}")
    from learning.trees import report

    return getattr(report, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
