"""The stage on which the player buys samples, and the robot's tree grows from them."""

from functools import partial

from game.rules.levels.goals import Scores
from game.rules.levels.shift import Shift
from game.rules.levels.sorting import Shopping
from game.scenes.levels.parts import by_class, parts_of
from game.scenes.levels.shelving import Shelving, Why
from game.scenes.levels.stage import Stage, instruct
from game.shell import Shell
from game.ui.buttons import button_face
from game.ui.control import Control
from game.ui.labels import prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, GOLD, LEAD, LINE, MUTED, SAND, XL, XS
from game.views.classes import marker
from game.views.levels.specimen import CAPTION_HEIGHT, key_to_classes, specimen, specimen_of
from game.views.levels.trays import TraysView
from learning.tables.table import show


class ShoppingStage(Stage):
    not_ready = "Buy a sample first."
    numbers_hint = (
        "Each sweet on sale now shows my guess. Buy where my guesses change, or seem rash."
    )

    def __init__(self, shell: Shell, play: Shopping) -> None:
        super().__init__(shell)
        self.play, self._tree = play, play.tree()
        self._view, self._why = TraysView(None), Why(play.samples, None)
        self._shelving: Shelving | None = None

    @property
    def ready(self) -> bool:
        return self._tree is not None

    @property
    def can_undo(self) -> bool:
        return self.play.history.can_undo

    def undo(self) -> None:
        self.play.history.undo()
        self._regrow()

    def reset(self) -> None:
        self.play.history.reset()
        self._regrow()

    def start(self) -> None:
        assert self._tree
        shift = Shift(self._tree, self.play.deliveries)
        self._shelving = Shelving(self.shell, shift, self.play.samples, self._why)
        self.pace = shift.pace

    def scores(self) -> Scores:
        assert self._tree
        return {**self.play.so_far(), "right": self.play.right(self._tree)}

    def verdict(self) -> str:
        return self._shelving.verdict() if self._shelving else ""

    def update(self, seconds: float) -> bool:
        moved = super().update(seconds)
        if moved and self._shelving:
            self._shelving.listen()
        return self._view.update(seconds) or moved

    def build(self, ui: Screen, box: Box) -> None:
        if self.pace and self._shelving:
            self._shelving.build(ui, box)
            self._why.build(ui)
            return
        purse, rest = key_to_classes(ui, box, self.play.samples).cut_top(26)
        left, coins = self.play.coins - len(self.play.history.now), self.play.coins
        pitch = min(26, (purse.w - XL) / coins)
        for n in range(coins):
            fill, edge = (GOLD, AMBER) if n < left else (SAND, LINE)
            ui.circle(purse.cx + (n - (coins - 1) / 2) * pitch, purse.cy + XS, 10, fill, edge, 2)
        if self._tree:
            self._view.build(ui, rest)
        else:
            prompt(ui, rest.inset(XL), "No samples, so no tree yet.", LEAD, MUTED, "centre")

    def tools(self, ui: Screen, stack: Stack) -> None:
        play, table = self.play, self.play.samples
        left = play.coins - len(play.history.now)
        todo = f"Press a sweet to buy it. Coins left: {left}."
        instruct(ui, stack, todo if left else "No coins left. Start the shift.", not left)
        across = max(1, int((stack.box.w + XS) // 50))
        width, grid = (stack.box.w + XS) / across - XS, Stack(stack.rest, XS)
        for n, box in enumerate(grid.flow([width] * len(table), 38 + CAPTION_HEIGHT)):
            row, bought = table.rows[n], n in play.history.now
            thing = specimen_of(table, row, marked=bought)
            label = f"{'Bought' if bought else 'Buy'} {thing.about}"
            control = Control("button", label, box, f"Sample for sale {n}", enabled=not bought)
            control.press = partial(self._buy, n)
            face, _ = button_face(ui, ui.add(control))
            specimen(ui, face.centred(34, 34 + CAPTION_HEIGHT), thing)
            if self.numbers and self._tree and not bought:
                guess = self._tree.predict(row)
                marker(ui, face.right - 8, face.y + 9, 11, table.classes.index(guess))
                control.value = f"I guess {show(guess)}"
        stack.take(grid.used)

    def _buy(self, number: int) -> None:
        before = self.play.history.now
        self.play.buy(number)
        if before == self.play.history.now:
            self.shell.tell("No coins are left. Undo gives one back.")
            return
        self.shell.sound("ask")
        self.shell.host.announce(f"It belongs to: {show(self.play.samples.labels[number])}.")
        self._regrow()

    def _regrow(self) -> None:
        self._tree = tree = self.play.tree()
        if tree:
            root = parts_of(tree, self.play.samples, self.play.history.now, by_class(tree))
            self._view.show(root, None, self.shell.calm)
