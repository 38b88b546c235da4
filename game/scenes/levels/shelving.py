"""A tree's shift on screen: the robot on its floor, the delivery in hand, and the shelves."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from game.rules.levels.shift import Shift
from game.rules.levels.sorting import Sorting
from game.scenes.levels.stage import Stage
from game.scenes.levels.why import Why, answers
from game.shell import Shell
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
    COCOA,
    MUTED,
    RADIUS,
    RASPBERRY,
    SMALL,
    STRONG,
    TITLE,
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
from learning.trees.tree import Address, Tree

_MOST_SHELVES = 4
_FOLLOWED = 3  # deliveries, whose questions appear one by one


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
            answers(ui, stack, path[:asked], row)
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
        carried = journey._replace(features=_look(self._things[number]))
        view.journey(carried, step, share, self._shell.calm, self._right[number])
        question = shift.tree.at(step.address).question
        if number == 0 and step.phase == "ask" and question:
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


def _look(thing: Specimen) -> Row:
    """What the robot carries. A row that is no sweet travels as a parcel."""
    return thing.look or (
        ("blue", "orange", "green", "pink")[(thing.mark or 0) % 4],
        "pack",
        0,
        "big",
    )
