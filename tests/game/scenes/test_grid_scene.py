from random import Random

import pytest

from game import events
from game.links import pack
from game.scenes.places import PLACES
from learning.grids.directions import COMPASS, RIGHT
from learning.grids.text import read_world
from tests.game.harness import Game
from tests.game.scenes.grid_player import centre, opened

SIZES = [(1280, 676), (1024, 724), (390, 800), (768, 980), (844, 346), (1024, 540)]


def test_space_takes_a_step_and_shows_its_working():
    game = opened("grid?agent=td&alpha=0.5&sequences=3,3+4,3")
    game.click("Panel: Updates")
    game.press("space")
    assert game.shows("U(3,3) ← 0 + 0.5 × (0 + 1 × 1 − 0) = 0.5")
    assert game.host.announced[-1] == "Step 1: at (4,3). U(3,3): 0 → 0.5"
    game.press("backspace")
    assert game.shows("0 episodes, 0 steps")


def test_kerbers_sequences_and_his_pseudocode():
    game = opened()
    game.click("Panel: Sequences")
    game.click("Kerber's two")
    game.click("Full speed")
    game.settle()
    assert game.shows("Row 1: start −0.33, −1.00, −1.00, unknown")
    assert game.shows("(1,1): Mean −0.3333, Literal −0.1111")


def test_typed_sequences_are_checked_and_kept():
    game = opened()
    game.click("Panel: Sequences")
    game.type("Your sequences", "(1,1) (3,3)")
    game.click("Use")
    assert game.shows("Line 1, column 7: no step leads")
    game.type("Your sequences", "(3,2) (4,2)")
    game.click("Use")
    again = game.reload()
    again.press("space")
    again.settle()
    assert again.shows("Row 2: unknown, wall, −1.00, exit -1")


def test_an_earlier_update_can_be_opened():
    game = opened("grid?sequences=lecture")
    game.press("e")
    game.settle()
    game.click("Panel: Updates")
    game.click("Earlier update")
    assert game.shows("U(1,2) ← 0 + (1 − 0) / 1 = 1")


def test_steering_by_keys_and_by_touch():
    game = opened("grid?world=cliff&agent=q", (390, 800))
    game.press("right")
    assert game.shows("Q((1,1), →): 0 → −100")
    game.click("Steer", touch=True)
    game.click("Go up", touch=True)
    assert game.shows("Q((1,1), ↑): 0 → −1")


def test_a_cell_opens_to_its_transition_probabilities():
    game = opened("grid?world=slippery")
    game.click_at(*centre(game, 3, 2))
    game.click("Action: → right")
    assert game.shows("M to (4,2): Learnt –, True 0.8")


def test_value_iteration_goes_a_sweep_at_a_time():
    game = opened("grid?world=slippery&mode=solve")
    game.press("space")
    assert game.shows("U(3,3): 0 → 0.76")
    game.press("f")
    game.settle()
    assert game.log[-1].startswith("Settled after")
    assert game.shows("start 0.71 up")


def test_painting_with_undo_and_the_exact_answer_following():
    game = opened("grid?world=slippery&mode=edit")
    game.drag(centre(game, 1, 2), centre(game, 1, 3))
    assert game.scene.context.world.walls == {(1, 2), (1, 3), (2, 2)}
    assert game.scene.context.lab.truth.policy[1, 1] == RIGHT
    game.press("z", control=True)
    assert game.shows("start 0.71 up")
    game.send(events.Focus(game.find("Step reward").id))
    game.press("home")
    assert (
        game.scene.context.lab.truth.policy[3, 2] == RIGHT
    )  # life is so costly that −1 is welcome


def test_painting_by_keyboard_alone():
    game = opened("grid?mode=edit")
    game.press("4", "right", "right", "space")
    assert game.scene.context.world.exits[2, 1] == 1


def test_sliding_the_size_down_and_back_loses_nothing():
    game = opened("grid?mode=edit")
    before = game.scene.context.world
    game.send(events.Focus(game.find("Columns").id))
    game.press("left", "left", "right", "right")
    assert game.scene.context.world == before


def test_a_walled_in_start_gets_a_message():
    game = opened("grid?mode=edit")
    game.click_at(*centre(game, 1, 2))
    game.click_at(*centre(game, 2, 1))
    assert game.shows("there must be a way out")


def test_worlds_download_and_load():
    game = opened("grid?world=maze&mode=edit")
    game.click("Keep")
    game.click("Download the world")
    game.press("escape")
    maze = game.scene.context.world
    assert read_world(game.host.saved["maze.txt"].decode()) == maze
    game.drop("bad.txt", "S .\n. ?")
    assert "bad.txt: Line 2, column 3" in game.log[-1]
    assert game.scene.context.world == maze
    game.drop("mine.txt", "step: -1\nS . +5")
    assert game.reload().shows("Row 1: start 3.00 right, 4.00 right, exit +5")


def test_a_look_at_another_mode_keeps_what_was_learnt():
    game = opened("grid?agent=q")
    game.press("f")
    game.settle()
    game.click("Mode: Edit")
    game.click("Mode: Learn")
    assert game.shows("1,000 episodes")
    game.click("Mode: Edit")
    game.click_at(*centre(game, 4, 1))
    game.click("Learn it")
    assert game.shows("0 episodes, 0 steps")


def test_an_active_agent_gets_a_world_with_actions():
    game = opened()
    game.click("Agent")
    game.click("SARSA")
    assert game.shows("World: Slippery")


def test_a_zoomed_map_is_painted_where_it_is_touched():
    text = "gamma: 0.5\n" + ("." * 30 + "\n") * 29 + "S" + "." * 29
    game = opened(f"grid?mode=edit&moves=walk&map={pack(text)}", (390, 800))
    game.click("Zoom in")
    x, y, _, h = game.find("The world").box
    game.click_at(x + 40, y + h - 4, touch=True)
    assert game.scene.context.world.walls == {(2, 1)}


def test_a_still_lab_draws_nothing():
    game = opened()
    game.press("e")
    game.settle()
    presented = game.host.presented
    game.wait(1)
    assert game.host.presented == presented


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("link", ["agent=q", "race=explore", "mode=solve", "mode=edit"])
def test_controls_are_large_enough_to_touch(link, size):
    controls = opened(f"grid?{link}", size).app.display.toolkit.input.controls.values()
    small = {c.label: c.box for c in controls if c.focusable and min(c.box[2:]) < 43.5}
    assert not small


@pytest.mark.parametrize("size", SIZES)
def test_the_world_and_its_buttons_need_no_scrolling(size):
    game = opened("grid?agent=q", size)
    for label in "The world", "Step", "Restart":
        control = game.app.display.toolkit.input.controls[game.find(label).id]
        assert control.seen == pytest.approx(control.box)


def test_the_first_view_holds_back_the_switches_and_charts():
    game = opened()
    assert game.shows("Press space")
    assert not game.shows("Show: True")
    assert not game.shows("Error against the truth")
    game.press("space")
    assert game.shows("Show: True")
    assert game.shows("Error against the truth")


def test_an_agent_that_settles_in_the_maze_is_offered_optimism():
    game = opened("grid?world=maze&agent=q")
    game.press("f")
    game.settle()
    game.click("Start again as an optimist")
    game.press("f")
    game.settle()
    assert game.shows("Its policy is worth 0.32 (best 0.32)")
    assert not game.shows("settled for less")


def test_the_race_suits_the_agent_and_keeps_its_learning():
    game = opened("grid?world=cliff&agent=sarsa")
    game.press("space")
    game.click("Mode: Race")
    assert game.shows("Race: Q-learning and SARSA")
    game.click("Mode: Learn")
    game.settle()
    assert game.shows("0 episodes, 1 step")


@pytest.mark.parametrize("link", ["agent=q&layer=q", "agent=lms", "agent=td&layer=visits"])
def test_redrawing_the_changed_cells_gives_the_whole_picture(link):
    game = opened(f"grid?{link}&seed=3")
    for key in "space", "e", "space", "space", "e", "backspace", "backspace", "t", "space":
        game.press(key)
        game.settle()
        patched = game.host.screen.get_buffer().raw
        game.scene.context.redraw()
        game.press("x")
        assert game.host.screen.get_buffer().raw == patched


def monkey(seed, inputs):
    random, game = Random(seed), Game("grid")
    game.host.unloaded = {place.module for place in PLACES.values() if place.name != "grid"}
    keys = ["space", "backspace", "escape", "tab", "enter", *COMPASS, *"epfrtl+-13456789aic"]
    for _ in range(inputs):
        roll, (width, height) = random.random(), game.host.size
        if roll < 0.35:
            game.press(random.choice([*keys, "z"]), shift=roll < 0.05, control=0.05 < roll < 0.08)
        elif roll < 0.98:
            controls = game.app.display.toolkit.input.controls.values()
            boxes = [c.seen for c in controls if c.focusable and c.box.y > 50]
            box = random.choice(boxes or [(0, 0, width, height)])
            x, y = (box[i] + random.random() * box[i + 2] for i in (0, 1))
            if roll < 0.85:
                game.click_at(x, y)
            elif roll < 0.95:
                game.drag((x, y), (x + random.uniform(-99, 99), y + random.uniform(-99, 99)), 2)
            else:
                game.send(events.Wheel(x, y, 0, random.uniform(-300, 300)))
        else:
            game.resize(*random.choice([*SIZES, (120, 90)]))
        if game.app.shell.place != "grid":
            game.open("grid")
    return game


def test_a_monkey_breaks_nothing():
    assert not [line for line in monkey(0, 300).log if line.startswith("Error")]


@pytest.mark.parametrize(
    ("fields", "result"),
    [
        ("sequences=lecture", "LMS: 2 episodes, 13 steps, error 0.6964."),
        ("race=cliff&alpha=0.9&seed=3", "SARSA: 501 episodes, 13,630 steps, error 2.8025."),
        ("world=cliff&race=cliff&alpha=0.5&epsilon=0.2", "501 episodes, 15,353 steps"),
        ("agent=q&sequences=lecture", "Q-learning: 1,001 episodes, 8,405 steps, error 0.0313."),
        ("world=maze&agent=sarsa&explore=optimism&seed=7", "26,764 steps, error 0.0619."),
        ("world=slippery&agent=td&sequences=3,3+4,3", "66,973 steps, error 0.0043."),
    ],
)
def test_a_link_of_the_first_release_gives_the_run_that_it_gave(fields, result):
    game = opened(f"grid?v=1&{fields}")
    for key in "ef":
        game.press(key)
        game.settle()
    assert result in game.log[-1]
