from collections import deque
from itertools import pairwise, product
from random import Random

import pytest

from game.rules.board import Board, warehouse_board
from game.rules.delivery import plan_journey
from game.rules.routes import route
from game.rules.warehouse import Warehouse


@pytest.fixture
def log():
    return []


@pytest.fixture
def warehouse(log):
    return Warehouse(warehouse_board(), 0, log.append)


def distances(board, start):
    """Breadth-first search, as an oracle for A*."""
    found, frontier = {start: 0}, deque([start])
    while frontier:
        cell = frontier.popleft()
        for neighbour in board.neighbours(cell):
            if neighbour not in found:
                found[neighbour] = found[cell] + 1
                frontier.append(neighbour)
    return found


def test_the_board_is_ten_by_ten_with_the_reports_dock():
    board = warehouse_board()
    assert [len(board[row]) for row in range(board.size)] == [10] * 10
    assert (board[9][0], board.dock, len(board.shelves)) == ("D", (9, 0), 27)


@pytest.mark.parametrize("seed", range(40))
def test_routes_are_shortest_on_random_floors(seed):
    random = Random(seed)
    tiles = ["D", "R", *random.choices(".#", (3, 1), k=62)]
    random.shuffle(tiles)
    board = Board(" ".join("".join(tiles[n : n + 8]) for n in range(0, 64, 8)))
    shortest = distances(board, board.start).get(board.dock)
    if shortest is None:
        with pytest.raises(ValueError, match="No route"):
            route(board, board.start, [board.dock])
        return
    cells = route(board, board.start, [board.dock])
    assert (cells[0], cells[-1], len(cells) - 1) == (board.start, board.dock, shortest)
    assert all(b in board.neighbours(a) for a, b in pairwise(cells))


def test_every_delivery_from_anywhere_takes_under_twelve_seconds(warehouse):
    board = warehouse.board
    far = sorted(distances(board, board.dock).items(), key=lambda pair: pair[1])[-3:]
    for (start, _), (name, features) in product(far, warehouse.catalogue.items()):
        journey = plan_journey(board, warehouse.shelves, warehouse.tree, start, features)
        assert journey.prediction == name
        assert journey.steps[-1].route[-1] in board.neighbours(warehouse.shelves[name])
        assert sum(step.seconds for step in journey.steps) < 12


def test_orders_queue_and_none_is_lost(warehouse, log):
    for _ in range(25):
        warehouse.order()
    warehouse.advance(25 * 12)
    assert (warehouse.shelved, warehouse.wrong, warehouse.step) == (25, 0, None)
    delivered = [line.removeprefix("Delivered: ") for line in log[0::2]]
    assert log[1::2] == [f"Recognised: {name}" for name in delivered]


def test_a_sweet_goes_to_the_shelf_of_the_prediction_even_if_that_is_wrong(warehouse, log):
    warehouse.tree = warehouse.tree.cut(lambda node: True)  # it calls everything Mars
    warehouse.order(("gold", "pack", 100, "big"))
    warehouse.skip()
    assert log == ["Delivered: Haribo", "Recognised: Mars"]
    assert (warehouse.stock, warehouse.wrong) == ({"Mars": 1}, 1)
    assert warehouse.robot in warehouse.board.neighbours(warehouse.shelves["Mars"])


def test_an_unseen_sweet_is_shelved_but_is_neither_right_nor_wrong(warehouse, log):
    warehouse.order(("blue", "ring", 199, "small"))
    warehouse.skip()
    assert log[0] == "Delivered: Mystery sweet"
    assert (warehouse.shelved, warehouse.wrong) == (1, 0)
