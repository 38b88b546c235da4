"""A tree in Graphviz's DOT language."""

from collections.abc import Iterator

from learning.figures.palette import CARD, GROUND, LINE, TEXT, class_style, tint
from learning.tables.table import show
from learning.trees.exports.words import counted, one_line, support
from learning.trees.tree import Tree

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def lines(tree: Tree) -> Iterator[str]:
    look = f'fontname="Helvetica", fontcolor="{TEXT}", color="{LINE}"'
    yield "digraph tree {"
    yield f'  graph [bgcolor="{GROUND}", ordering=out, pad=0.3];'
    yield f'  node [shape=box, style="rounded,filled", fillcolor="{CARD}", {look}];'
    yield f"  edge [arrowhead=none, fontsize=12, {look}];"
    colours = {label: class_style(n).colour for n, label in enumerate(tree.classes)}
    stack, named = [(tree.root, 0)], 1
    while stack:
        node, number = stack.pop()
        if node.question is None:
            colour = colours[node.prediction]
            label = _label(show(node.prediction), support(node))
            yield f'  {number} [label={label}, color="{colour}", fillcolor="{tint(colour)}"];'
            continue
        yield f"  {number} [label={_label(str(node.question), counted(node.size, 'row'))}];"
        for branch, answer in enumerate(node.question.labels):
            yield f"  {number} -> {named + branch} [label={_label(' ' + answer)}];"
        stack += reversed([(child, n) for n, child in enumerate(node.children, named)])
        named += len(node.children)
    yield "}"


def _label(*texts: str) -> str:
    return '"' + "\\n".join(one_line(text[:1000]).translate(_ESCAPES) for text in texts) + '"'
