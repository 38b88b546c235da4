from functools import partial
from random import Random

import pytest

from game import events
from game.rules import drive
from learning.applications.flight import school
from learning.applications.flight.log import recording
from learning.applications.flight.simulator import CLIMB, DIVE, HOLD
from tests.game.harness import Game

SIZES = [(1280, 676), (1024, 724), (390, 800), (768, 980), (844, 346), (120, 90)]


@pytest.fixture(autouse=True)
def small_school(monkeypatch):
    courses = school.EXAM_COURSES[:10]
    monkeypatch.setattr(drive, "recording", partial(recording, 6000))
    monkeypatch.setattr(drive, "examining", partial(school.examining, courses=courses))
    monkeypatch.setattr(drive, "examining_tree", partial(school.examining_tree, courses=courses))


def test_a_teacher_flies_a_course_and_the_screen_then_rests():
    game = Game("drive")
    game.press("space")
    game.until(lambda: not game.busy, step=0.25)
    assert game.log[-1].startswith("Dozy cleared ")
    assert game.shows("Now grow a tree")
    course = game.scene.course
    game.press("space")
    assert (game.scene.course, game.scene.flying) == (course + 1, True)


def test_a_flight_does_not_depend_on_the_frame_rate():
    flights = []
    for step in (1 / 60, 0.21):
        sortie = drive.School().sortie("muddle", 1234)
        while not sortie.flight.is_over:
            sortie.advance(step)
        flights.append((sortie.flight.y, sortie.flight.touched))
    assert flights[0] == flights[1]


def test_the_grown_tree_takes_the_controls_is_explained_and_downloads():
    game = Game("drive")
    game.click("Grow a tree")
    game.click("Cancel")
    game.settle()
    assert not game.scene.school.trees
    game.press("g")
    game.until(lambda: game.scene.who == "pruned")
    marks = game.scene.school.marks
    assert marks["pruned"].score > max(marks[who].score for who in drive.SCRIPTED)
    assert game.shows(f"{marks['pruned'].score:.1%} clean gates")
    game.wait(1)
    assert game.shows(" → ")
    game.click("Download as C")
    assert b"const char *predict(" in game.host.saved["pruned-pilot.c"]
    game.click("Why does pruning help?")
    game.wait(0.2)
    assert game.shows("The pruned tree repeats")
    assert not game.scene.flying
    for size in SIZES:
        game.resize(*size)
    game.press("escape")
    for size in SIZES:
        game.resize(*size)


def test_keys_buttons_and_the_course_itself_all_steer():
    game = Game("drive", size=(390, 800))

    def held(down, up):
        game.send(down)
        game.wait(0.2)
        action = game.scene.sortie.action
        game.send(up)
        game.wait(0.2)
        assert game.scene.sortie.action == HOLD
        return action

    def touched(x, y):
        return held(*(events.Pointer(phase, x, y, touch=True) for phase in ("down", "up")))

    assert held(events.Key("up"), events.Key("up", down=False)) == CLIMB
    assert game.scene.who == "you"
    assert touched(*game.middle("Dive")) == DIVE
    x, y = game.middle("The course")
    assert (touched(x, y - 40), touched(x, y + 40)) == (CLIMB, DIVE)


def test_a_minute_of_late_and_unsteady_flying_makes_a_watchable_clone():
    game, random, seen = Game("drive?pilot=you"), Random(0), [0] * 3
    game.press("c")
    assert "Fly for at least" in game.log[-1]
    while game.scene.school.seconds_logged < 60:
        if not game.scene.flying:
            game.press("space")
        seen.append(game.scene.sortie.readings[0])
        aim = seen[-2] + random.gauss(0, 1.5)
        game.host.queue += [events.Key("up", down=aim > 4), events.Key("down", down=aim < -4)]
        game.frame(2 / drive.TICKS_A_SECOND)
    game.click("Clone me")
    game.until(lambda: game.scene.who == "clone")
    assert game.scene.school.marks["clone"].score > 0.5
    game.click("Forget my flying")
    assert not game.scene.school.log
    game.click("Undo that")
    again = game.reload()
    again.until(lambda: again.scene.who == "clone")
    assert again.scene.school.log.rows == game.scene.school.log.rows
    assert again.scene.school.marks["clone"] == game.scene.school.marks["clone"]


@pytest.mark.parametrize("pilot", ["pruned", "jumpy", "you"])
def test_a_reload_returns_to_the_flight_even_while_its_tree_grows(pilot):
    game = Game(f"drive?pilot={pilot}")
    assert f"pilot={pilot}" in game.reload().host.link()
    game.until(lambda: game.scene.who == pilot)
    if not game.scene.flying:
        game.press("up" if pilot == "you" else "space")
    game.wait(2, step=0.2)
    game.press("space")
    again = game.reload()
    again.settle()
    assert again.scene.who == pilot
    assert again.scene.sortie.flight.tick == game.scene.sortie.flight.tick > 20
    assert again.scene.sortie.flight.y == game.scene.sortie.flight.y


def test_a_link_restores_the_pilot_and_the_course():
    game = Game("drive?v=1&pilot=unpruned&course=4321")
    game.until(lambda: game.scene.who == "unpruned")
    assert game.scene.sortie.flight.seed == 4321
    game.open("drive?v=1&pilot=biggles&course=1")
    assert "damaged" in game.log[-1]
    assert game.scene.course == 1


@pytest.mark.parametrize("size", [(390, 800), (844, 346)])
def test_the_lit_path_is_within_reach_and_is_the_move_just_made(size):
    game = Game("drive?v=1&pilot=pruned", size=size)
    game.until(lambda: game.scene.who == "pruned")
    game.wait(0.2)
    assert game.shows("Open Tree to see its path")
    game.click("Panel: Tree")
    for _ in range(12):
        game.wait(0.3)
        game.press("space")
        assert game.shows(f"→\u00a0{game.scene.sortie.action}")
        game.press("space")
