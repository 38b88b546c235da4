"""What each of the lab's tabs is, and the few pieces that they all lay out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from game.events import Key
from game.rules.trees.exam import Marks
from game.scenes.trees.bench import Bench
from game.ui.buttons import button, button_width
from game.ui.control import Action, Control
from game.ui.fields import slider
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CREAM, MUTED, SMALL, STRONG, TOUCH, L, M, S
from learning.trees.settings import Pruner
from learning.trees.tree import Tree

T = TypeVar("T", bound=float)

PRUNERS: dict[Pruner, str] = {
    "none": "None",
    "chi2": "χ² test",
    "reduced-error": "Reduced error",
    "cost-complexity": "Cost-complexity",
    "auto": "Auto",
}


class Tab(ABC):
    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @property
    def needs_table(self) -> bool:
        return True

    @property
    def own_tree(self) -> Tree | None:
        """The tree that Keep downloads from this tab, if not the lab's usual one."""
        return None

    @abstractmethod
    def update(self, seconds: float) -> bool:
        """Ask the bench for what the tab shows. True if anything moved."""

    @abstractmethod
    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        """Draw the tab in a box, and its buttons in a bar."""

    @abstractmethod
    def advance(self) -> None:
        """What space does."""

    def key(self, key: Key) -> None:
        return


class Tool(NamedTuple):
    label: str
    icon: str
    press: Action
    enabled: bool = True
    key: str = ""
    id: str = ""


def gap(ui: Screen) -> float:
    return S if ui.narrow or ui.box.h < 480 else M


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
    with scrolling(ui, box.inset(M if box.w < 380 else L, M), name) as stack:
        yield stack


def toolbar(ui: Screen, bar: Box, main: Tool, tools: Sequence[Tool], spare: float = 0) -> Box:
    """The main action, then tools, with their names if that leaves `spare`. Gives the rest."""
    between = 6 if ui.narrow else S
    widths = [button_width(ui, tool.label, tool.icon) for tool in tools]
    lead = max(208, button_width(ui, main.label, key="Space"))
    if lead + sum(widths) + between * len(tools) + spare > bar.w:
        widths = [TOUCH] * len(tools)
    left = bar.w - sum(widths) - between * len(tools)
    place, bar = bar.cut_left(left if ui.narrow else min(lead, left), between)
    button(ui, place, main.label, main.press, "primary", key="Space", enabled=main.enabled, id="Go")
    for (name, icon, press, enabled, key, id), width in zip(tools, widths, strict=True):
        place, bar = bar.cut_left(width, between)
        button(
            ui, place, name, press, icon=icon, enabled=enabled, key=key * (width == TOUCH), id=id
        )
    return bar.inset(S, 0)


def tool_row(ui: Screen, stack: Stack, tools: Sequence[Tool]) -> None:
    """Buttons on as many lines as they need."""
    boxes = stack.flow([button_width(ui, tool.label, tool.icon) for tool in tools], TOUCH)
    for tool, box in zip(tools, boxes, strict=True):
        button(ui, box, tool.label, tool.press, icon=tool.icon, enabled=tool.enabled, id=tool.id)


def notched(
    ui: Screen,
    box: Box,
    name: str,
    values: Sequence[T],
    now: float,
    change: Callable[[T], object],
    shown: str,
) -> None:
    """A slider that stops at each of some values."""
    place = min(range(len(values)), key=lambda n: abs(values[n] - now))
    span = (0, len(values) - 1, 1)
    slider(ui, box, name, place, span, lambda to: change(values[int(to)]), shown)


def caption(ui: Screen, stack: Stack, text: str) -> None:
    label(ui, stack.take(24).cut_bottom(20)[0], text, CAPTION, MUTED, is_heading=True)


def near_view(ui: Screen, box: Box) -> bool:
    """Whether a row of a long list is in view, or so near that the focus may move to it."""
    return box.bottom > ui.visible.y - 600 and box.y < ui.visible.bottom + 600


def scoreboard(ui: Screen, stack: Stack, columns: Sequence[tuple[str, Marks | None]]) -> None:
    """Trees' sizes and accuracies, side by side."""
    names = ("", "Questions", "Leaves", "Right in training", "Right in the test")
    cells = [(title, *_figures(marks)) for title, marks in columns]
    for number, row in enumerate(stack.take(26 * len(names)).rows(len(names))):
        ui.rect(row, CREAM if number % 2 else None, 6)
        first, *others = row.inset(S, 0).columns([1.5, *[1] * len(cells)])
        ui.text(names[number], first.x, first.cy, SMALL, MUTED)
        for column, box in zip(cells, others, strict=True):
            style = STRONG if number else CAPTION
            ui.text(column[number], box.right, box.cy, style, align="right", most=box.w)
        if number:
            said = ", ".join(f"{column[0]} {column[number]}" for column in cells)
            ui.add(Control("text", f"{names[number]}: {said}", row))


def percent(share: float) -> str:
    """Never 100% unless it is all."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def _figures(marks: Marks | None) -> tuple[str, ...]:
    if marks is None:
        return ("…",) * 4
    test = percent(marks.test.accuracy) if marks.test else "–"
    tree = marks.tree
    return f"{tree.question_count:,}", f"{tree.leaf_count:,}", percent(marks.training), test
