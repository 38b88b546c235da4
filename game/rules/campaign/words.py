"""A tree in the robot's words."""

from collections.abc import Iterator, Sequence

from game.rules.campaign.sweets import BOX, SHAPES
from learning.tables.table import show
from learning.trees.questions import Question
from learning.trees.tree import Node

Path = tuple[tuple[Question, bool], ...]  # questions, each with its answer

_OPPOSITES = {"big": "small", "small": "big", "sticker": "plain", "plain": "sticker"}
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


def wanted(root: Node) -> str:
    """The sweets that a tree puts in the box: "anything red" or "hearts of 40 g or more"."""
    kinds = [_kind(path) for path, leaf in paths(root) if leaf.prediction == BOX]
    if len(kinds) > _MOST_SAID:
        kinds[_MOST_SAID - 1 :] = [f"{len(kinds) - _MOST_SAID + 1} other very special cases"]
    return ", plus ".join(kinds) or "nothing at all"


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _kind(path: Path) -> str:
    has: dict[str, str] = {}
    lacks: list[Question] = []
    weights: dict[bool, str] = {}  # a later threshold on the same side is the tighter one
    for question, answer in path:
        value = show(question.value)
        if question.kind == "threshold":
            weights[answer] = value
        elif answer or value in _OPPOSITES:
            has[question.name] = value if answer else _OPPOSITES[value]
        else:
            lacks.append(question)
    looks = " ".join(has[name] for name in ("size", "colour") if name in has)
    words = [looks, f"{has['shape']}s"] if "shape" in has else ["anything", looks]
    if len(weights) == 2:
        words.append(f"between {weights[True]} and {weights[False]} g")
    elif weights:
        words.append(f"of {weights[True]} g or more" if True in weights else "")
        words.append(f"under {weights[False]} g" if False in weights else "")
    if "sticker" in has:
        words.append("with a sticker" if has["sticker"] == "sticker" else "with no sticker")
    if barred := [f"{'a ' * (q.value in SHAPES)}{q.value}" for q in lacks if q.name not in has]:
        words += ["that aren't" if "shape" in has else "that isn't", listed(barred, "or")]
    return " ".join(filter(None, words)) if path else "absolutely everything"
