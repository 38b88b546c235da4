"""How a tree, a working and an evaluation show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from learning.tables.table import show
from learning.trees.exports import export
from learning.trees.scores import Evaluation
from learning.trees.tree import Tree
from learning.trees.working import Working

MOST_NODES = 150  # in a picture
MOST_LINES = 40  # in a table


def tree_svg(tree: Tree) -> str | None:
    """A picture, unless the tree is too large to take in: then the notebook shows its text."""
    return export(tree, "svg") if tree.node_count <= MOST_NODES else None


def working_html(working: Working) -> str:
    score = "Gain ratio" if working.settings.measure == "gain-ratio" else "Gain"
    shown = working.impurity.shown
    parts = [_paragraph(working.explanation), _paragraph(working.impurity.text())]
    if working.ranking:
        ranking = [(split.question.text, shown(working.score(split))) for split in working.ranking]
        parts.append(_table(["Question", score], ranking))
    if asked := working.asked:
        lines = working.formula(asked).lines()
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 5 : -4] = ["…"]
        parts.append(f"<pre>{escape(chr(10).join(lines))}</pre>")
        if asked.question.kind == "threshold":
            cuts = [(s.question.text, shown(s.gain)) for s in working.candidates(asked.column)]
            listed = _table(["Threshold", "Gain"], cuts)
            parts.append(f"<details><summary>Every threshold</summary>{listed}</details>")
    return f"<div>{''.join(parts)}</div>"


def evaluation_html(result: Evaluation) -> str:
    if result.regression:
        guessing = f"always guessing the mean has an RMSE of {result.baseline:.6g}"
    else:
        guessing = f"always guessing {show(result.guess)} gets {result.baseline:.2%}"
    parts = [_paragraph(f"{_score(result)}; {guessing}.")]
    if result.repeated:
        rest = result.without_repeats
        without = f" Without them: {_score(rest)}." if rest else ""
        parts.append(
            _paragraph(f"Rows with a copy in training: {len(result.repeated):,}.{without}")
        )
    if not result.regression:
        columns = result.classes if len(result.classes) <= MOST_LINES // 2 else ()
        lines = [
            [
                show(actual),
                *[str(len(result.confusion.get((actual, called), ()))) for called in columns],
                *map(_percent, (result.precision[actual], result.recall[actual])),
            ]
            for actual in result.classes
        ]
        heads = ["Actual ↓ Predicted →", *map(show, columns), "Precision", "Recall"]
        parts.append(_table(heads, lines))
    return f"<div>{''.join(parts)}</div>"


def _score(result: Evaluation) -> str:
    if result.regression:
        return f"R² {result.r2:.4f} and RMSE {result.rmse:.6g} on {len(result.rows):,} rows"
    return f"{result.accuracy:.2%} right ({result.correct:,} of {len(result.rows):,})"


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(heads: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = [line("td", cells) for cells in lines[: 5 * MOST_LINES]]
    if len(lines) > len(body):
        body.append(line("td", [f"and {len(lines) - len(body):,} more"]))
    return f"<table><thead>{line('th', heads)}</thead><tbody>{''.join(body)}</tbody></table>"
