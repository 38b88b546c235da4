"""A tree in the robot's words."""

from collections.abc import Iterator, Mapping, Sequence

from game.rules.campaign.sweets import BOX, SHAPES, Sweet
from learning.tables.table import show
from learning.trees.questions import Question
from learning.trees.tree import Node

Path = tuple[tuple[Question, bool], ...]  # questions, each with its answer

_MOST_SAID = 3  # alternatives; the chutes show the rest


def asking(question: Question) -> str:
    """As on a chute's sign: "red?" or "≥ 60 g?"."""
    if question.kind == "threshold":
        return f"≥ {show(question.value)} g?"
    return "no sticker?" if question.value == "plain" else f"{question.value}?"


def paths(node: Node, above: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Each leaf, with the answers that lead to it."""
    if node.question is None:
        yield above, node
        return
    for answer, child in zip((True, False), node.children, strict=True):
        yield from paths(child, (*above, (node.question, answer)))


def wanted(root: Node, sweets: Sequence[Sweet]) -> str:
    """The sweets that a tree puts in the box: "anything red" or "hearts of 40 g or more".

    The `sweets` say which colours and shapes there are: among two, "not red" is the other one.
    """
    ends = [*paths(root)]
    rejected = [path for path, leaf in ends if leaf.prediction != BOX]
    boxed = (_shortened(path, rejected) for path, leaf in ends if leaf.prediction == BOX)
    kinds = [*dict.fromkeys(_kind(path, sweets) for path in boxed)]
    if len(kinds) > _MOST_SAID:
        kinds[_MOST_SAID - 1 :] = [f"{len(kinds) - _MOST_SAID + 1} other very special cases"]
    return ", plus ".join(kinds) or "nothing at all"


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _shortened(path: Path, rejected: Sequence[Path]) -> Path:
    """Without the answers that it can spare, and still part from every path to the jar."""
    for step in path:
        rest = tuple(other for other in path if other != step)
        if all(any((q, not answer) in jar for q, answer in rest) for jar in rejected):
            path = rest
    return path


def _kind(path: Path, sweets: Sequence[Sweet]) -> str:
    has: dict[str, str] = {}
    lacks: list[Question] = []
    weights: dict[bool, str] = {}  # a later threshold on the same side is the tighter one
    for question, answer in path:
        value = show(question.value)
        if question.kind == "threshold":
            weights[answer] = value
        elif answer:
            has[question.name] = value
        else:
            lacks.append(question)
            left = {getattr(sweet, question.name) for sweet in sweets} - {q.value for q in lacks}
            if len(left) == 1:
                has[question.name] = left.pop()
    barred = [f"{'a ' * (q.value in SHAPES)}{q.value}" for q in lacks if q.name not in has]
    if len(weights) == 2:
        weight = f"between {weights[True]} and {weights[False]} g"
    else:
        weight = "".join(
            f"of {g} g or more" if more else f"under {g} g" for more, g in weights.items()
        )
    return kind_of_sweet(has, weight, barred) if path else "absolutely everything"


def kind_of_sweet(has: Mapping[str, str], weight: str = "", barred: Sequence[str] = ()) -> str:
    """From what each sensor must read: "big red hearts", or "anything with a sticker"."""
    looks = (" " if "shape" in has else " and ").join(
        has[name] for name in ("size", "colour") if name in has
    )
    words = [looks, f"{has['shape']}s", weight] if "shape" in has else ["anything", looks, weight]
    if "sticker" in has:
        words.append("with a sticker" if has["sticker"] == "sticker" else "with no sticker")
    if barred:
        words += ["that aren't" if "shape" in has else "that isn't", listed(barred, "or")]
    return " ".join(filter(None, words))
