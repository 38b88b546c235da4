"""The warehouse floor from above: its walls, shelves and dock, and the robot at work on it."""

from collections.abc import Sequence
from itertools import pairwise

from game.rules.board import SHELF, WALL, Board, Cell
from game.rules.delivery import Journey, Step
from game.rules.routes import point_on
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import arc, ease, ease_out, lerp
from game.ui.theme import CARD, COCOA, GOLD, RASPBERRY, TINY, Style
from game.views.robot import Mood, robot
from game.views.sweet import sweet
from learning.tables.table import Row

FLOOR, _TILE = "#F8ECD5", "#F3E3C6"
_WOOD, _WOOD_EDGE, _TRAY = "#D9A566", "#A8703A", "#FFF8EA"
_BRICKS = (
    '<rect x="3" y="5" width="94" height="93" rx="13" fill="#5C3D2B"/>'
    '<rect x="3" y="2" width="94" height="86" rx="13" fill="#80593F"/>'
    '<path d="M5 31h90M5 60h90M50 4v27M27 31v29M73 31v29M50 60v26" stroke="#684630"'
    ' stroke-width="4" stroke-linecap="butt"/>'
)
_DOCK = (
    f'<rect x="3" y="3" width="94" height="94" rx="13" fill="{GOLD}"/>'
    + "".join(
        f'<path d="M{x} 92l10-14h10l-10 14zM{x} 22l10-14h10l-10 14z" fill="{COCOA}"/>'
        for x in (14, 40, 66)
    )
    + '<rect x="9" y="26" width="82" height="48" rx="6" fill="#FFE9BD"/>'
)


class BoardView:
    """One frame of a board in a square box. Draw the floor, then shelves, then the journey."""

    def __init__(self, ui: Canvas, box: Box, board: Board) -> None:
        self._ui, self._board = ui, board
        # Whole device pixels for each cell keep the tiles even.
        self.side = max(1, int(min(box.w, box.h) * ui.scale / board.size)) / ui.scale
        self.box = box.centred(self.side * board.size)

    def cell(self, cell: tuple[float, float]) -> Box:
        side = self.side
        return Box(self.box.x + cell[1] * side, self.box.y + cell[0] * side, side, side)

    def floor(self) -> None:
        ui, board = self._ui, self._board
        ui.rect(self.box, FLOOR, self.side * 0.16)
        for row in range(board.size):
            for column, tile in enumerate(board[row]):
                box = self.cell((row, column))
                if tile == WALL:
                    ui.svg(box, _BRICKS)
                elif tile != SHELF and (row + column) % 2:
                    ui.rect(box.inset(1), _TILE, self.side * 0.12)
        dock = self.cell(board.dock)
        ui.svg(dock, _DOCK)
        if self.side * 0.26 >= TINY.size:
            ui.text("dock", dock.cx, dock.cy, Style(self.side * 0.26, True), COCOA, "centre")

    def shelf(self, cell: Cell, features: Row, stock: int = 0, faded: bool = False) -> None:
        """A shelf that shows which sweet belongs on it, and how many it has been given."""
        ui, box = self._ui, self.cell(cell)
        wood, edge = ("#EBD8BA", "#DFC8A4") if faded else (_WOOD, _WOOD_EDGE)
        ui.svg(
            box,
            f'<rect x="2" y="6" width="96" height="92" rx="13" fill="{edge}"/>'
            f'<rect x="2" y="2" width="96" height="89" rx="13" fill="{wood}"/>'
            f'<rect x="8" y="8" width="84" height="77" rx="9" fill="{_TRAY}"/>',
        )
        sweet(ui, box.centred(self.side * 0.74).moved(0, -self.side * 0.035), features, faded)
        if stock:
            style, text = Style(max(TINY.size, self.side * 0.23), True), str(stock)
            h = style.size + 2
            w = max(h, ui.width(text, style) + 6)
            out = max(0, h - self.side * 0.45)  # on a small shelf, it must leave the sweet in sight
            tag = Box(box.right - w, box.bottom - h + out, w, h)
            ui.rect(tag, COCOA, h / 2)
            ui.text(text, tag.cx, tag.cy, style, CARD, "centre")

    def ring(self, cell: Cell, colour: str = RASPBERRY) -> None:
        self._ui.rect(self.cell(cell).inset(-1), None, self.side * 0.18, colour, 3)

    def route(self, cells: Sequence[Cell], done: float = 0) -> None:
        """The dots of a route, less the share that is behind the robot."""
        for number, ((r1, c1), (r2, c2)) in enumerate(pairwise(cells)):
            for third in (1, 2, 3):
                if number + third / 3 > done * (len(cells) - 1):
                    at = self.cell((lerp(r1, r2, third / 3), lerp(c1, c2, third / 3)))
                    self._ui.circle(at.cx, at.cy, max(1.5, self.side * 0.06), RASPBERRY)

    def robot(
        self, at: tuple[float, float], mood: Mood = "calm", facing: tuple[int, int] = (0, 0)
    ) -> None:
        box = self.cell(at).inset(-self.side * 0.08).moved(0, -self.side * 0.12)
        robot(self._ui, box, mood, facing)

    def journey(self, journey: Journey, step: Step, share: float, calm: bool, glad: bool) -> None:
        """The robot and its sweet, a share of the way through one step."""
        phase, moved = step.phase, lerp(share, ease(share), 0.6)
        row, column = at = point_on(step.route, moved)
        next_row, next_column = point_on(step.route, min(1, moved + 0.01))
        facing = _sign(next_column - column), _sign(next_row - row)
        if phase == "arrive":
            self.route(journey.steps[1].route)
        elif phase in ("fetch", "carry"):
            self.route(step.route, moved)
        if phase in ("name", "carry", "shelve"):
            self.ring(journey.shelf)
        held, dock = (row - 0.78, column), self._board.dock
        where: tuple[float, float] = held
        if phase == "arrive":
            where = (dock[0] - (0 if calm else 1.5 * (1 - ease_out(share))), dock[1])
        elif phase == "fetch":
            where = (dock[0] - 0.78 * ease(1 - abs(row - dock[0]) - abs(column - dock[1])), dock[1])
        elif phase == "shelve":
            flown, hop = ease(share), 0 if calm else 0.5 * arc(share)
            where = (
                lerp(held[0], journey.shelf[0], flown) - hop,
                lerp(held[1], journey.shelf[1], flown),
            )
        mood: Mood = "thinking" if phase == "ask" else "calm"
        if phase in ("name", "shelve"):
            mood = "happy" if glad else "puzzled"
            at = (row - (0 if calm else 0.18 * arc(share)), column)
        self.robot(at, mood, facing)
        sweet(self._ui, self.cell(where).centred(self.side * 0.8), journey.features)


def _sign(value: float) -> int:
    return (value > 1e-9) - (value < -1e-9)
