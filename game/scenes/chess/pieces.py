"""The board that the player handles: by dragging, by two taps, or by the arrow keys and Enter."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from game.events import Key
from game.rules.endgame import Quiz
from game.ui.control import Control, Drag
from game.ui.layout import Box
from game.ui.motion import clamp, ease, lerp
from game.ui.screen import Screen
from game.ui.theme import COCOA, XS, S
from game.views.chessboard import Chessboard, Point, piece
from learning.applications.endgame.board import TAKEN, name
from learning.applications.endgame.features import PIECES

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_PLIES_A_SECOND = 2.2


class Pieces:
    def __init__(
        self, quiz: Quiz, move: Callable[[int, int], object], announce: Callable[[str], object]
    ) -> None:
        self._quiz, self._move, self._announce = quiz, move, announce
        self.ply = 0
        """How much of the winning line is played."""
        self._played = 0.0
        self._cursor = quiz.position.rook
        self._picked: int | None = None  # a piece that waits for its square
        self._was_picked = False
        self._carried: Point | None = None

    def reset(self) -> None:
        self.ply, self._played, self._picked, self._carried = 0, 0, None, None

    def update(self, seconds: float, calm: bool) -> bool:
        step = 3 if calm else seconds * _PLIES_A_SECOND * (1 if self.ply > self._played else 3)
        before, self._played = (
            self._played,
            self._played + clamp(self.ply - self._played, -step, step),
        )
        return before != self.ply

    def build(self, ui: Screen, card: Box, arrows: bool) -> None:
        board = Chessboard(card.inset(XS if ui.narrow else S))
        ui.group("squares", card, partial(self._ground, ui, card, board), sealed=True)
        state = card, arrows, self._quiz.position, self._played
        ui.group("pieces", state, partial(self._pieces, ui, board, arrows))

    def _pieces(self, ui: Screen, board: Chessboard, arrows: bool) -> None:
        quiz = self._quiz
        where = ", ".join(
            f"{who} {name(at)}" for who, at in zip(PIECES, quiz.position, strict=True)
        )
        control = ui.add(Control("application", "The board", board.box, value=where, key=self._key))
        control.drag = partial(self._drag, board)
        if self._picked is not None:
            board.light(ui, quiz.position[self._picked])
        if self._carried and (over := board.square_at(*self._carried)) is not None:
            board.light(ui, over)
        if ui.input.focus == control.id and ui.input.by_keyboard:
            ui.rect(board.cell(self._cursor), None, 4, COCOA, 3)
        positions = [quiz.position, *(move.after for move in quiz.line)]
        moves = [
            (ply, *next((a, b) for a, b in zip(before, after, strict=True) if a != b != TAKEN))
            for ply, (before, after) in enumerate(pairwise(positions), 1)
            if arrows and ply > self._played + 0.99
        ]
        for ply, start, end in moves:
            board.arrow(ui, start, end, white=ply % 2 == 1)
        done = int(self._played)
        before, after = positions[done], positions[min(done + 1, len(positions) - 1)]
        for number in sorted(range(4), key=lambda n: (n == self._picked, after[n] != TAKEN)):
            if before[number] == TAKEN:
                continue
            start, end = before[number], before[number] if after[number] == TAKEN else after[number]
            (x0, y0), (x1, y1), share = (
                board.middle(start),
                board.middle(end),
                ease(self._played % 1),
            )
            place = Box.around(lerp(x0, x1, share), lerp(y0, y1, share), board.side)
            if self._carried and number == self._picked:
                place = Box.around(*self._carried, board.side * 1.2)
            piece(ui, place, number)
        for ply, start, end in moves if len(quiz.line) > 1 else ():
            board.ply_number(ui, start, end, ply)

    def _ground(self, ui: Screen, card: Box, board: Chessboard) -> None:
        ui.card(card)
        ui.picture(board.frame, "chessboard", lambda ui, box: Chessboard(box).squares(ui))

    def _drag(self, board: Chessboard, drag: Drag) -> None:
        square, position = board.square_at(drag.x, drag.y), self._quiz.position
        if drag.phase == "start":
            if self.ply:
                self.reset()
            elif square is not None and square in position:
                self._was_picked = self._picked == position.index(square)
                self._picked = position.index(square)
        elif self._picked is None:
            return
        elif drag.phase == "move":
            self._carried = drag.x, drag.y
        else:
            self._carried = None
            if square is not None and square not in position:
                self._move(self._picked, square)
            elif self._was_picked or not drag.tap:
                self._picked = None

    def _key(self, key: Key) -> bool:
        position = self._quiz.position
        if key.name in _STEPS:
            right, up = _STEPS[key.name]
            file, rank = clamp(self._cursor % 8 + right, 0, 7), clamp(self._cursor // 8 + up, 0, 7)
            self._cursor = int(rank * 8 + file)
            there = PIECES[position.index(self._cursor)] if self._cursor in position else "empty"
            self._announce(f"{name(self._cursor)}, {there}")
        elif key.name != "enter":
            return False
        elif self._cursor in position:
            number, picked = position.index(self._cursor), self._picked
            self.reset()
            self._picked = None if number == picked else number
            self._announce(f"{PIECES[number]} {'put down' if number == picked else 'picked up'}")
        elif self._picked is not None:
            self._move(self._picked, self._cursor)
        return True
