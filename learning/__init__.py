"""Decision trees and reinforcement learning in pure Python.

    from learning import builtin_table, export, grow

    print(export(grow(builtin_table("restaurant")), "text"))

This is the front door. Each name loads its module when first used, so that a command or the game
starts without the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_NAMES = {
    "errors": ("InputError",),
    "tables.readers": ("read_table",),
    "tables.builtin": ("builtin_table",),
    "tables.table": ("Table",),
    "trees.settings": ("Settings",),
    "trees.growing": ("grow",),
    "trees.working": ("explain", "gains"),
    "trees.evaluation": ("cross_validate", "evaluate"),
    "trees.forests": ("grow_forest",),
    "trees.exports": ("export",),
    "trees.exports.saved": ("load_tree",),
    "estimators.trees": ("TreeClassifier", "TreeRegressor", "ForestClassifier", "ForestRegressor"),
    "mdp.model": ("MDP",),
    "grids.files": ("load_world",),
    "mdp.solvers": ("value_iteration", "policy_iteration", "evaluate_policy"),
    "mdp.training": ("train",),
    "exercises.topics": ("make_exercise",),
    "trees.questions": ("Question",),
    "trees.report": (
        "DecisionNode",
        "Leaf",
        "build_tree",
        "class_counts",
        "classify",
        "find_best_split",
        "gini",
        "info_gain",
        "partition",
    ),
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}

__all__ = list(_MODULES)

if TYPE_CHECKING:
    from learning.errors import InputError as InputError
    from learning.estimators.trees import ForestClassifier as ForestClassifier
    from learning.estimators.trees import ForestRegressor as ForestRegressor
    from learning.estimators.trees import TreeClassifier as TreeClassifier
    from learning.estimators.trees import TreeRegressor as TreeRegressor
    from learning.exercises.topics import make_exercise as make_exercise
    from learning.grids.files import load_world as load_world
    from learning.mdp.model import MDP as MDP
    from learning.mdp.solvers import evaluate_policy as evaluate_policy
    from learning.mdp.solvers import policy_iteration as policy_iteration
    from learning.mdp.solvers import value_iteration as value_iteration
    from learning.mdp.training import train as train
    from learning.tables.builtin import builtin_table as builtin_table
    from learning.tables.readers import read_table as read_table
    from learning.tables.table import Table as Table
    from learning.trees.evaluation import cross_validate as cross_validate
    from learning.trees.evaluation import evaluate as evaluate
    from learning.trees.exports import export as export
    from learning.trees.exports.saved import load_tree as load_tree
    from learning.trees.forests import grow_forest as grow_forest
    from learning.trees.growing import grow as grow
    from learning.trees.questions import Question as Question
    from learning.trees.report import DecisionNode as DecisionNode
    from learning.trees.report import Leaf as Leaf
    from learning.trees.report import build_tree as build_tree
    from learning.trees.report import class_counts as class_counts
    from learning.trees.report import classify as classify
    from learning.trees.report import find_best_split as find_best_split
    from learning.trees.report import gini as gini
    from learning.trees.report import info_gain as info_gain
    from learning.trees.report import partition as partition
    from learning.trees.settings import Settings as Settings
    from learning.trees.working import explain as explain
    from learning.trees.working import gains as gains


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'learning' has no attribute {name!r}")
    return getattr(import_module(f"learning.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
