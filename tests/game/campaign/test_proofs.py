"""Every puzzle is proved, and no win rests on how a tie happens to fall."""

import json
from itertools import islice
from random import Random

import pytest

from game.rules.campaign.cart import Learner
from game.rules.campaign.dispatch import Dispatch
from game.rules.campaign.floor import Floor
from game.rules.campaign.puzzles import stored_proof
from game.rules.campaign.q_learning import practising
from game.rules.campaign.solver import proving
from game.rules.campaign.sorting import Sorting
from game.rules.campaign.tasks import make_task
from game.rules.campaign.voting import Voting
from game.rules.levels.catalogue import reading_levels
from learning.mdp.solvers import value_iteration
from learning.tables.table import Table
from learning.trees.growing import grow
from learning.work import finish
from tests.game.campaign.prove import PUZZLES
from web.commands import main

TASKS = {id: make_task(puzzle.rules) for id, puzzle in PUZZLES.items()}
SORTINGS = {id: getattr(task, "sorting", task) for id, task in TASKS.items()}
SORTINGS = {id: task for id, task in SORTINGS.items() if type(task) is Sorting}
FLOORS = {id: getattr(task, "floor", task) for id, task in TASKS.items()}
FLOORS = {id: task for id, task in FLOORS.items() if isinstance(task, Floor)}


def test_there_are_thirty_puzzles_with_ids_of_their_own():
    taken = {level.id for level in finish(reading_levels())}
    assert len(PUZZLES) >= 30
    assert not PUZZLES.keys() & {*taken, "map", "rush", "shop", "next", "daily", "challenge"}


@pytest.mark.parametrize("id", PUZZLES)
def test_the_stored_proof_is_the_solvers_and_luck_seldom_wins(id):
    proof = finish(proving(TASKS[id]))
    assert proof == stored_proof(id), "run python -m tests.game.campaign.prove"
    assert proof.wins
    assert proof.random_wins < 0.05 or id in [*PUZZLES][:3]


@pytest.mark.parametrize("id", PUZZLES)
def test_nothing_that_is_said_beforehand_names_the_idea(id):
    puzzle = PUZZLES[id]
    assert puzzle.idea.lower() not in f"{puzzle.title} {puzzle.says} {puzzle.ticket}".lower()


@pytest.mark.parametrize("id", SORTINGS)
def test_a_win_holds_however_the_library_breaks_its_ties(id):
    """Its ties go by the order of rows and columns, so these are shuffled."""
    task, random = SORTINGS[id], Random(0)
    for play in islice((play for play in task.plays() if task.judge(play).won), 12):
        examples, sensors = [task.examples[n] for n in task.rows(play)], [*task.open_sensors(play)]
        for _ in range(6):
            random.shuffle(examples)
            random.shuffle(sensors)
            tree = grow(Table.from_rows([(*s.read(sensors), label) for s, label in examples]))
            assert all(tree.predict(s.read(sensors)) == task.order.label(s) for s in task.delivery)


def test_the_librarys_tree_is_the_first_reading_and_none_is_worse_than_the_worst():
    random = Random(1)

    def row():
        return random.choice("abc"), random.randrange(4), random.choice("xy"), random.choice("PQ")

    for _ in range(150):
        table, cases = Table.from_rows([row() for _ in range(5)]), [row() for _ in range(9)]
        learner, rows = Learner(table, cases), tuple(range(5))
        readings = [*learner.readings(rows)]
        own = [node.question for node in grow(table).nodes()]
        assert own in ([node.question for node in root.nodes()] for root in readings)
        worst = learner.worst_reading(rows)
        assert worst.mistakes == learner.mistakes(worst.root)
        assert worst.mistakes.bit_count() == max(learner.mistakes(r).bit_count() for r in readings)


@pytest.mark.parametrize("id", FLOORS)
def test_practice_finds_the_policy_of_value_iteration(id):
    task, play = FLOORS[id], stored_proof(id).solution
    for dock in task.docks:
        world = task.world(play, dock)
        best = value_iteration(world)
        for cell, onward in finish(practising(world)).items():
            assert set(onward) == {world.neighbour(cell, action) for action in best.best(cell)}


def test_the_campaign_has_every_kind_of_puzzle_and_ends_with_both_kinds_of_learning():
    assert {type(task).__name__ for task in TASKS.values()} >= {"Sorting", "Floor", "Driving"}
    assert any(isinstance(task, Voting) for task in TASKS.values())
    assert isinstance([*TASKS.values()][-1], Dispatch)


def test_the_command_solves_a_puzzle_a_lesson_and_a_file(capsys, tmp_path):
    lesson = finish(reading_levels())[0]
    (tmp_path / "mine.toml").write_text(lesson.text, encoding="utf-8")
    found = []
    for name in ("hearts", lesson.id, str(tmp_path / "mine.toml")):
        assert main(["level", name, "--json"]) == 0
        found += json.loads(capsys.readouterr().out)["levels"]
    assert all(level.keys() >= {"id", "par", "solution", "random_wins"} for level in found)
    assert [level["campaign"] for level in found] == [True, False, False]
    assert (found[0]["par"], found[0]["random_wins"]) == (2, 1 / (8 + 28))
    assert found[1]["solution"] == found[2]["solution"]


def test_the_command_says_the_solution_in_words_and_names_what_it_cannot_find(capsys):
    assert main(["level", "hearts"]) == 0
    assert "show the gold heart" in capsys.readouterr().out
    assert main(["level", "heartz"]) == 1
    assert "no level or file 'heartz'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("id", "said"),
    [
        ("ruby-wedding", "You want red hearts!"),
        ("batons", "You want anything between 30 and 70 g!"),
        ("party-bags", "You want anything pink, plus rings!"),
    ],
)
def test_after_a_win_the_robot_says_the_order_plainly(id, said):
    task, play = TASKS[id], stored_proof(id).solution
    assert task.remarks(play, task.judge(play)) == (said, "")
