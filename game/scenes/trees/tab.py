"""What each of the lab's tabs is, and the few pieces that they all lay out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.events import Key
from game.rules.trees.scoring import Scores
from game.scenes.trees.lab import Lab
from game.ui.choosers import notched
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH, L, M
from game.ui.toolbar import gap
from game.views.figures import figures
from learning.tables.table import Table
from learning.trees.settings import NUMBER_PRUNERS, Pruner
from learning.trees.tree import Tree

_LEAF_LIMITS = (*range(1, 13), 16, 20, 25, 32, 50, 100, 10**6)  # the last stands for none
_PRUNERS: dict[Pruner, str] = {
    "none": "None",
    "chi2": "χ² test",
    "reduced-error": "Reduced error",
    "pessimistic": "Pessimistic",
    "cost-complexity": "Cost-complexity",
    "auto": "Auto",
}


class Tab(ABC):
    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    @property
    def needs_table(self) -> bool:
        return True

    @property
    def own_tree(self) -> Tree | None:
        """The tree that Keep downloads from this tab, if not the lab's usual one."""
        return None

    @property
    def own_table(self) -> Table | None:
        """The rows from which `own_tree` was learnt, if they are known."""
        return None

    @abstractmethod
    def update(self, seconds: float) -> bool:
        """Ask the lab for what the tab shows. True if anything moved."""

    @abstractmethod
    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        """Draw the tab in a box, and its buttons in a bar."""

    @abstractmethod
    def advance(self) -> None:
        """What space does."""

    def build_picture(self, ui: Screen, box: Box, bar: Box) -> None:
        """The same without the tab's panel, whose place another has taken."""
        self.build(ui, box, bar)

    def key(self, key: Key) -> None:
        return


def panels(ui: Screen, box: Box, share: float = 0.52) -> tuple[Box, Box]:
    """The main picture, and the panel beside or under it."""
    if ui.portrait:
        return box.cut_top(box.h * share, gap(ui))
    side, main = box.cut_right(min(max(300, box.w * 0.3), box.w / 2), gap(ui))
    return main, side


@contextmanager
def panel(ui: Screen, box: Box, name: str) -> Iterator[Stack]:
    """A card whose content scrolls."""
    ui.card(box)
    with scrolling(ui, box.inset(M if box.w < 380 else L, M), name, padded=True) as stack:
        yield stack


def caption(ui: Screen, stack: Stack, text: str) -> None:
    label(ui, stack.take(24).cut_bottom(20)[0], text, CAPTION, MUTED, is_heading=True)


def near_view(ui: Screen, box: Box) -> bool:
    """Whether a row of a long list is in view, or so near that the focus may move to it."""
    return box.bottom > ui.visible.y - 600 and box.y < ui.visible.bottom + 600


def scoreboard(
    ui: Screen, stack: Stack, lab: Lab, columns: Sequence[tuple[str, Scores | None]]
) -> None:
    """Trees' sizes and scores, side by side."""
    score = "R²" if lab.data.regression else "Right"
    names = ("Questions", "Leaves", f"{score} in training", f"{score} in the test")
    rows = zip(names, *(_figures(scores) for _, scores in columns), strict=True)
    figures(ui, stack, ["", *(title for title, _ in columns)], list(rows))


def pruners(lab: Lab) -> dict[Pruner, str]:
    """Those that suit the lab's target, with their titles."""
    return {
        p: title for p, title in _PRUNERS.items() if p in NUMBER_PRUNERS or not lab.data.regression
    }


def leaf_limit(ui: Screen, box: Box, lab: Lab) -> None:
    most, none = lab.setup.settings.max_leaves, _LEAF_LIMITS[-1]

    def limit(leaves: int) -> None:
        lab.learn_by(max_leaves=None if leaves == none else leaves)

    notched(ui, box, "Most leaves", _LEAF_LIMITS, most or none, limit, str(most or "no limit"))


def rows_height(ui: Screen, stack: Stack, rows: Sequence[int]) -> float:
    """As high as the rows are, or as leaves a dialog nothing of its own to scroll."""
    room = ui.box.h - stack.used - (104 if ui.narrow or ui.box.h < 480 else 148)
    return max(2 * TOUCH, min(room, (len(rows) + 1) * (TOUCH if ui.narrow else 36)))


def percent(share: float) -> str:
    """Never 100% unless it is all."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def score_text(score: float, regression: bool) -> str:
    """R², which is never shown as 1 unless it is; or a share of the rows."""
    if not regression:
        return percent(score)
    return "1" if score == 1 else f"{min(round(score, 3), 0.999) + 0:.3f}".replace("-", "−")


def _figures(scores: Scores | None) -> tuple[str, ...]:
    if scores is None:
        return ("…",) * 4
    tree = scores.tree
    test = score_text(scores.test.score, tree.regression) if scores.test else "–"
    training = score_text(scores.training, tree.regression)
    return f"{tree.question_count:,}", f"{tree.leaf_count:,}", training, test
