"""The rows on which the lab tests a tree, and a tree's scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.rules.trees.packing import Own
from game.rules.trees.source import Data
from learning.errors import InputError
from learning.tables.builtin import making
from learning.tables.names import match_names
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.trees.evaluation import evaluating
from learning.trees.prediction import preparing
from learning.trees.sampling import hold_out, labelled
from learning.trees.scores import Evaluation, r_squared
from learning.trees.tree import Tree
from learning.work import Work

# The built-in tables for which new examples can be made, and what those are called.
_FRESH = {
    "restaurant": "possible visits",
    "restaurant-sampled": "possible visits",
    "dice": "new rolls",
    "deliveries": "new deliveries",
    "sweets": "noisy deliveries",
}


@dataclass(frozen=True, eq=False)
class Holdout:
    train: Table
    test: Table
    rows: Sequence[int]  # of `test`; the tree has seen none of them, unless they are all cases
    words: str  # such as "100 new rolls"
    split: bool = False  # both come from the lab's table
    notes: tuple[str, ...] = ()  # on the reading of a test file


@dataclass(frozen=True, eq=False)
class Scores:
    tree: Tree
    training: float  # the accuracy, or R²
    test: Evaluation | None


def has_fresh_rows(data: Data) -> bool:
    return data.source.builtin in _FRESH and data.source.target is None and not data.regression


def choosing_holdout(
    data: Data, file: Own[Sheet] | None, share: int | None, seed: int
) -> Work[Holdout]:
    """Test on a file, or else on `share` percent of the rows, or else on new examples."""
    table, source = data.table, data.source
    assert table
    if not file and (share or not has_fresh_rows(data)):
        train, rows = hold_out(table, (share or 30) / 100, seed)
        words = f"{len(rows):,} held-back row{'s' * (len(rows) > 1)}"
        return Holdout(table.take(train), table, rows, words, split=True)

    from learning.tables.new_rows import matching
    from learning.tables.restaurant import every_visit

    notes: list[str] = []
    if file:
        test, words = (
            (yield from matching(file.content, table, notes.append)),
            f"rows of {file.name}",
        )
    else:
        words = _FRESH[source.builtin]
        if source.builtin.startswith("restaurant"):
            test = yield from every_visit()
        else:  # as `--test` does: the next seed
            name = "deliveries" if source.builtin == "sweets" else source.builtin
            test = yield from making(name, source.size, source.seed + 1)
        if source.adjusted:
            test = yield from matching(Sheet.from_table(test), table)
    if not (known := labelled(test)):
        raise InputError(f"None of the {words} has a value for “{table.target}”.")
    return Holdout(table, test, known, f"{len(known):,} {words}", notes=tuple(notes))


def may_have_learnt(saved: Tree, holdout: Holdout) -> bool:
    """A saved tree does not list its rows. They may be any of the lab's table, or the whole of
    another that has just as many."""
    return holdout.split or saved.root.size == len(holdout.rows)


def holdout_for(tree: Tree, holdout: Holdout) -> Work[Holdout]:
    """The test rows, read by the columns of a tree that was learnt elsewhere."""
    table = holdout.test
    if match_names([tree.target], [table.target]) != [0]:
        raise InputError(
            f"The saved tree predicts “{tree.target}”, but the lab predicts “{table.target}”. "
            "To compare them, choose the same column under Data, Columns."
        )
    if tree.regression != table.regression:
        its, ours = ("a number", "classes") if tree.regression else ("classes", "a number")
        raise InputError(
            f"The saved tree takes “{tree.target}” for {its}, but the lab takes it for {ours}. "
            "To compare them, switch that under Method."
        )
    test = yield from preparing(Sheet.from_table(table, "This table"), tree)
    return replace(holdout, test=test)


def scoring(tree: Tree, holdout: Holdout | None) -> Work[Scores]:
    loss, root = sum(leaf.loss for leaf in tree.leaves()), tree.root
    training = r_squared(loss, root.squares) if tree.regression else 1 - loss / (root.size or 1)
    test = (
        (yield from evaluating(tree, holdout.test, holdout.rows, holdout.train))
        if holdout
        else None
    )
    return Scores(tree, training, test)
