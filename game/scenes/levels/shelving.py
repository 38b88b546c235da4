"""A tree's shift on screen: the tree at work, the delivery in hand, and the shelves."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from game.rules.levels.shift import Shift
from game.rules.levels.sorting import Sorting
from game.scenes.levels.stage import Stage
from game.scenes.levels.tree_at_work import TreeAtWork
from game.scenes.levels.why import Why, answers
from game.shell import Shell
from game.ui.labels import label
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    BLUSH,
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
from game.views.levels.shelves import Item, Shelf, shelves
from game.views.levels.specimen import specimen, specimen_of
from learning.tables.table import Table, show
from learning.trees.tree import Address, Tree

_MOST_SHELVES = 4
_FOLLOWED = 3  # deliveries, whose questions appear one by one


class Shelving:
    def __init__(
        self, shell: Shell, shift: Shift, samples: Table, why: Why, tree: TreeAtWork
    ) -> None:
        self.tree = tree
        self._shell, self.shift, self._samples, self._why = shell, shift, samples, why
        rows = shift.deliveries.rows
        self._things = [specimen_of(samples, row) for row in rows]
        self._right = [name == row[-1] for name, row in zip(shift.predictions, rows, strict=True)]
        self._heard = 0

    def verdict(self) -> str:
        wrong = self._right.count(False)
        score = f"{len(self._right) - wrong} of {len(self._right)} right."
        return f"{score} Press a mistake to see why." if wrong else "Not one mistake!"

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
            tree = None
        elif rest.w > rest.h * 2:
            tree, rest = rest.cut_left(rest.w * 0.6, L)
        else:
            rest, tree = rest.cut_bottom(rest.h * (0.34 if box.w > 520 else 0.42), S)
        ui.group("shelves", (box, pace.done), partial(self._shelves, ui, top, rest))
        if tree:
            number, address, passed = self.shift.moment()
            thing = specimen_of(self._samples, self.shift.deliveries.rows[number], marked=False)
            passed = int(passed) if self._shell.calm else passed
            self.tree.build(ui, tree, None if pace.over else thing, address, passed)

    def watch(self, ui: Screen, box: Box) -> None:
        """The delivery in hand, and the tree's questions as they are answered."""
        number, address, passed = self.shift.moment()
        asked = int(passed) if number < _FOLLOWED else len(address)  # later ones are too quick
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

    def _shelves(self, ui: Screen, top: Box, box: Box) -> None:
        shift, done = self.shift, self.shift.pace.done
        right = sum(self._right[:done])
        label(ui, top, f"{right} right, {done - right} wrong", TITLE)
        by_class = len(shift.tree.classes) <= _MOST_SHELVES
        names = list(map(show, shift.tree.classes)) if by_class else ["Right shelf", "Wrong shelf"]
        homes = [
            shift.tree.classes.index(name) if by_class else int(not right)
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
        super().__init__(shell, play)
        self._sorting, self.why = play, Why(play.samples, mend)
        self._shelving: Shelving | None = None

    @abstractmethod
    def build_work(self, ui: Screen, box: Box) -> None:
        """The picture, between shifts."""

    def send(self, tree: Tree, learnt_from: tuple[int, ...]) -> None:
        shift, samples = Shift(tree, self._sorting.deliveries), self._sorting.samples
        picture = TreeAtWork(tree, samples, learnt_from)
        self._shelving = Shelving(self.shell, shift, samples, self.why, picture)
        self.pace = shift.pace

    def verdict(self) -> str:
        return self._shelving.verdict() if self._shelving else ""

    def update(self, seconds: float) -> bool:
        moved = super().update(seconds)
        if moved and self._shelving:
            self._shelving.listen()
        return bool(self.pace and self._shelving and self._shelving.tree.update(seconds)) or moved

    def build(self, ui: Screen, box: Box) -> None:
        if self.pace and self._shelving:
            self._shelving.build(ui, box)
        else:
            self.build_work(ui, box)
        self.why.build(ui)

    def watch(self, ui: Screen, box: Box) -> None:
        if self._shelving:
            self._shelving.watch(ui, box)
