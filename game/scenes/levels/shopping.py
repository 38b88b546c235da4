"""The stage on which the player buys samples, and the robot's tree grows from them."""

from functools import partial
from math import ceil

from game.rules.levels.sorting import Shopping
from game.scenes.levels.parts import by_class, parts_of
from game.scenes.levels.shelving import SortingStage
from game.scenes.levels.stage import instruct
from game.shell import Shell
from game.ui.buttons import button_face
from game.ui.control import Control
from game.ui.labels import prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, BODY, GOLD, LINE, MUTED, SAND, XL, XS
from game.views.classes import marker
from game.views.levels.specimen import CAPTION_HEIGHT, key_to_classes, specimen, specimen_of
from game.views.levels.trays import TraysView
from game.views.robot import robot
from learning.tables.table import show
from learning.trees.tree import Tree


class ShoppingStage(SortingStage):
    not_ready = "Buy a sample first."
    numbers_hint = (
        "Each sweet on sale now shows my guess. Buy where my guesses change, or seem rash."
    )

    def __init__(self, shell: Shell, play: Shopping) -> None:
        super().__init__(shell, play, None)
        self.play, self._view = play, TraysView(None)
        self._tree: Tree | None = None
        self.refresh()

    @property
    def ready(self) -> bool:
        return self._tree is not None

    @property
    def crowded(self) -> bool:
        return len(self.play.basket) > 1

    def reset(self) -> None:
        self.play.basket = ()
        self.refresh()

    def start(self) -> None:
        assert self._tree
        self.send(self._tree, self.play.basket)

    def update(self, seconds: float) -> bool:
        return self._view.update(seconds) | super().update(seconds)

    def build_work(self, ui: Screen, box: Box) -> None:
        purse, rest = key_to_classes(ui, box, self.play.samples).cut_top(26)
        left, coins = self.play.coins - len(self.play.basket), self.play.coins
        pitch = min(26, (purse.w - XL) / coins)
        for n in range(coins):
            fill, edge = (GOLD, AMBER) if n < left else (SAND, LINE)
            ui.circle(purse.cx + (n - (coins - 1) / 2) * pitch, purse.cy + XS, 10, fill, edge, 2)
        if self._tree:
            self._view.build(ui, rest)
        else:
            words, picture = rest.centred(rest.w, min(rest.h * 0.8, 240)).cut_bottom(36)
            robot(ui, picture.fitted(), "thinking")
            prompt(ui, words, "My tree will grow here, from what you buy.", BODY, MUTED, "centre")

    def tools(self, ui: Screen, stack: Stack) -> None:
        play, table = self.play, self.play.samples
        left = play.coins - len(play.basket)
        todo = f"Press a sweet to buy it. Coins left: {left}."
        instruct(ui, stack, todo if left else "No coins left. Start the shift.", not left)
        for side in (34,) if ui.portrait else (54, 44, 34):
            across, height = (
                max(1, int((stack.box.w + XS) // (side + 16))),
                side + 4 + CAPTION_HEIGHT,
            )
            if ceil(len(table) / across) * (height + XS) <= stack.rest.h:
                break
        width, grid = (stack.box.w + XS) / across - XS, Stack(stack.rest, XS)
        for n, box in enumerate(grid.flow([width] * len(table), height)):
            row, bought = table.rows[n], n in play.basket
            thing = specimen_of(table, row, marked=bought)
            label = f"{'Bought' if bought else 'Buy'} {thing.about}"
            control = Control("button", label, box, f"Sample for sale {n}", enabled=not bought)
            control.press = partial(self._buy, n)
            face, _ = button_face(ui, ui.add(control))
            specimen(ui, face.centred(side, side + CAPTION_HEIGHT), thing)
            if self.numbers and self._tree and not bought:
                guess = self._tree.predict(row)
                marker(ui, face.right - 8, face.y + 9, 11, table.classes.index(guess))
                control.value = f"I guess {show(guess)}"
        stack.take(grid.used)

    def _buy(self, number: int) -> None:
        before = self.play.basket
        self.play.buy(number)
        if before == self.play.basket:
            self.shell.tell("No coins are left. Start the shift, or start over.")
            return
        self.shell.sound("ask")
        self.shell.host.announce(f"It belongs to: {show(self.play.samples.labels[number])}.")
        self.refresh()

    def refresh(self) -> None:
        self._tree = tree = self.play.tree()
        if tree:
            root = parts_of(tree, self.play.samples, self.play.basket, by_class(tree))
            self._view.show(root, None, self.shell.calm)
