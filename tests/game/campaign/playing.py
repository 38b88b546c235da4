"""Playing the campaign through its controls, as a user would."""

import json

from game import events
from game.rules.campaign.driving import TURNS
from game.rules.campaign.floor import NAMES
from game.rules.campaign.tasks import make_task
from game.rules.campaign.voting import ROBOTS
from tests.game.campaign.prove import PUZZLES
from tests.game.harness import Game

PHONE = (390, 844)


def opened(level, **options):
    game = Game(f"levels?level={level}", **options)
    game.settle()
    return game


def having_won(count):
    """Storage in which the first few orders are filled."""
    stars = dict.fromkeys([*PUZZLES][:count], 3)
    return {"progress": json.dumps({"version": 1, "stars": stars, "rush": 0})}


def stars(game):
    return json.loads(game.host.storage.get("progress", '{"stars": {}}'))["stars"]


def click_id(game, id, touch=False):
    """Twin sweets have the same label, so this goes by a control's id."""
    game.find("Shop")
    controls = game.app.display.toolkit.input.controls
    if controls[id].reveal:
        game.send(events.Focus(id))
    box = game.app.display.toolkit.input.controls[id].box
    game.wait(0.7, 0.35)
    game.click_at(box.cx, box.cy, touch)


def make_moves(game, id, play, touch=False):
    task = make_task(PUZZLES[id].rules)
    for kind, number in play:
        if kind == "d":
            game.click(TURNS[number].capitalize(), touch)
        elif kind == "c":
            game.click(f"Cover {getattr(task, 'sorting', task).sensors[number]}", touch)
        elif kind in NAMES:
            if not hasattr(task, "floor"):
                game.click(NAMES[kind].capitalize(), touch)
            click_id(game, f"Square {number}", touch)
        else:
            if kind in ROBOTS:
                game.click(ROBOTS[kind], touch)
            click_id(game, f"{'Sample' if kind == 'r' else 'Sweet'} {number + 1}", touch)


def teach(game):
    game.press("t")
    game.until(lambda: not game.busy, step=0.25)


def screen(game):
    game.find("Shop")
    return [(widget.label, widget.value, widget.on) for widget in game.host.widgets]
