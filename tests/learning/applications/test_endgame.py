import ast
from itertools import islice
from pathlib import Path
from random import Random

import chess
import pytest

from learning.applications.endgame import features
from learning.applications.endgame.board import Position, canonical, distance, fault
from learning.applications.endgame.features import DESIGNED, designed_features, raw_squares
from learning.applications.endgame.sample import random_positions, sampling
from learning.applications.endgame.solver import is_lost, winning_line
from learning.tables.builtin import builtin_table
from learning.trees.evaluation import cross_validate
from learning.trees.settings import Settings
from learning.work import finish


def at(squares):
    return Position(*map(chess.parse_square, squares.split()))


def board_of(position):
    board = chess.Board(None)
    for square, symbol in zip(position, "KRkn", strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    return board


def black_has_lost(board):
    if board.is_checkmate():
        return True
    recapture = any(board.is_capture(move) for move in board.legal_moves)
    return bool(board.rooks and not board.knights and not board.is_stalemate() and not recapture)


def after_each_move(board, verdict):
    for move in list(board.legal_moves):
        board.push(move)
        result = verdict(board)
        board.pop()
        yield result


def white_wins(board, plies):
    def wins(board):
        if black_has_lost(board):
            return True
        if plies == 1 or board.is_stalemate():
            return False
        return all(after_each_move(board, lambda board: white_wins(board, 1)))

    return any(after_each_move(board, wins))


def crowded(position):
    """Pieces close together, where the pins, mates and stalemates are."""
    return all(distance(square, position.black_king) <= 2 for square in position)


SAMPLE = [*islice(random_positions(1), 100), *islice(filter(crowded, random_positions(2)), 100)]


def test_the_solver_agrees_with_python_chess():
    truths = [white_wins(board_of(position), 3) for position in SAMPLE]
    assert [is_lost(position) for position in SAMPLE] == truths
    assert 40 < sum(truths) < 160


def test_legality_agrees_with_python_chess():
    random = Random(0)
    for _ in range(2000):
        position = Position(*random.sample(range(64), 4))
        assert (fault(position) is None) == board_of(position).is_valid()


def test_each_winning_line_is_legal_well_written_and_ends_in_a_loss():
    for position in SAMPLE:
        board, line = board_of(position), winning_line(position)
        assert bool(line) == is_lost(position)
        for move in line:
            played = board.parse_san(move.text)
            assert board.san(played) == move.text
            board.push(played)
        assert not line or black_has_lost(board)


@pytest.mark.parametrize(
    ("squares", "line"),
    [("f6 e4 h6 g1", ["Rh4#"]), ("a1 e1 h8 e5", ["Rxe5"]), ("a1 e1 f6 e5", [])],
)
def test_known_positions(squares, line):
    assert [move.text for move in winning_line(at(squares))] == line


def test_mirror_images_have_the_same_features_but_other_squares():
    for position in SAMPLE:
        assert designed_features(position) == designed_features(canonical(position))
    assert raw_squares(at("a1 e1 h8 e5")) == list("a1e1h8e5")
    assert raw_squares(at("h1 d1 a8 d5")) == list("a1e1h8e5")  # its mirror image


@pytest.mark.parametrize(
    ("squares", "where"),
    [
        ("a1 d1 b6 g6", "between (fork)"),
        ("a1 h1 b6 g6", "behind knight (pin)"),
        ("h1 a1 c6 g6", "behind king (skewer)"),
        ("h1 a1 c6 g5", "none"),
    ],
)
def test_the_crossing_names_the_tactic(squares, where):
    assert dict(zip(DESIGNED, designed_features(at(squares)), strict=True))["crossing"] == where


def test_features_know_only_the_board():
    source = ast.parse(Path(features.__file__).read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(source) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [node.module for node in imports] == ["learning.applications.endgame.board"]


def test_positions_are_distinct_and_repeatable():
    positions = list(islice(random_positions(0), 3000))
    assert len(set(map(canonical, positions))) == 3000
    first, again = finish(sampling(200)), finish(sampling(200))
    assert first == again
    assert first.raw.labels == first.designed.labels


def test_pruned_id3_is_right_on_98_percent_of_unseen_positions():
    table = builtin_table("chess")
    assert len(table) == 20_000
    assert cross_validate(table, Settings("id3", prune="chi2")).accuracy >= 0.98
