"""What each of the lab's tabs is, and the few pieces that they all lay out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.events import Key
from game.rules.trees.scoring import Scores
from game.scenes.trees.lab import Lab
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, L, M
from game.ui.toolbar import gap
from game.views.figures import figures
from learning.tables.table import Table
from learning.trees.settings import Pruner
from learning.trees.tree import Tree

PRUNERS: dict[Pruner, str] = {
    "none": "None",
    "chi2": "χ² test",
    "reduced-error": "Reduced error",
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


def scoreboard(ui: Screen, stack: Stack, columns: Sequence[tuple[str, Scores | None]]) -> None:
    """Trees' sizes and accuracies, side by side."""
    names = ("Questions", "Leaves", "Right in training", "Right in the test")
    rows = zip(names, *(_figures(scores) for _, scores in columns), strict=True)
    figures(ui, stack, ["", *(title for title, _ in columns)], list(rows))


def percent(share: float) -> str:
    """Never 100% unless it is all."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def _figures(scores: Scores | None) -> tuple[str, ...]:
    if scores is None:
        return ("…",) * 4
    test = percent(scores.test.accuracy) if scores.test else "–"
    tree = scores.tree
    return f"{tree.question_count:,}", f"{tree.leaf_count:,}", percent(scores.training), test
