"""Kept groups, groups that wait and partial painting must end in the picture of a fresh start."""

from math import inf

import pygame
import pytest

from game import events
from game.scenes.places import PLACES
from game.ui.painter import Painter
from tests.game.harness import Game
from tests.game.monkey import Monkey


def catch_up(game):
    """Frames in which no time passes, until nothing is left over. False if work goes on."""
    quiet = 0
    for _ in range(60):
        presented, inputs = game.host.presented, game.app.display.toolkit.inputs
        game.frame(0)
        changed = (presented, inputs) != (game.host.presented, game.app.display.toolkit.inputs)
        quiet = 0 if changed or game.app.shell.jobs.get(game.app.shell.place) else quiet + 1
        if quiet > 5 and not game.app.display.behind:
            return True
    assert quiet < 20, "some group never gets its turn"
    return False


def controls(game):
    found = game.app.display.toolkit.input.controls.values()
    return [(c.id, c.label, c.on, c.enabled) for c in found]


def assert_as_if_afresh(game):
    display, kept = game.app.display, controls(game)
    display.toolkit.groups = {}
    display.describe(game.app._build, inf)
    fresh = pygame.Surface(game.host.screen.size, depth=32)
    Painter(fresh).paint(display._marks)
    assert kept == controls(game)
    alike = pygame.transform.threshold(None, fresh, None, (1, 1, 1), None, 0, game.host.screen)
    assert alike == fresh.width * fresh.height
    display.paint()


@pytest.mark.parametrize(
    "link",
    [*PLACES, "levels?level=all-sweets", "trees?table=deliveries&algorithm=cart&tab=grow&step=9"],
)
def test_a_game_that_never_has_time_catches_up(link):
    monkey, checked = Monkey(3, link.partition("?")[0], budget=0), 0
    game = monkey.game
    game.open(link)
    for _ in range(50):
        monkey.play(2)
        game.send(events.Pointer("move", *monkey.point()))
        if catch_up(game) and not game.app.display.dialog:  # behind one, a view stands still
            assert_as_if_afresh(game)
            checked += 1
    assert checked > 10


def test_panels_wait_in_turn_but_input_meets_them_as_they_will_be():
    game = Game("consult", budget=0)
    game.settle()
    game.press("1")
    assert game.app.display.behind
    assert game.app.behind
    game.send(events.Activate("undo"))  # Back, which the panel that waits has not enabled yet
    game.settle()
    assert not game.app.behind
    assert game.shows("Answer, and I will find")


def test_hovering_and_releasing_a_key_rebuild_no_other_group():
    game = Game("chess")
    game.settle()
    toolkit = game.app.display.toolkit
    before = dict(toolkit.groups)
    game.send(events.Pointer("move", *game.middle("Lost")), events.Key("l", down=False))
    assert [name for name in before if toolkit.groups[name] is not before[name]] == ["question"]
