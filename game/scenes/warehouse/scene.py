"""The Warehouse's controls, and its three panels: the floor, the sweet and the tree."""

from functools import partial
from time import time_ns

from game import links
from game.events import Key
from game.links import Fields
from game.rules.board import warehouse_board
from game.rules.warehouse import Warehouse
from game.scenes.scene import Scene
from game.scenes.warehouse.invitation import Invitation
from game.scenes.warehouse.links import deliveries, delivery_fields
from game.scenes.warehouse.maker import Maker
from game.scenes.warehouse.story import Moment, moment
from game.scenes.warehouse.tree_panel import TreePanel
from game.shell import Shell
from game.ui.buttons import button, button_width, switch, switch_width
from game.ui.control import Control
from game.ui.labels import label, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    COCOA,
    LEAD,
    MINT,
    MUTED,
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
from game.views.inspector import feature_tiles, plate
from learning.tables.table import Row

_SPEEDS = (1, 2, 4, 8, 0.5)


class WarehouseScene(Scene):
    about = (
        "The robot has learnt a decision tree from 27 sweets, by the CART algorithm. It is never "
        "told a delivery's name: it asks the tree's questions, and each answer rules some sweets "
        "out.\nWith Gini and gain on, a node shows how many rows reach it, how mixed they are "
        "(Gini), and how much its question unmixes them (gain). Drag that tree to look around; "
        "scroll or pinch to zoom."
    )
    shortcuts = (
        ("Space", "Deliver a sweet"),
        ("Enter", "Skip to the end of this delivery"),
        ("A", "Auto-play"),
        ("S", "Change the speed"),
        ("P", "Pause"),
        ("M", "Make a sweet"),
        ("G", "Show each question's Gini and gain"),
        ("O", "Take an order"),
        ("Arrows", "Walk the full tree, when it has the focus"),
    )

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.auto = self.paused = False
        self.speed: float = 1
        self._start(None)
        self._maker = Maker(self.warehouse.sweets, self._deliver)
        self._tree = TreePanel(shell, self.warehouse)
        self._invitation = Invitation(shell)
        self._moment = moment(self.warehouse)

    def link(self) -> Fields:
        fields = delivery_fields(self.warehouse)
        if fields or self._seeded:
            fields = {"seed": str(self._seed), **fields}
        if self.speed != 1:
            fields["speed"] = f"{self.speed:g}"
        return fields | ({"numbers": "1"} if self._tree.numbers else {})

    def follow(self, fields: Fields) -> None:
        seed = links.whole(fields, "seed", 0) if "seed" in fields else None
        speed = float(links.choice(fields, "speed", "1", [f"{speed:g}" for speed in _SPEEDS]))
        numbers = links.whole(fields, "numbers", 0, 0, 1)
        drawn, made = deliveries(fields)
        self._start(seed)
        self.warehouse.restore(drawn, made)
        self.speed, self.paused, self.auto = speed, False, False
        self._tree.show_numbers(bool(numbers))

    def pause(self) -> None:
        self._invitation.forget()

    def key(self, key: Key) -> None:
        actions = {
            "space": self._deliver,
            "enter": self.warehouse.skip,
            "a": lambda: self._set_auto(not self.auto),
            "s": self._change_speed,
            "p": self._pause,
            "m": self._maker.show,
            "g": self._tree.toggle,
            "o": self._invitation.accept,
        }
        if key.name in actions and not (key.repeat or key.control):
            actions[key.name]()

    def update(self, seconds: float) -> bool:
        warehouse = self.warehouse
        if self.auto and not self.paused and not warehouse.step:
            warehouse.order()
        working = bool(warehouse.step) and not self.paused
        if working:
            warehouse.advance(seconds * self.speed)
        before, self._moment = self._moment, moment(warehouse)
        now = self._moment
        if self.speed <= 2 and (now.path, now.named) != (before.path, before.named) and now.path:
            self._shell.sound("right" if now.named else "ask")
        return self._tree.update(seconds * max(1, self.speed), now) or working or now != before

    def build(self, ui: Screen, box: Box) -> None:
        gap = S if ui.narrow or box.h < 420 else M
        controls, box = box.cut_bottom(TOUCH, gap)
        if ui.portrait:
            box = self._invite(ui, box, gap, roomy=box.h > 560)
            floor, box = box.cut_top(
                min(box.w - 92, box.h * (0.34 if self._tree.numbers else 0.42)), gap
            )
        else:
            floor, box = box.cut_left(min(box.h, box.w * 0.46), gap)
            box = self._invite(ui, box, gap, roomy=box.h > 440)
        if box.h < 300 and box.w > 420:  # a phone on its side: the tree needs all the height
            inspector, tree = box.cut_left(164, gap)
        else:
            inspector, tree = box.cut_top(96 if ui.narrow or box.h < 400 else 120, gap)
        warehouse = self.warehouse
        state = (
            controls,
            self._tree.numbers,
            len(warehouse.queue),
            warehouse.shelved,
            bool(warehouse.step),
        )
        ui.group("controls", state, partial(self._controls, ui, controls))
        state_of_sweet = inspector, self._moment, warehouse.sweet, bool(warehouse.step)
        ui.group("sweet", state_of_sweet, partial(self._inspector, ui, inspector))
        state_of_floor = floor, self._moment, warehouse.shelved, len(warehouse.queue)
        ui.group("floor", state_of_floor, partial(self._floor, ui, floor), patient=True)
        ui.card(tree)
        self._tree.build(ui, tree)
        board = self._board(ui, floor)
        if warehouse.step and warehouse.journey and warehouse.sweet:
            glad = warehouse.sweet.name is not None
            board.journey(
                warehouse.journey, warehouse.step, warehouse.share, self._shell.calm, glad
            )
        else:
            board.robot(warehouse.robot, "happy" if warehouse.journey else "calm")
        self._maker.build(ui)

    def _start(self, seed: int | None) -> None:
        self._seeded, self._seed = (
            seed is not None,
            time_ns() // 1000 % 10**6 if seed is None else seed,
        )
        self.warehouse = Warehouse(warehouse_board(), self._seed, self._shell.host.log)

    def _invite(self, ui: Screen, box: Box, gap: float, roomy: bool) -> Box:
        """Put the invitation at the top, unless the full tree needs the room. Gives the rest."""
        if self._tree.numbers:
            return box
        top, rest = box.cut_top(84 if roomy else TOUCH, gap)
        ui.group("order", top, partial(self._invitation.build, ui, top))
        return rest

    def _deliver(self, features: Row | None = None) -> None:
        self.warehouse.order(features)

    def _set_auto(self, on: bool) -> None:
        self.auto = on

    def _pause(self) -> None:
        self.paused = not self.paused

    def _change_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]

    def _controls(self, ui: Screen, box: Box) -> None:
        gap, roomy = 6 if ui.narrow else S, box.w > 900
        width = box.w - 4 * (TOUCH + gap) - 4 if ui.narrow else 232
        deliver, box = box.cut_left(width, gap)
        button(ui, deliver, "Deliver a sweet", self._deliver, key="Space")
        make, box = box.cut_left(button_width(ui, "Make a sweet", "edit") if roomy else TOUCH, gap)
        button(ui, make, "Make a sweet", self._maker.show, "quiet", icon="edit")
        pause, box = box.cut_left(TOUCH, gap)
        name, icon = ("Resume", "play") if self.paused else ("Pause", "pause")
        button(ui, pause, name, self._pause, "quiet", icon=icon, key="P", id="Pause")
        speed, box = box.cut_left(104 if roomy else TOUCH, gap)
        times = f"{self.speed:g}×".replace("0.5", "½")
        text = f"Speed {times}" if roomy else times
        button(ui, speed, text, self._change_speed, "quiet", id="Speed").label = f"Speed {times}"
        if ui.narrow:
            toggle = partial(self._set_auto, not self.auto)
            button(ui, box, "Auto", toggle, "chosen" if self.auto else "quiet", role="switch")
            return
        auto, box = box.cut_left(switch_width(ui, "Auto"), gap)
        switch(ui, auto, "Auto", self.auto, self._set_auto)
        if self.warehouse.sweet and not ui.portrait:
            tally = ", ".join(f"{n} {what}" for n, what in self._tally())
            label(ui, box, tally, STRONG, align="right")

    def _tally(self) -> list[tuple[int, str]]:
        warehouse = self.warehouse
        waiting = [(len(warehouse.queue), "waiting")] if warehouse.queue else []
        return [(warehouse.shelved, "shelved"), (warehouse.wrong, "wrong"), *waiting]

    def _inspector(self, ui: Screen, box: Box) -> None:
        now, warehouse = self._moment, self.warehouse
        features = warehouse.sweet.features if warehouse.sweet else None
        ui.card(box)
        small, upright = box.h < 120, box.h > box.w
        if upright:
            tiles, top = box.inset(S).cut_bottom(2 * TOUCH, XS)
            line, picture = top.cut_bottom(3 * SMALL.line, XS)
        else:
            inside = box.inset(S if small else M)
            picture, words = inside.cut_left(72, S) if small else inside.cut_left(96, L)
            tiles, line = words.cut_bottom(TOUCH if small else 50, XS)
        if picture.h > 36:
            plate(ui, picture, features, now.asked)
        if features is None and not upright:
            line = words
        text, ink = self._line(ui, now), MINT if now.named else COCOA
        style = STRONG if small or upright else TITLE if len(text) < 52 else LEAD
        prompt(ui, line, text, style, ink, "centre" if upright else "left")
        names = warehouse.sweets.names
        if features:
            feature_tiles(ui, tiles, names, features, now.asked, now.known, 2 if upright else 1)

    def _line(self, ui: Screen, now: Moment) -> str:
        action = "Tap Deliver" if ui.narrow else "Press space"
        if self.paused:
            return f"Paused. {now.line}"
        if not now.line:
            return f"{action}, and watch the robot name a sweet."
        return now.line if self.warehouse.step or ui.narrow else f"{now.line} {action} for another."

    def _board(self, ui: Screen, card: Box) -> BoardView:
        inside = card.inset(S if ui.narrow else M)
        if ui.portrait:
            inside = inside.cut_right(self._margin(card))[1]
        return BoardView(ui, inside, self.warehouse.board)

    def _margin(self, card: Box) -> float:
        """The width of the tally, where it stands beside the floor."""
        return max(76, (card.w - card.h) * 0.6)

    def _bare_floor(self, ui: Screen, card: Box, view: BoardView) -> None:
        ui.card(card)
        view.floor()

    def _floor(self, ui: Screen, card: Box) -> None:
        warehouse, path = self.warehouse, self._moment.path if self._moment.sorting else ()
        view = self._board(ui, card)
        ui.group(
            "bare floor", (card, view.box), partial(self._bare_floor, ui, card, view), sealed=True
        )
        possible = warehouse.tree.at(path or ()).counts
        for name, cell in warehouse.shelves.items():
            features = warehouse.catalogue[name]
            view.shelf(cell, features, warehouse.stock[name], faded=name not in possible)
            colour, shape, mass, size = features
            about = f"{name}: {colour}, {shape}, {mass} g, {size}"
            ui.add(Control(None, f"Shelf {name}", view.cell(cell), tip=about))
        names = ", ".join(map(str, possible))
        ui.describe(view.box, "The warehouse", f"The sweet could be: {names}.")
        if not ui.portrait:
            return
        stack = Stack(card.inset(XS, M).cut_right(self._margin(card))[0], gap=S)
        for count, what in self._tally():
            row, colour = stack.take(TOUCH), AMBER if what == "wrong" and count else COCOA
            ui.text(str(count), row.cx, row.y + 14, TITLE, colour, "centre")
            ui.text(what, row.cx, row.y + 34, SMALL, MUTED, "centre")
            ui.add(Control("text", f"{count} {what}", row))
