"""How a player wins each level, and the naive answer to it, as actions on screen.

A plan is a list of steps: a control's label to press, `space`, or (a slider's label, a value).
"""

from game.rules.levels.catalogue import reading_levels
from learning.work import finish
from tests.game.harness import Game


def built_in_levels():
    return finish(reading_levels())


def ask(*questions):
    return [f"Ask {question}" for question in questions]


def cut(value):
    return ["Ask mass ≥", ("Cut mass at", value)]


def prune(*places):
    return [step for place in places for step in (f"Card {place}:", "Prune this card")]


def buy(*masses):
    return [f"Buy shape {'ring' if mass == 45 else 'round'}, mass {mass} g" for mass in masses]


def order(*names):
    return [f"Order from {name}" for name in names]


SAFE = [("Each step", -0.04), ("Stepping in syrup", -1)]
FINAL_TREE = [*ask("shape is heart", "colour is red"), *cut(55), "Job: 2"]

WINNING = {
    "first-order": ask("shape is heart"),
    "hidden-sweet": ask("shape is round", "shape is heart", "colour is red", "size is"),
    "scales": [*cut(72), "Next tray", *cut(38)],
    "patrons": ask("Patrons", "Hungry"),
    "all-sweets": ask(
        "size is small",
        "colour is brown",
        "colour is green",
        "shape is heart",
        "size is big",
        "colour is gold",
        "colour is purple",
        "colour is red",
        "colour is white",
        "colour is pink",
    ),
    "razor": ask("shape is heart", "shape is round", "size is"),
    "batch-number": ask("colour", "shape"),
    "xor": ask("colour is", "shape is", "shape is"),
    "noisy-scale": prune("1.1", "1.2"),
    "budget": buy(10, 125, 45, 65, 95, 80, 75),
    "worth": ["Take all the walks", ("Your estimate", 0.6)],
    "spill": SAFE,
    "suppliers": order("Cherry", "Honey", "Minty", "Plum", "Cherry", *["Minty"] * 15),
    "cheat": [("Each step", -0.1), ("Bonus in a scanner", 0.08)],
    "grand-opening": [*FINAL_TREE, *SAFE],
}
NAIVE = {
    "first-order": ask("colour is red"),
    "hidden-sweet": ask(
        "colour is red", "colour is gold", "shape is round", "shape is ring", "size is"
    ),
    "scales": [*cut(64), "Next tray", *cut(30)],
    "patrons": ask("Type", "Hungry"),
    "all-sweets": ask(
        "colour is black",
        "colour is purple",
        "colour is white",
        "colour is green",
        "colour is brown",
        "colour is pink",
        "colour is red",
        "size is big",
    ),
    "razor": ask(
        "shape is stick", "colour is purple", "colour is green", "shape is heart", "size is"
    ),
    "batch-number": ask("batch"),
    "xor": ask(
        "size is small",
        "colour is",
        "shape is",
        "size is big",
        "colour is",
        "colour is",
        "shape is",
    ),
    "noisy-scale": [],
    "budget": buy(10, 15, 20, 25, 30, 35, 40, 45, 50, 55),
    "worth": ["Take all the walks", ("Your estimate", -0.2)],
    "spill": [("Stepping in syrup", -2), ("Each step", -0.2)],
    "suppliers": order(*["Cherry"] * 20),
    "cheat": [],
    "grand-opening": FINAL_TREE,
}


def opened(level, **options):
    game = Game(f"levels?v=1&level={level}", **options)
    game.until(lambda: game.shows("Your best") or game.shows("Hearts left"))
    return game


def on_map(**options):
    game = Game("levels?level=map", **options)
    game.settle()
    return game


def act(game, plan, touch=False):
    for step in plan:
        if isinstance(step, tuple):
            slide(game, *step, touch)
        else:
            game.click(step, touch)
        game.wait(0.6, step=0.2)


def slide(game, label, value, touch=False):
    """Press the slider's track where the value lies."""
    _, y = game.middle(label)
    slider = game.find(label)
    (x, _, w, _), (low, _, high) = slider.box, slider.span
    game.click_at(x + 10 + (w - 20) * (value - low) / (high - low), y, touch)


def work_shift(game):
    """Start the shift, skip it, and give the stars that the log reports."""
    before = len(game.log)
    if game.scene.page.phase == "work":
        game.press("space")
    game.until(lambda: game.scene.page.stage.pace)
    if game.scene.page.phase == "shift":
        game.press("space")
    game.settle()
    return int([line for line in game.log[max(0, before - 1) :] if "of 3 stars" in line][-1][-12])
