"""A tree's shift on screen: the robot on its floor, the shelves filling, and why it erred."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.rules.levels.shift import Shift
from game.rules.levels.sorting import Sorting
from game.scenes.levels.stage import Stage
from game.shell import Shell
from game.ui.buttons import button
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    BLUSH,
    BODY,
    COCOA,
    CREAM,
    MINT,
    MUTED,
    RADIUS,
    RASPBERRY,
    SMALL,
    STRONG,
    TITLE,
    TOUCH,
    XS,
    L,
    M,
    S,
)
from game.views.board import BoardView
from game.views.classes import marker
from game.views.levels.shelves import Item, Shelf, shelves
from game.views.levels.specimen import Specimen, specimen, specimen_of
from learning.tables.table import Row, Table, show
from learning.trees.tree import Address, Node, Tree

_MOST_SHELVES = 4
_FOLLOWED = 3  # deliveries, whose questions appear one by one


class Why:
    """The dialog that follows one delivery down the tree."""

    def __init__(self, samples: Table, mend: Callable[[Address], object] | None) -> None:
        self._samples, self.mend = samples, mend
        self._case: tuple[Tree, Row] | None = None

    def open(self, tree: Tree, row: Row) -> None:
        self._case = tree, row

    def close(self) -> None:
        self._case = None

    def build(self, ui: Screen) -> None:
        if self._case:
            dialog(ui, "Why it went wrong", self.close, partial(self._story, ui, *self._case), 440)

    def _story(self, ui: Screen, tree: Tree, row: Row, stack: Stack) -> None:
        thing, address, path = specimen_of(self._samples, row), tree.address_of(row), tree.path(row)
        picture, words = stack.take(76).cut_left(72, M)
        specimen(ui, picture._replace(h=72), thing)
        about = Stack(words, gap=0)
        label(ui, about.take(26), f"It belongs to: {show(row[-1])}", STRONG, MINT)
        paragraph(ui, about, specimen_of(self._samples, row, marked=False).about, BODY, MUTED)
        stack.y = max(stack.y, about.y + S)
        _answers(ui, stack, path, row)
        end, shelf = path[-1], show(path[-1].prediction)
        if end.question:
            reason = f"No sample had that answer, so I went by the majority: {shelf}."
        elif not end.counts:
            reason = f"No sample came this way, so I went by the card above: {shelf}."
        elif end.errors:
            reason = f"That tray is mixed, and its vote goes to {shelf}."
        else:
            reason = f"Every sample in that tray is {shelf}, but this one is not like them."
        paragraph(ui, stack, reason, STRONG, AMBER)
        if self.mend:
            press = partial(self._go, address)
            button(ui, stack.take(TOUCH), "Show me in the tree", press, "primary", icon="tree")

    def _go(self, address: Address) -> None:
        self.close()
        if self.mend:
            self.mend(address)


class Shelving:
    def __init__(self, shell: Shell, shift: Shift, samples: Table, why: Why) -> None:
        self._shell, self.shift, self._samples, self._why = shell, shift, samples, why
        rows = shift.deliveries.rows
        self._things = [specimen_of(samples, row) for row in rows]
        self._right = [name == row[-1] for name, row in zip(shift.predictions, rows, strict=True)]
        self._heard = 0

    def verdict(self) -> str:
        wrong = self._right.count(False)
        return "Press a mistake to see why." if wrong else "Not one mistake!"

    def listen(self) -> None:
        """Sound each of the first few deliveries, and every mistake."""
        done = self.shift.pace.done
        if done == self._heard + 1 and (done <= 4 or not self._right[done - 1]):
            self._shell.sound("right" if self._right[done - 1] else "wrong")
        self._heard = done

    def build(self, ui: Screen, box: Box) -> None:
        pace, box = self.shift.pace, box.inset(S if ui.narrow else L)
        top, rest = box.cut_top(30, S)
        if pace.over and box.w < 520:  # the mistakes need the room
            floor = Box(0, 0, 0, 0)
        elif rest.w > rest.h * 1.15:
            floor, rest = rest.cut_left(min(rest.h, rest.w * 0.5), L)
        else:
            floor, rest = rest.cut_top(rest.h * 0.5, S)
        ui.group("shelves", (box, pace.done), partial(self._shelves, ui, top, rest))
        if floor.h > 40:
            ui.group("floor", floor, partial(self._floor, ui, floor))
            self._robot(ui, floor, top)

    def watch(self, ui: Screen, box: Box) -> None:
        """The delivery in hand, and the tree's questions as they are answered."""
        number, step, _ = self.shift.moment()
        steps = self.shift.journey(number).steps
        asked = sum(s.phase == "ask" for s in steps[: steps.index(step) + 1])
        if number >= _FOLLOWED:  # too quick to read line by line
            asked = len(steps)
        if box.h > 150:
            ui.group("watch", (box, number, asked), partial(self._in_hand, ui, box, number, asked))

    def _in_hand(self, ui: Screen, box: Box, number: int, asked: int) -> None:
        row, total = self.shift.deliveries.rows[number], len(self._things)
        thing, path = specimen_of(self._samples, row, marked=False), self.shift.tree.path(row)
        box = box._replace(h=min(box.h, 2 * M + 76 + 38 * (self.shift.tree.depth + 1)))
        ui.card(box)
        stack = Stack(box.inset(M), XS)
        picture, words = stack.take(76).cut_left(72, M)
        specimen(ui, picture._replace(h=72), thing)
        ui.text(f"Delivery {number + 1} of {total}", words.x, words.y + 16, STRONG)
        for n, text in enumerate(ui.wrap(thing.about, words.w, SMALL)[:2]):
            ui.text(text, words.x, words.y + 40 + n * SMALL.line, SMALL, MUTED)
        with ui.clipped(box.inset(M)):
            _answers(ui, stack, path[:asked], row)
            if asked >= len(path) - 1:
                line = stack.take(34)
                ui.rect(line, BLUSH, RADIUS, RASPBERRY, 1.5)
                shelf = f"So it goes to: {show(path[-1].prediction)}"
                ui.text(shelf, line.x + M, line.cy, STRONG, RASPBERRY, most=line.w - 2 * M)

    def _floor(self, ui: Screen, box: Box) -> None:
        view, samples = BoardView(ui, box, self.shift.board), self._samples
        view.floor()
        for name, cell in self.shift.shelves.items():
            thing = specimen_of(samples, samples.rows[samples.labels.index(name)])
            view.shelf(cell, _look(thing))
            if thing.mark is not None:
                at = view.cell(cell)
                ui.rect(at.inset(at.w * 0.1).moved(0, -at.w * 0.035), "#FFF8EA", at.w * 0.1)
                marker(ui, at.cx, at.cy - at.w * 0.035, at.w * 0.5, thing.mark)

    def _robot(self, ui: Screen, box: Box, top: Box) -> None:
        shift, view = self.shift, BoardView(ui, box, self.shift.board)
        number, step, share = shift.moment()
        if shift.pace.over:
            view.robot(step.route[-1], "happy" if all(self._right) else "puzzled")
            return
        journey = shift.journey(number)
        carried = replace(journey, features=_look(self._things[number]))
        with ui.clipped(box.inset(-S)):
            view.journey(carried, step, share, self._shell.calm, self._right[number])
        question = shift.tree.at(step.address).question
        if ui.portrait and number == 0 and step.phase == "ask" and question:
            words = f"{question.text} {question.labels[journey.address[len(step.address)]]}"
            ui.text(words, top.right, top.cy, STRONG, COCOA, "right", top.w / 2)

    def _shelves(self, ui: Screen, top: Box, box: Box) -> None:
        shift, done = self.shift, self.shift.pace.done
        right = sum(self._right[:done])
        label(ui, top, f"{right} right, {done - right} wrong", TITLE)
        by_class = len(shift.shelves) <= _MOST_SHELVES
        names = list(map(show, shift.shelves)) if by_class else ["Right shelf", "Wrong shelf"]
        homes = [
            list(shift.shelves).index(name) if by_class else int(not right)
            for name, right in zip(shift.predictions, self._right, strict=True)
        ]
        all_shelves = []
        for n, name in enumerate(names):
            items = [self._item(k) for k in range(done) if homes[k] == n]
            all_shelves.append(Shelf(name, n if by_class else None, homes.count(n), items))
        shelves(ui, box, all_shelves, any(thing.caption for thing in self._things))

    def _item(self, number: int) -> Item:
        explain = partial(self._why.open, self.shift.tree, self.shift.deliveries.rows[number])
        return Item(self._things[number], None if self._right[number] else explain)


class SortingStage(Stage):
    """A stage whose work is a tree, which then goes on shift."""

    def __init__(
        self, shell: Shell, play: Sorting, mend: Callable[[Address], object] | None
    ) -> None:
        super().__init__(shell)
        self._sorting, self.why = play, Why(play.samples, mend)
        self._shelving: Shelving | None = None

    @abstractmethod
    def build_work(self, ui: Screen, box: Box) -> None:
        """The picture, between shifts."""

    def send(self, tree: Tree) -> None:
        shift = Shift(tree, self._sorting.deliveries)
        self._shelving = Shelving(self.shell, shift, self._sorting.samples, self.why)
        self.pace = shift.pace

    def verdict(self) -> str:
        return self._shelving.verdict() if self._shelving else ""

    def update(self, seconds: float) -> bool:
        moved = super().update(seconds)
        if moved and self._shelving:
            self._shelving.listen()
        return moved

    def build(self, ui: Screen, box: Box) -> None:
        if self.pace and self._shelving:
            self._shelving.build(ui, box)
        else:
            self.build_work(ui, box)
        self.why.build(ui)

    def watch(self, ui: Screen, box: Box) -> None:
        if self._shelving:
            self._shelving.watch(ui, box)


def _answers(ui: Screen, stack: Stack, path: Sequence[Node], row: Row) -> None:
    for node in path:
        if question := node.question:
            line, branch = stack.take(34), question.branch(row)
            answer = "never seen" if branch is None else question.labels[branch]
            ui.rect(line, CREAM, RADIUS)
            label(ui, line.inset(M, 0), f"{question.text}  →  {answer}", STRONG)


def _look(thing: Specimen) -> Row:
    """What the robot carries. A row that is no sweet travels as a parcel."""
    return thing.look or (
        ("blue", "orange", "green", "pink")[(thing.mark or 0) % 4],
        "pack",
        0,
        "big",
    )
