"""A tree and its samples, as the cards and trays that the player sees."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from game.views.inspector import feature_text
from game.views.levels.specimen import specimen_of
from game.views.levels.tray_layout import Part, Tone
from learning.tables.table import Table, show
from learning.trees.chi_square import chi_square_at
from learning.trees.tree import Address, Node, Tree

Naming: TypeAlias = Callable[[Address, Node], tuple[Tone, str, int | None]]


def by_class(tree: Tree) -> Naming:
    """A tray is named for the shelf that it goes to."""

    def name(address: Address, node: Node) -> tuple[Tone, str, int | None]:
        shelf, mark = show(node.prediction), tree.classes.index(node.prediction)
        if not node.counts:
            return "out", "empty", None
        if not node.errors:
            return "tidy", shelf, mark
        if address and 2 * node.errors < node.size:
            return "mixed", f"mostly {shelf}", None
        return "mixed", "mixed", None

    return name


def parts_of(
    tree: Tree, table: Table, rows: Sequence[int], naming: Naming, chances: bool = False
) -> Part:
    """With `chances`, each card says how likely it is that luck alone would split so well."""

    def part(address: Address, node: Node, here: list[int], answer: str) -> Part:
        question = node.question
        if question is None:
            tone, title, mark = naming(address, node)
            samples = [(n, specimen_of(table, table.rows[n])) for n in here]
            return Part(address, tone, title, answer=answer, mark=mark, samples=samples)
        children = []
        for branch, (child, label) in enumerate(zip(node.children, question.labels, strict=True)):
            below = [n for n in here if question.branch(table.rows[n]) == branch]
            children.append(part((*address, branch), child, below, label))
        card = Part(address, "card", question.text, answer=answer, children=children)
        if question.kind != "multiway":
            sign = "≥ " * (question.kind == "threshold")
            title = f"{sign}{feature_text(question.name, question.value)}?"
            card = replace(card, lead=question.name, title=title)
        return replace(card, note=f"{chi_square_at(node).p_value:.0%}") if chances else card

    # By weight; or if each is its own kind, with like beside like, which makes counting easy.
    keys = [n for n, column in enumerate(table.columns) if column.numeric][:1]
    if not keys and len(table.classes) == len(table):
        keys = list(range(len(table.columns)))
    in_order = sorted(rows, key=lambda n: [table.cells[column][n] for column in keys])
    return part((), tree.root, in_order, "")
