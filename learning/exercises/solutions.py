"""The whole worked solution of a tree, or of some sweeps, as one file for a slide or a handout."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from learning.errors import InputError
from learning.exercises.tree_working import node_blocks, table_rows, tree_picture
from learning.exercises.world_working import move_rules, reward_rules, sweep_blocks, world_picture
from learning.figures.palette import FAINT_TEXT, GRID, LINE
from learning.figures.svg import Svg, shorten, text_width
from learning.grids.model import Model
from learning.grids.svg import world_figure
from learning.handouts import html, latex, markdown
from learning.handouts.blocks import Block, Formula, Handout, Heading, Rows, Text
from learning.mdp.model import Policy, Problem
from learning.mdp.numbers import number
from learning.mdp.sweeps import Sweep
from learning.notation import LECTURE, Notation
from learning.tables.table import Table
from learning.trees.exports.gaps import with_gaps_named
from learning.trees.exports.words import counted, summary
from learning.trees.tree import Tree
from learning.work import Work, finish

ENDINGS = {"markdown": ".md", "html": ".html", "latex": ".tex"}
MOST_QUESTIONS = 200
MOST_SUMS = 10_000  # sweeps × the actions of all states

_WRITERS: Mapping[str, Callable[[Handout], str]] = {
    "markdown": markdown.document,
    "html": html.document,
    "latex": latex.document,
}
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_SWEEPS = 40, 14, 6


def tree_solution(
    tree: Tree, table: Table, form: str = "markdown", notation: Notation = LECTURE
) -> str:
    """Node by node, for a tree that was learnt from this table."""
    return finish(writing_tree_solution(tree, table, form, notation))


def writing_tree_solution(tree: Tree, table: Table, form: str, notation: Notation) -> Work[str]:
    """`tree_solution`, as work that pauses between nodes."""
    write = _writer(form)
    if tree.question_count > MOST_QUESTIONS or tree.node_count > 10 * MOST_QUESTIONS:
        raise InputError(
            f"This tree has {tree.question_count:,} questions and {tree.leaf_count:,} leaves, too "
            f"many to work through: the limit is {MOST_QUESTIONS} questions and "
            f"{10 * MOST_QUESTIONS:,} nodes. Limit its depth, or prune it."
        )
    blocks: list[Block] = []
    if len(table) <= _SHOWN_ROWS and len(table.columns) < _SHOWN_COLUMNS:
        blocks += [Heading("The examples"), table_rows(table)]
    blocks += [Heading("The method"), *_method(tree, notation)]
    steps = 0
    for block in node_blocks(tree, table, notation):
        blocks.append(block)
        steps += isinstance(block, Heading) and block.level == 1
        if not isinstance(block, Formula):
            yield steps / (tree.question_count + 1)
    blocks += [Heading("The tree"), tree_picture(with_gaps_named(tree, table))]
    about = f"{counted(len(table), 'example')}. {summary(tree)}."
    return write(Handout(f"A decision tree for {tree.target}", about, blocks))


def sweeps_solution(
    problem: Problem,
    sweeps: int,
    form: str = "markdown",
    notation: Notation = LECTURE,
    policy: Policy | None = None,
) -> str:
    """State by state: value iteration, or the evaluation of a `policy`."""
    write, every = _writer(form), _sweeps(problem, sweeps, policy)
    mdp = every[0].mdp
    about = f"{_method_name(policy)}, {counted(sweeps, 'sweep')}."
    title = mdp.name or "A Markov decision process"
    return write(Handout(title, about, list(_sweep_blocks(every, notation))))


def sweeps_figure(
    problem: Problem, sweeps: int, policy: Policy | None = None, notation: Notation = LECTURE
) -> Svg:
    """A map with its values after so many sweeps. Without a map, a table of the last few."""
    every = _sweeps(problem, sweeps, policy, kept=_SHOWN_SWEEPS)
    mdp, caption = every[0].mdp, f"{_method_name(policy)}, after {counted(sweeps, 'sweep')}"
    if isinstance(mdp, Model):
        return world_figure(mdp.world, every[-1].estimate(), caption)
    return _table_figure(_values(every, notation), mdp.name or "Values", caption)


def _writer(form: str) -> Callable[[Handout], str]:
    if form not in _WRITERS:
        raise InputError(f"A worked solution comes as {', '.join(_WRITERS)}, not as “{form}”.")
    return _WRITERS[form]


def _method(tree: Tree, notation: Notation) -> Iterator[Block]:
    measure = tree.settings.measure
    score = "gain ratio" if measure == "gain-ratio" else "gain"
    yield Text(
        f"Each node asks the question with the highest {score}. The remainder is what is left "
        "after asking: the branches' impurities, each weighted by its share of the rows. The gain "
        "is the node's own impurity, less the remainder."
    )
    if measure in ("entropy", "gain-ratio"):
        yield Formula(f"{notation.entropy}(p₁, p₂, …) = −Σ p·{notation.log}(p)", "Entropy, in bits")
        yield Text("Each p is a class's share of the rows. A share of 0 adds nothing.")
    elif measure == "gini":
        yield Formula("Gini(p₁, p₂, …) = 1 − Σ p²", "Gini impurity")


def _method_name(policy: Policy | None) -> str:
    if policy is None:
        return "Value iteration"
    return f"Evaluation of {f'the {policy}' if isinstance(policy, str) else 'a given'} policy"


def _sweeps(problem: Problem, count: int, policy: Policy | None, kept: int = 0) -> list[Sweep]:
    """The start and each sweep; or only so many of the last, and then there may be any number."""
    every = [Sweep(problem, policy)]
    each = sum(map(len, every[0].mdp.moves))
    if count < 0:
        raise InputError(f"The number of sweeps must be 0 or more, not {count}.")
    if not kept and max(count, 1) * each > MOST_SUMS:
        raise InputError(
            f"That is {max(count, 1) * each:,} sums, too many to work through: the limit is "
            f"{MOST_SUMS:,}, which is {counted(MOST_SUMS // each, 'sweep')} here."
        )
    for _ in range(count):
        every = [*every, every[-1].next()][-kept:]
    return every


def _sweep_blocks(every: Sequence[Sweep], notation: Notation) -> Iterator[Block]:
    mdp = every[0].mdp
    yield Heading("The problem")
    if isinstance(mdp, Model):
        yield Text(f"{move_rules(mdp.world)} {reward_rules(mdp.world)}")
        yield Text("A cell is named (column, row). These are the values before the first sweep.")
        yield world_picture(mdp.world, every[0].estimate())
    else:
        yield Text(f"Every value starts at 0, and γ = {number(mdp.gamma)}.")
        rows = [
            [
                mdp.names[state],
                mdp.action_name(state, action),
                mdp.names[o.state],
                number(o.chance),
                number(o.reward),
            ]
            for state, moves in enumerate(mdp.moves)
            for action, outcomes in enumerate(moves)
            for o in outcomes
        ]
        if len(rows) <= 5 * _SHOWN_ROWS:
            yield Rows(["State", "Action", "Next state", "Probability", "Reward"], rows)
    if updates := [every[-1].working(state) for state in every[-1].swept]:
        rule = max((update.formula(notation) for update in updates if update), key=len)
        yield Text("Each sweep updates every state, from the values of the sweep before.")
        yield Formula(rule)
    for before, sweep in pairwise(every):
        yield Heading(f"Sweep {sweep.count}")
        yield from sweep_blocks(sweep, notation)
        if isinstance(mdp, Model):
            yield Heading(f"The values after sweep {sweep.count}", 2)
            yield world_picture(mdp.world, sweep.estimate())
        else:
            yield _values([before, sweep], notation)


def _values(sweeps: Sequence[Sweep], notation: Notation) -> Rows:
    mdp, last = sweeps[0].mdp, sweeps[-1].estimate()
    header = ["State", *(f"{notation.utility} after {sweep.count}" for sweep in sweeps), "Action"]
    rows = []
    for label in last.utilities:
        state, action = mdp.states[label], last.policy.get(label, "–")
        rows.append([mdp.names[state], *(number(s.utilities[state]) for s in sweeps), str(action)])
    return Rows(header, rows)


def _table_figure(table: Rows, title: str, caption: str) -> Svg:
    rows = [[shorten(cell, 14, 200) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(text_width(cell, 14) for cell in cells) + 24 for cells in zip(*rows, strict=True)]
    width = max(sum(widths), text_width(caption, 14)) + 40
    svg = Svg(width, 90 + 26 * len(rows), title)
    svg.text(20, 26, shorten(title, 20, width - 40), 20, font_weight="600")
    svg.text(20, 50, caption, fill=FAINT_TEXT)
    for n, row in enumerate(rows):
        x, y = 20.0, 84 + 26 * n
        svg.line([(x, y + 13), (x + sum(widths), y + 13)], stroke=GRID if n else LINE)
        for cell, room, right in zip(row, widths, table.numeric, strict=True):
            at, anchor = (x + room - 12, "end") if right else (x + 12, "start")
            svg.text(at, y, cell, 14, anchor, font_weight=None if n else "600")
            x += room
    return svg
