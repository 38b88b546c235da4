"""The lab says only what is so, loses no work, and takes no gesture amiss."""

import re
from random import Random

import pytest

from game import events
from game.links import pack
from game.ui.theme import COCOA, TINY
from learning.grids.catalogue import CATALOGUE
from learning.grids.directions import COMPASS
from learning.mdp.settings import AGENT_NAMES
from tests.game.scenes.grid_player import PHONE, centre, opened, settled


def rushed(link, size=(1280, 676)):
    game = opened(link, size)
    game.press("f")
    return settled(game)


def painted():
    game = opened("grid?mode=edit")
    game.click_at(*centre(game, 1, 2))
    return game


def whole(game, label):
    control = game.app.display.toolkit.input.controls[game.find(label).id]
    return control.seen == pytest.approx(control.box)


# A sentence about a result is worked out from that result


def test_a_cell_out_of_reach_spoils_no_utilities():
    game = opened("grid?mode=edit")
    game.click_at(*centre(game, 3, 1))
    game.click("The robot: Chooses actions")
    assert game.shows("start 1.00")
    assert not game.shows("never to leave")


def test_a_near_miss_is_not_called_settling_for_less():
    game = rushed("grid?world=slippery&agent=q&step=-1.5")
    assert game.shows("(best −8.24)")
    assert not game.shows("settled for less")


def test_settling_names_the_two_exits():
    assert rushed("grid?world=maze&agent=q").shows("Its arrows lead to the exit that pays +")


def test_a_races_lesson_follows_from_its_run():
    game = rushed("grid?race=cliff")
    assert game.shows("near a cliff")
    game.click("World")
    game.click("Maze")
    game.press("f")
    assert game.shows("has the better policy.")
    assert not game.shows("cliff")
    assert not game.shows("edge")


def test_a_tie_is_called_a_tie():
    game = opened("grid?world=slippery&mode=solve&sweeps=1")
    game.click_at(*centre(game, 1, 1))
    assert game.shows("Row 1: start −0.04, −0.04, −0.04, −0.04 down.")
    assert game.shows("At (1,1) it is a tie between ↑, →, ↓ and ←")
    assert opened("grid?world=mitchell&mode=edit").shows("start 81.0 up or right")


def test_an_optimists_ties_head_for_an_exit():
    game = rushed("grid?world=random-walk&moves=actions&agent=q&explore=optimism")
    assert game.shows("Its policy is worth 1 (best 1)")


def test_the_charts_end_where_the_table_does_and_name_their_lines():
    game = rushed("grid?race=cliff")
    chart = game.find("Return per episode").value
    for learner in game.scene.context.lab.learners:
        mean = sum(learner.run.returns[-100:]) / 100
        assert re.search(f"{learner.name}: from .*? to {mean:.3g} at 500 episodes", chart)
        assert f"Return {round(mean, 2):g}".replace("-", "−") in game.find(f"{learner.name}:").label


def test_more_presses_do_not_put_off_settling():
    game = rushed("grid?world=slippery&mode=solve")
    game.press("space", "space")
    assert game.shows("Settled after 28 sweeps")


@pytest.mark.parametrize(
    ("world", "start", "exit"),
    [
        ("slippery", "An exit starts at its reward", "exit +1."),
        ("book", "Every utility", "worth 0"),
    ],
)
def test_the_start_of_value_iteration_is_told_truly(world, start, exit):
    game = opened(f"grid?world={world}&mode=solve")
    assert game.shows(start)
    assert game.shows(exit)


def test_a_refusal_goes_when_the_text_changes():
    game = opened("grid?panel=sequences")
    game.type("Your sequences", "(1,1) (3,3)")
    game.click("Use")
    assert game.shows("no step leads")
    game.type("Your sequences", "(1,1) (2,1)")
    assert not game.shows("no step leads")


def test_a_problem_is_put_in_the_screens_words():
    game = opened("grid?world=random-walk&agent=q")
    assert game.shows("is a random walk")
    assert not game.shows("lms")


# The player's things


@pytest.mark.parametrize(
    "leave",
    [
        ("Mode: Race", "Race", "Q-learning and SARSA"),
        ("Learn it", "Panel: Sequences", "Kerber's two"),
    ],
)
def test_a_painted_world_outlives_a_race_and_a_reload(leave):
    game = painted()
    for label in leave:
        game.click(label)
    assert not game.shows("wall, wall")
    game = game.reload()
    game.click("World")
    game.click("My world")
    assert game.shows("Row 2: wall, wall")


def test_a_painted_world_has_its_own_name_which_can_be_changed():
    game = painted()
    game.click_at(*centre(game, 4, 1))
    game.click("World: My world")
    game.click("Rename My world")
    game.type("New name", "Two walls")
    game.press("enter", "escape")
    assert game.shows("World: Two walls")
    game = game.reload()
    game.click_at(*centre(game, 2, 3))
    game.wait(0.5)
    [thing] = game.app.shell.things.all("world")
    assert thing.name == "Two walls"
    assert game.app.shell.things.find(thing.id, "world")[1].count("#") == 4


def test_a_shared_world_never_overwrites_ones_own_of_that_name():
    game = painted()
    game.open("grid?mode=edit&map=" + pack("name: My world\nS . . +1"))
    game.click_at(*centre(game, 3, 1))
    game.wait(0.5)
    assert [thing.name for thing in game.app.shell.things.all()] == ["My world (2)", "My world"]


def test_a_races_rates_stay_out_of_learn():
    game = opened("grid?world=slippery&agent=q&alpha=0.7")
    for label in "Mode: Race", "Race", "Q-learning and SARSA", "Mode: Learn", "Panel: Settings":
        game.click(label)
    assert (game.find("Step size").value, game.find("Exploring").value) == ("0.7", "shrinking")


def test_undo_does_not_replace_a_shared_world():
    game = opened("grid?agent=q&map=" + pack("step: -1\nS . +5"))
    game.click("Mode: Edit")
    game.press("z", control=True)
    assert game.shows("Row 1: start 3.00 right, 4.00 right, exit +5")


def test_sequences_outlast_a_change_of_agent():
    game = opened("grid?world=slippery&sequences=3,3+4,3")
    for label in "Agent", "Q-learning", "Agent", "LMS":
        game.click(label)
    assert game.find("Your sequences").value == "3,3 4,3"


@pytest.mark.parametrize(
    "presses",
    [
        ["Restart", "Rewind"],
        ["Agent", "ADP", "Undo that"],
        ["World", "Forest", "Undo that"],
        ["Clear", "Undo that"],
        ["Panel: Settings", "Seed", "Undo that", "Panel: Sequences"],
    ],
)
def test_what_goes_at_one_press_can_be_brought_back(presses):
    game = opened("grid?agent=td&sequences=lecture&episodes=30&steps=1")
    before = game.find("The world").value
    for label in presses:
        game.click(label)
        settled(game)
    assert game.find("The world").value == before
    assert game.scene.link()["sequences"] == "lecture"


def test_a_link_whose_world_is_not_here_opens_the_rest():
    game = opened("grid?kept=nowhere&agent=td&seed=4")
    assert game.shows("is not kept in this browser")
    assert game.shows("Agent: TD")


# Reload and Back


@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("world=slippery&mode=solve", ["space"] * 5),
        ("world=sutton-4.1&mode=solve&method=policies", ["space", "i", "space", "e", "i"]),
        ("agent=q", ["up", "e", "f", "space", "left"]),
        ("race=explore", ["space", "e", "right"]),
    ],
)
def test_reload_and_back_return_to_the_screen(link, keys):
    game = opened(f"grid?{link}")
    for key in keys:
        game.press(key)
        settled(game)
    before = game.texts()
    again = game.reload()
    assert again.texts() == before
    again.click("World")
    again.click("Forest")
    again.back()
    assert settled(again).texts() == before


def test_half_typed_sequences_outlast_a_reload():
    game = opened("grid?panel=sequences")
    game.type("Your sequences", "(1,1) (2,")
    assert game.reload().find("Your sequences").value == "(1,1) (2,"


def test_rewind_goes_on_after_a_reload():
    game = opened("grid?agent=td&episodes=3")
    game.press("backspace")
    steps = game.scene.context.learner.run.steps
    game.press("space")
    assert game.shows(f"3 episodes, {steps + 1} steps")
    game = opened("grid?world=book&mode=solve&sweeps=3")
    game.press("backspace")
    assert game.shows("Value iteration, sweep 2")


@pytest.mark.parametrize("seed", range(24))
def test_any_state_survives_its_own_link(seed):
    random = Random(seed)
    world = [name for name in CATALOGUE if name not in ("taxi", "warehouse")][seed % 22]
    mode = random.choice(["learn", "learn", "race", "solve", "edit"])
    game = opened(
        f"grid?world={world}&mode={mode}&agent={random.choice([*AGENT_NAMES])}&seed={seed}"
        f"&method={random.choice(['values', 'evaluation', 'policies'])}"
        f"&policy={random.choice(['best', 'random', 'painted'])}"
    )
    game.host.calm = True
    keys = ["space", "space", "backspace", *COMPASS, *"eitlacr+1489"]
    for _ in range(20):
        pressable = [
            widget
            for widget in (game.mirror() or game.host.widgets)
            if widget.role in ("option", "switch", "slider") and widget.box[1] > 100
        ]
        if (roll := random.random()) < 0.6:
            game.send(events.Focus(None))
            game.press(random.choice(keys), shift=roll < 0.1)
        else:
            x, y, w, h = (random.choice(pressable) if roll < 0.85 else game.find("The world")).box
            game.click_at(x + w * random.random(), y + h * random.random())
        settled(game)
    game.app.shell.messages.clear()
    game.send(events.Focus(None))
    game.press("x")
    again = game.reload()
    assert again.scene.link() == game.scene.link()
    assert again.scene.context.setup.inputs == game.scene.context.setup.inputs
    assert [text for text in again.texts() if text not in game.texts()] == []


# Gestures


@pytest.mark.parametrize(
    ("link", "slider"),
    [
        ("mode=edit&panel=rules", "Step reward"),
        ("mode=edit", "Columns"),
        ("agent=q&episodes=9&panel=settings", "Step size"),
    ],
)
def test_a_swipe_over_a_slider_only_scrolls(link, slider):
    game = opened(f"grid?{link}", PHONE)
    before = game.scene.link()
    game.swipe(slider, dx=12, dy=-60)
    assert game.scene.link() == before


@pytest.mark.parametrize("stroke", [0, 40])
def test_a_pinch_paints_nothing(stroke):
    game = opened("grid?mode=edit", PHONE)
    before = game.scene.context.world
    game.pinch(centre(game, 3, 3), stroke=stroke)
    game.wait(0.5)
    assert game.scene.context.world == before
    assert game.app.shell.things.all() == []


def test_picking_a_cell_in_edit_paints_nothing():
    game = opened("grid?mode=edit")
    game.click("Panel: Cell")
    game.click_at(*centre(game, 3, 2))
    assert game.shows("(3,2) floor")


def test_the_start_brush_leaves_the_walls_on_its_way():
    game = opened("grid?mode=edit&brush=start")
    game.drag(centre(game, 1, 2), centre(game, 3, 2))
    assert (game.scene.context.world.start, game.scene.context.world.walls) == ((3, 2), {(2, 2)})


# Seeing


def test_a_cells_sum_and_kerbers_sequences_fit_a_laptop():
    game = opened("grid?world=slippery&agent=q&episodes=5&cell=3,2&panel=cell", (1280, 720))
    assert whole(game, "U(3,2) ←")
    game = opened("grid?sequences=lecture", (1280, 720))
    assert whole(game, "Your sequences")
    assert whole(game, "(2,3): Mean")


def test_a_phone_shows_the_q_values():
    game = opened("grid?world=mitchell&mode=solve&show=true&layer=q", PHONE)
    drawn = game.app.display.toolkit.sprites
    assert drawn.get(("73", TINY.size, False, COCOA))
