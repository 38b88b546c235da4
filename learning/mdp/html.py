"""An estimate as an HTML table, for a notebook."""

from html import escape
from itertools import islice

from learning.mdp.estimate import Estimate
from learning.mdp.numbers import number

MOST_ROWS = 60


def estimate_html(estimate: Estimate) -> str:
    rows = [("State", "Utility", "Action" if estimate.policy else "")]
    for state, utility in islice(estimate.utilities.items(), MOST_ROWS):
        rows.append((str(state), number(utility), str(estimate.policy.get(state, ""))))
    if (more := len(estimate.utilities) - MOST_ROWS) > 0:
        rows.append((f"… and {more:,} more", "", ""))
    lines = [_row(row, "td" if count else "th") for count, row in enumerate(rows)]
    return "\n".join(["<table>", *lines, "</table>"])


def _row(cells: tuple[str, ...], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
