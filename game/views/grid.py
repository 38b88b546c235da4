"""A picture of a world, with utilities, Q-value wedges, visit counts and policy arrows.

view = GridView()  # keep it: it redraws only the cells that change
frame = view.draw(ui, box, world, estimate)
draw_walker(ui, frame, stride)  # and more in `grid_marks`
"""

from collections.abc import Mapping
from functools import partial
from itertools import compress, cycle, product
from math import inf, log
from operator import ne
from string import ascii_uppercase
from time import perf_counter

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.painter import Mark
from game.ui.theme import MUTED, RASPBERRY, TINY, mix
from game.views.grid_blocks import Blocks
from game.views.grid_frame import AXIS, DETAIL_FROM, NUMBERS_FROM, Frame, Position, fit_frame
from game.views.grid_tiles import Tile, draw_tile, wedge_numbers_from
from learning.grids.picture import NEUTRAL, UNKNOWN, exit_colour, heat, scale_of, short
from learning.grids.text import symbol
from learning.grids.world import Cell, World, cell_name
from learning.mdp.estimate import Estimate
from learning.mdp.numbers import number, signed

NOTHING = Estimate()

_FEW_CELLS = 50  # are drawn in any frame, however late
_WEDGES_FROM = 18  # smaller cells show their utility instead
_TIES_FROM = 44  # smaller cells have no room for several arrows around their number
_FIVE_SIGNS_FROM = 35  # smaller cells have no room for −0.12


class GridView:
    def __init__(self) -> None:
        self.zoom = 1.0
        self.ties = False  # whether actions as good as the policy's get arrows too
        self.centre: Position = (1, 1)  # what a zoomed view looks at
        self.waiting: set[Cell] = set()
        """The cells that are out of date, since `draw` ran out of time."""
        self._place: object = None
        self._tiles: dict[Cell, Tile] = {}
        self._world: World | None = None
        self._layer = ""
        self._estimate = NOTHING
        self._scale = 0.0
        self._cells: set[Cell] = set()  # those in view
        self._blocks = Blocks(1)
        self._axes: list[Mark] = []
        self._marks: list[Mark] = []

    def draw(
        self,
        ui: Canvas,
        box: Box,
        world: World,
        estimate: Estimate = NOTHING,
        layer: str = "utilities",
        scale: float | None = None,
        until: float = inf,
    ) -> Frame:
        """`layer` is utilities, q or visits. Colours are at their strongest from ±`scale`.

        Once `perf_counter` passes `until`, changed values may wait for the next call.
        """
        frame = fit_frame(box, world, ui.scale, self.zoom, self.centre)
        scale = scale or scale_of([estimate.extent, *world.exits.values()])
        place = frame, ui.scale, ui.visible, self.ties
        same_look = (place, layer) == (self._place, self._layer)
        same = same_look and (scale, world) == (self._scale, self._world)
        same = same and estimate is self._estimate
        if self.waiting or not same:
            first = len(ui.marks)
            tiler = _Tiler(world, estimate, layer, scale, frame.side, self.ties)
            if place != self._place:
                _draw_axes(ui, frame)
                self._axes, self._tiles, self._blocks = ui.marks[first:], {}, Blocks(frame.side)
                self._cells = set(product(*frame.shown()))
            edited: set[Cell] = set()
            if not (same_look and self._world):
                self.waiting = set(self._cells)
            elif not same:
                edited = self._cells & tiler.edited_since(self._world)
                self.waiting |= self._cells & tiler.changed_since(self._estimate, self._scale)
            with ui.clipped(frame.window):
                for done, cell in enumerate([*edited, *sorted(self.waiting - edited)]):
                    if same_look and done >= len(edited) + _FEW_CELLS and perf_counter() > until:
                        break
                    self._draw_cell(ui, frame, cell, tiler.tile(cell))
                    self.waiting.discard(cell)
            del ui.marks[first:]
            self._place, self._world, self._layer = place, world, layer
            self._scale, self._estimate = scale, estimate
            self._marks = self._axes + self._blocks.marks()
        ui.marks += self._marks
        return frame

    def _draw_cell(self, ui: Canvas, frame: Frame, cell: Cell, tile: Tile) -> None:
        if self._tiles.get(cell) != tile:
            first = len(ui.marks)
            if frame.side >= NUMBERS_FROM:
                draw_tile(ui, frame.box(cell), tile)
            else:  # without numbers, hundreds of cells look alike
                ui.picture(frame.box(cell), tile, partial(draw_tile, tile=tile))
            self._tiles[cell] = tile
            self._blocks.put(cell, ui.marks[first:])


class _Tiler:
    """Decides what each cell shows. It leaves out the numbers for which there is no room."""

    def __init__(
        self, world: World, estimate: Estimate, layer: str, scale: float, side: float, ties: bool
    ) -> None:
        self.world, self.estimate, self.layer, self.scale = world, estimate, layer, scale
        self.numbers, self.notes = side >= NUMBERS_FROM, side >= DETAIL_FROM
        self.wedges = layer == "q" and side >= _WEDGES_FROM
        self.wedge_numbers = side >= wedge_numbers_from(len(world.actions))
        self.places = 3 if side >= 100 and layer != "q" else 2
        self.cramped = side < (
            _FIVE_SIGNS_FROM * (2.4 + world.kings) if self.wedges else _FIVE_SIGNS_FROM
        )
        self.ties = ties and (side >= _TIES_FROM or not self.numbers)
        self.letters = _teleport_letters(world)
        self.busiest = _busiest(estimate) if layer == "visits" else 0

    def edited_since(self, old: World) -> set[Cell]:
        """The cells that may be of another kind, or give another reward."""
        if (new := self.world) is old:
            return set()
        if (old.wind, old.teleports, old.reward_rule) != (new.wind, new.teleports, new.reward_rule):
            return set(new.cells())
        cells = _differing(old.exits, new.exits) | _differing(old.rewards, new.rewards)
        cells |= {old.start, new.start, *(old.walls ^ new.walls), *(old.cliffs ^ new.cliffs)}
        return cells | new.cliffs if old.cliff_reward != new.cliff_reward else cells

    def changed_since(self, old: Estimate, old_scale: float) -> set[Cell]:
        """The cells that may look different. A step changes one or two of hundreds."""
        new = self.estimate
        cells = _differing(old.utilities, new.utilities) | _differing(old.policy, new.policy)
        if self.notes or self.busiest:
            cells |= _differing(old.visits, new.visits)
        if self.wedges or self.ties:
            cells |= _differing(old.q_values, new.q_values)
        if self.busiest and self.busiest != _busiest(old):
            cells.update(new.visits)
        if self.scale != old_scale:
            cells.update(new.utilities)
        return cells

    def tile(self, cell: Cell) -> Tile:
        world, estimate = self.world, self.estimate
        if cell in world.walls:
            return Tile("wall")
        if cell in world.cliffs:
            return Tile("cliff", reward=world.cliff_reward)
        visits = estimate.visits.get(cell, 0)
        note = f"N {count(visits)}" if visits and self.notes else ""
        utility, letter = estimate.utilities.get(cell), self.letters.get(cell, "")
        if cell in world.exits:
            reward = world.exits[cell]
            text = signed(reward, 2) if abs(reward) < 1000 else short(reward)
            if world.reward_rule != "state" and utility is not None and self.layer != "visits":
                note = f"worth {number(utility, 2)}"
            return Tile("exit", exit_colour(reward), text, note=note, teleport=letter)
        fill, text, wedges = UNKNOWN, "", []
        if self.layer == "visits":
            if visits:
                fill = mix(NEUTRAL, RASPBERRY, round(0.45 * log(1 + visits) / self.busiest, 2))
            text, note = count(visits) if self.numbers else "", ""
        elif utility is not None:
            fill, text = self._shown(utility)
            if self.wedges and cell in estimate.q_values:
                fill = NEUTRAL
                for action, q in estimate.q_values[cell].items():
                    colour, figure = self._shown(q)
                    wedges.append((action, colour, figure * self.wedge_numbers))
        jump = world.teleports.get(cell)
        return Tile(
            "start" if cell == world.start else "floor",
            fill,
            text,
            () if jump else _arrows(estimate, cell, self.ties),
            jump.reward if jump else world.rewards.get(cell),
            note,
            tuple(wedges),
            self.ties,
            world.wind[cell[0] - 1] if world.wind else 0,
            letter,
        )

    def _shown(self, value: float | None) -> tuple[str, str]:
        if value is None:
            return UNKNOWN, "?"
        if not self.numbers:
            return heat(value, self.scale), ""
        return heat(value, self.scale), terse(value) if self.cramped else short(value, self.places)


def _arrows(estimate: Estimate, cell: Cell, ties: bool) -> tuple[str, ...]:
    if cell not in estimate.policy:
        return ()
    action = estimate.policy[cell]
    best = estimate.best(cell) if ties else ()
    return tuple(best) if action in best else (action,)


def _teleport_letters(world: World) -> dict[Cell, str]:
    """A for the first teleport in reading order, and A′ for where it leads."""
    sources = sorted(world.teleports, key=lambda cell: (-cell[1], cell[0]))
    letters = dict(zip(sources, cycle(ascii_uppercase)))
    return {world.teleports[cell].to: f"{letter}′" for cell, letter in letters.items()} | letters


def terse(value: float) -> str:
    """A number in about as much room as −.12 takes."""
    if abs(value) < 0.995:
        return short(value).replace("0.", ".")
    return short(value, 1 if abs(value) < 9.95 else 0)


def _differing(old: Mapping[Cell, object], new: Mapping[Cell, object]) -> set[Cell]:
    if [*old] == [*new]:  # as is usual, and needs no looking up
        return set(compress(new, map(ne, old.values(), new.values())))
    return {cell for cell in {*old, *new} if old.get(cell) != new.get(cell)}


def _busiest(estimate: Estimate) -> float:
    return log(1 + max(estimate.visits.values(), default=1))


def count(visits: int) -> str:
    return str(visits) if visits < 1000 else short(visits, 0)


def grid_text(world: World, estimate: Estimate = NOTHING, ties: bool = False) -> str:
    """The picture in words, for screen readers: a row at a time, from the top."""

    def words(cell: Cell) -> str:
        if cell in world.walls or cell in world.cliffs:
            return "wall" if cell in world.walls else "cliff"
        if cell in world.exits:
            worth = None if world.reward_rule == "state" else estimate.utilities.get(cell)
            known = "" if worth is None else f" worth {number(worth, 2)}"
            return f"exit {symbol(world, cell)}{known}"
        text = short(estimate.utilities[cell]) if cell in estimate.utilities else "unknown"
        if actions := _arrows(estimate, cell, ties):
            text += " " + " or ".join(actions)
        if jump := world.teleports.get(cell):
            text += f" teleport to {cell_name(jump.to)} for {signed(jump.reward)}"
        if cell in world.rewards:
            text += f" reward {signed(world.rewards[cell])}"
        return "start " + text if cell == world.start else text

    wind = f" Wind by column: {', '.join(map(str, world.wind))}." * any(world.wind)
    rows = " ".join(
        f"Row {row}: {', '.join(words((column, row)) for column in range(1, world.columns + 1))}."
        for row in range(world.rows, 0, -1)
    )
    return rows + wind


def _draw_axes(ui: Canvas, frame: Frame) -> None:
    window, every = frame.window, 1 if frame.side >= 18 else 5
    columns, rows = frame.shown()
    for column in columns:
        x = frame.box((column, 1)).cx
        if (column % every == 0 or column == 1) and window.x < x < window.right:
            ui.text(str(column), x, window.bottom + AXIS / 2, TINY, MUTED, "centre")
    for row in rows:
        y = frame.box((1, row)).cy
        if (row % every == 0 or row == 1) and window.y < y < window.bottom:
            ui.text(str(row), window.x - AXIS / 2, y, TINY, MUTED, "centre")
