"""A tree in Graphviz's DOT language."""

from collections.abc import Iterator

from learning.figures.palette import CARD, GROUND, LINE, TEXT, class_style, tint
from learning.trees.exports.order import depth_first
from learning.trees.exports.words import counted, one_line, support
from learning.trees.tree import Node, Tree

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def lines(tree: Tree) -> Iterator[str]:
    look = f'fontname="Helvetica", fontcolor="{TEXT}", color="{LINE}"'
    yield "digraph tree {"
    yield f'  graph [bgcolor="{GROUND}", ordering=out, pad=0.3];'
    yield f'  node [shape=box, style="rounded,filled", fillcolor="{CARD}", {look}];'
    yield f"  edge [arrowhead=none, fontsize=12, {look}];"
    colours = {label: class_style(n).colour for n, label in enumerate(tree.classes)}
    named = 1

    def below(entry: tuple[int, Node]) -> Iterator[tuple[int, Node]]:
        return enumerate(entry[1].children, named - len(entry[1].children))

    for number, node in depth_first((0, tree.root), below):
        if node.question is None:
            colour = colours.get(node.prediction, class_style(0).colour)
            label = _label(tree.show(node.prediction), support(node))
            yield f'  {number} [label={label}, color="{colour}", fillcolor="{tint(colour)}"];'
            continue
        yield f"  {number} [label={_label(str(node.question), counted(node.size, 'row'))}];"
        for branch in range(len(node.children)):
            answer = node.question.label(branch)
            yield f"  {number} -> {named + branch} [label={_label(' ' + answer)}];"
        named += len(node.children)
    yield "}"


def _label(*texts: str) -> str:
    return '"' + "\\n".join(one_line(text[:1000]).translate(_ESCAPES) for text in texts) + '"'
