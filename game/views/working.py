"""A node's sums, typeset as in homework: an impurity and a gain."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ui.buttons import button
from game.ui.formula import Over, Piece, Strong, Sub, Sup, formula
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import BODY, CAPTION, COCOA, LEAD, MUTED, SMALL, TOUCH, XS, S
from game.views.classes import answer_text
from game.views.wording import shortened
from learning.tables.table import show
from learning.trees.exports.words import counted
from learning.trees.formulas import GainSum, ImpuritySum, SpreadSum, rounded
from learning.trees.questions import Question

MOST_TERMS = 30
_MOST_BRANCHES = 12
_MOST_EXPANDED = 3  # classes, in the line of one branch


def impurity_call(working: ImpuritySum, most: int = MOST_TERMS) -> list[Piece]:
    """Such as I(2/6, 4/6)."""
    total = working.total
    shares: list[list[Piece]] = [[Over(n, total)] for n in working.counts[: most + 1]]
    return [f"{working.symbol}(", *joined(shares, ", ", most), ")"]


def impurity_pieces(working: ImpuritySum) -> list[Piece]:
    """The call, its terms with the counts filled in, and its value."""
    value = Strong(working.shown(working.value))
    if isinstance(working, SpreadSum):
        return [*_spread_pieces(working), " = ", value]
    shares = [Over(count, working.total) for count in working.counts[: MOST_TERMS + 1]]
    terms: list[list[Piece]]
    if working.criterion == "gini":
        lead, terms = " = 1 − ", [["(", share, ")", Sup("2")] for share in shares]
    else:
        lead, terms = " = −", [[share, working.notation.log, share] for share in shares]
    return [*impurity_call(working, 6), lead, *joined(terms, " − ", MOST_TERMS), " = ", value]


def _spread_pieces(working: SpreadSum) -> list[Piece]:
    size, mean = working.total, working.spread.mean
    distance = f"Σ(y {'+' if mean < 0 else '−'} {working.shown(abs(mean), 4)})²"
    pieces: list[Piece] = [working.symbol]
    for top in (distance, working.shown(working.spread.squares, 4)):
        is_variance = working.criterion == "squared-error"
        pieces += [" = ", Over(top, size)] if is_variance else [" = √(", Over(top, size), ")"]
    return pieces


def definition(working: ImpuritySum) -> list[Piece]:
    """The impurity in letters."""
    symbol = working.symbol
    if isinstance(working, SpreadSum):
        share = Over("Σ(y − mean)²", "rows")
        is_variance = working.criterion == "squared-error"
        return [symbol, " = ", share] if is_variance else [symbol, " = √(", share, ")"]
    call: list[Piece] = [f"{symbol}(p", Sub("1"), ", …, p", Sub("n"), ")"]
    if symbol == "Gini":
        return [*call, " = 1 − Σ p", Sub("i"), Sup("2")]
    return [*call, " = −Σ p", Sub("i"), f" {working.notation.log} p", Sub("i")]


def tally(working: ImpuritySum, most: int = 4) -> str:
    """Such as "2 Yes, 4 No"."""
    if isinstance(working, SpreadSum):
        return f"{counted(working.total, 'row')}, mean {answer_text(working.spread.mean)}"
    if len(working.counts) > most:
        return f"{working.total:,} rows of {len(working.counts):,} classes"
    pairs = zip(working.counts, working.classes, strict=True)
    return ", ".join(
        f"{count:,} {shortened(show(name), 36 // len(working.counts))}" for count, name in pairs
    )


def gain_working(
    ui: Screen, stack: Stack, working: GainSum, look: Callable[[ImpuritySum], object] | None = None
) -> None:
    """A gain from start to end. With `look`, each impurity has a button that opens it."""
    split, before, style = working.split, working.before, BODY if stack.box.w < 480 else LEAD
    _impurity(ui, stack, "Before asking", before, look)
    branches = list(map(working.branch, split.summaries[:200]))
    for number, branch in enumerate(branches[:_MOST_BRANCHES]):
        _impurity(ui, stack, split.question.condition(number), branch, look)
    if (more := len(split.sizes) - _MOST_BRANCHES) > 0:
        paragraph(ui, stack, f"… and {more:,} more branches, worked the same way.", SMALL, MUTED)
    filled = [branch for branch in branches if branch.total]
    terms: list[list[Piece]] = [
        [Over(branch.total, before.total), f"·{before.shown(branch.value)}"] for branch in filled
    ]
    after, gain = before.shown(split.remainder), before.shown(split.gain)
    weighted = joined(terms, " + ", _MOST_BRANCHES)
    formula(ui, stack, ["Remainder", " = ", *weighted, " = ", Strong(after, COCOA)], style)
    name = shortened(subject(split.question), 28)
    difference = f" = {before.shown(before.value)} − {after}"
    formula(ui, stack, [f"Gain({name})", difference, " = ", Strong(gain)], style)
    if before.criterion == "gain-ratio":
        sizes = ImpuritySum("entropy", (), tuple(filter(None, split.sizes)), before.notation)
        bits, call = rounded(split.split_information), impurity_call(sizes, _MOST_BRANCHES)
        formula(ui, stack, ["Split information", " = ", *call, f" = {bits}"], style)
        ratio = Strong(rounded(split.ratio))
        formula(ui, stack, ["Gain ratio", " = ", Over(gain, bits), " = ", ratio], style)


def subject(question: Question) -> str:
    """A question without its question mark."""
    return question.text.removesuffix("?")


def _impurity(
    ui: Screen,
    stack: Stack,
    title: str,
    working: ImpuritySum,
    look: Callable[[ImpuritySum], object] | None,
) -> None:
    """One set of rows: its counts, and beside or under them its impurity."""
    area, wide = stack.rest, stack.box.w >= 600
    side, area = area.cut_right(TOUCH if look else 0, XS)
    head, sums = area.cut_left(170, S) if wide else (area, area.moved(0, 22))
    counts = tally(working) if working.total else "no rows"
    if wide:
        label(ui, Box(head.x, head.y + 2, head.w, 20), title, CAPTION)
        label(ui, Box(head.x, head.y + 22, head.w, 20), counts, SMALL, MUTED)
    else:
        label(ui, head._replace(h=22), f"{title}: {counts}", CAPTION)
    inside = Stack(sums)
    if not working.total:
        label(ui, inside.take(TOUCH if wide else 22), "Its weight is 0.", SMALL, MUTED)
    elif len(working.counts) <= _MOST_EXPANDED:
        formula(ui, inside, impurity_pieces(working), LEAD if wide else BODY)
    else:
        value = Strong(rounded(working.value))
        formula(ui, inside, [*impurity_call(working, 6), " = ", value], LEAD if wide else BODY)
    stack.take(max(TOUCH, sums.y - area.y + inside.used))
    if look and working.total:
        name = f"Open {working.symbol}: {title}"
        button(ui, Box(side.x, side.y, TOUCH, TOUCH), name, partial(look, working), icon="chart")


def joined(terms: Sequence[Sequence[Piece]], between: str, most: int) -> list[Piece]:
    pieces: list[Piece] = []
    for term in [*terms[:most], ["…"]] if len(terms) > most else terms:
        pieces += [between, *term] if pieces else term
    return pieces
