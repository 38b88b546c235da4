"""A tree's working, as the parts of a handout."""

from collections.abc import Iterator

from learning.handouts.blocks import Block, Formula, Heading, Picture, Rows, Text
from learning.mdp.numbers import number
from learning.notation import Notation
from learning.tables.table import Table
from learning.trees.exports import export
from learning.trees.exports.svg import tally, tree_figure
from learning.trees.exports.words import counted
from learning.trees.formulas import GainSum, rounded
from learning.trees.tree import Address, Tree
from learning.trees.working import Working, explain

PLACES = 4
_MOST_WORKED = 12  # questions at one node whose sums are written out; the ranking has them all
_MOST_BRANCHES = 20


def table_rows(table: Table) -> Rows:
    columns = *table.columns, table.target_column
    rows = [
        [str(n), *(column.show(cell) for column, cell in zip(columns, row, strict=True))]
        for n, row in enumerate(table.rows, 1)
    ]
    return Rows(["", *table.names, table.target], rows)


def impurity_blocks(working: Working, notation: Notation) -> Iterator[Block]:
    yield Formula(working.impurity.text(PLACES, notation))


def gain_blocks(sums: GainSum, notation: Notation) -> Iterator[Block]:
    """A line for each branch, then the remainder and the gain."""
    lines, branches = sums.lines(PLACES, notation), sums.branches
    for n, branch in enumerate(branches[:_MOST_BRANCHES]):
        yield Formula(branch.text(PLACES, notation), sums.split.question.condition(n))
    if len(branches) > _MOST_BRANCHES:
        yield Text(f"The other {len(branches) - _MOST_BRANCHES} branches go the same way.")
    yield from map(Formula, lines[len(branches) :])


def ranking(working: Working) -> Rows:
    ratio = working.settings.measure == "gain-ratio"
    header = ["Question", "Remainder", "Gain", *["Split information", "Gain ratio"] * ratio]
    rows = []
    for split in working.ranking:
        numbers = split.remainder, split.gain, *[split.split_information, split.ratio] * ratio
        rows.append([split.question.text, *(f"{each:z.{PLACES}f}" for each in numbers)])
    asked = [split.question for split in working.ranking]
    chosen = working.asked.question if working.asked else None
    return Rows(header, rows, asked.index(chosen) if chosen in asked else None)


def choice_blocks(working: Working, notation: Notation) -> Iterator[Block]:
    """How a node chooses its question."""
    yield from impurity_blocks(working, notation)
    worked = list(working.ranking[:_MOST_WORKED])
    if working.asked and all(split.question != working.asked.question for split in worked):
        worked.append(working.asked)
    for split in sorted(worked, key=lambda split: split.question.column):
        yield Heading(split.question.text, 2)
        yield from gain_blocks(working.formula(split), notation)
    if len(working.ranking) > 1:
        yield ranking(working)
    yield Text(explanation(working), strong=True)


def explanation(working: Working) -> str:
    """Why the node asks what it does, with its score to as many places as the sums."""
    score = working.score(working.asked) if working.asked else 0
    return working.explanation.replace(f" {rounded(score)}.", f" {number(score, PLACES)}.")


def node_blocks(tree: Tree, table: Table, notation: Notation) -> Iterator[Block]:
    """Every question of a tree, each before those below it, with the leaves that it leads to."""
    waiting: list[tuple[Address, tuple[str, ...]]] = [((), ())]
    step = 0
    while waiting:
        (address, conditions), step = waiting.pop(), step + 1
        node, working = tree.at(address), explain(tree, table, address)
        yield Heading(f"Step {step}: {', '.join(conditions) or 'the root'}")
        yield Text(_rows_here(working, listed=bool(address)))
        if not node.question:
            yield Text(working.explanation)
            continue
        yield from choice_blocks(working, notation)
        below = []
        for branch, child in enumerate(node.children):
            condition = node.question.condition(branch)
            if child.question:
                below.append(((*address, branch), (*conditions, condition)))
            else:
                yield Text(f"{condition}: {explain(tree, table, (*address, branch)).explanation}")
        waiting += below[::-1]


def tree_picture(tree: Tree) -> Picture:
    return Picture(tree_figure(tree, titled=False), f"The tree. {export(tree, 'rules')}")


def _rows_here(working: Working, listed: bool) -> str:
    rows = working.rows
    which = f" ({', '.join(str(row + 1) for row in rows)})" if listed and len(rows) <= 30 else ""
    counts = tally(working.counts)
    if working.spread:
        counts = f"their mean is {number(working.spread.mean)}"
    return f"{counted(len(rows), 'row')}{which}: {counts}."
