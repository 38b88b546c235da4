"""The few phrases that several exports share."""

from learning.tables.notes import counted as counted
from learning.trees.settings import NUMBER_CRITERIA, Settings
from learning.trees.tree import Node, Tree

_PRUNED = {
    "chi2": "pruned by χ²",
    "reduced-error": "pruned by reduced error",
    "cost-complexity": "pruned by cost-complexity",
    "pessimistic": "pruned by pessimistic error",
    "auto": "pruned by cross-validation",
}
_CRITERIA = {
    "gini": "Gini",
    "entropy": "entropy",
    "gain-ratio": "gain ratio",
    "squared-error": "squared error",
    "standard-deviation": "standard deviation",
    "custom": "a criterion of your own",
}


def one_line(text: str) -> str:
    """Text with line breaks and control codes spelt out, so that it cannot disturb a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else repr(c)[1:-1] for c in text)


def support(node: Node) -> str:
    """The training rows behind a prediction: "4 rows", "7 of 9 rows" or "no rows"."""
    if not node.size:
        return "no rows"
    right = f"{node.size - node.errors:,} of " if node.errors else ""
    return right + counted(node.size, "row")


def method(settings: Settings) -> str:
    """Such as "ID3 by entropy, pruned by χ²"."""
    undecided = settings.prune == "auto" and settings.criterion is None
    criterion = "" if undecided else f" by {_CRITERIA[settings.measure]}"
    pruned = f", {_PRUNED[settings.prune]}" if settings.prune in _PRUNED else ""
    task = " regression" if settings.measure in NUMBER_CRITERIA else ""
    return settings.algorithm.upper() + task + criterion + pruned


def summary(tree: Tree) -> str:
    """Such as "ID3 by entropy: 4 questions, 8 leaves, depth 4"."""
    questions = counted(tree.question_count, "question")
    leaves = counted(tree.leaf_count, "leaf", "leaves")
    return f"{method(tree.settings)}: {questions}, {leaves}, depth {tree.depth}"
