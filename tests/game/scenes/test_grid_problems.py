"""Any Markov decision process, every rule and every method, as a student meets them."""

from random import Random
from xml.etree import ElementTree

import pytest

from game import events
from game.links import fields_of
from learning.grids.catalogue import CATALOGUE
from learning.grids.files import built_in_world, read_problem
from learning.mdp.settings import AGENT_NAMES
from tests.game.scenes.grid_player import PHONE, centre, opened, settled

STUDY = """\
gamma: 0.5
state,action,next state,probability,reward
home,study,pass,3/4,4
home,study,home,1/4,-1
home,sleep,home,1,1
"""


def verdict(game, answer):
    game.type("My answer", answer)
    game.press("enter")
    return game.host.announced[-1]


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_world_opens_in_every_mode_with_its_reward_rule_in_view(name):
    game = opened(f"grid?world={name}&agent=td", PHONE)
    rule = getattr(built_in_world(name), "reward_rule", None)
    for mode in "Race", "Solve", "Edit", "Learn":
        game.click(f"Mode: {mode}")
        game.press("space")
        assert game.shows(f"Rewards: {rule}" if rule else "Markov decision process")
    assert game.shows(", 1 step")
    assert game.scene.link()["world"] == name


def test_the_picker_groups_the_worlds_by_book():
    game = opened()
    game.click("World")
    labels = [label for label, _, _ in game.texts()]
    assert labels.index("Berkeley CS188") < labels.index("Racing car")
    assert labels.index("Racing car") < labels.index("Sutton and Barto") < labels.index("Gambler")


@pytest.mark.parametrize("bring", ["file", "paste", "text"])
def test_a_table_becomes_a_graph_with_the_same_stepping_and_working(bring):
    game = opened("grid?mode=edit&panel=text")
    if bring == "text":
        game.type("The world's text", STUDY)
        game.click("Use this text")
    else:
        game.send(
            events.File("study.csv", STUDY.encode()) if bring == "file" else events.Paste(STUDY)
        )
    game.click("Mode: Solve")
    game.press("space", "space")
    game = game.reload()
    assert game.shows("U(home) ← 0.75 × (4 + 0.5 × 0) + 0.25 × (−1 + 0.5 × 2.75) = 3.0938")
    assert "State 0" in game.app.display.toolkit.input.controls
    for label in "Mode: Learn", "Agent", "Q-learning", "Steer", "Go sleep":
        game.click(label)
    assert game.shows("Q(home, sleep): 0 → 1")


def test_a_faulty_table_is_refused_by_state_and_action():
    game = opened("grid?mode=edit&panel=text")
    game.type("The world's text", STUDY.replace("3/4", "1/2"))
    game.click("Use this text")
    assert game.shows("'home', action 'study': the probabilities add up to 0.75")
    assert game.shows("World: Random walk")


def test_a_large_table_is_listed_and_outlasts_a_reload_though_no_link_holds_it():
    random = Random(0)
    rows = [f"s{n},go,s{n + 1},1,{random.random()}" for n in range(1500)]
    game = opened("grid?mode=solve")
    game.drop("long.csv", "\n".join(["state,action,next state,probability,reward", *rows]))
    game.finish()
    game.press("space", "down", "down")
    game = game.reload()
    assert game.shows("World: long")
    assert game.shows("U(s1) ← ")
    assert "Row 1" in game.app.display.toolkit.input.controls
    game.click("Copy link")
    assert game.shows("too much for a link")


def test_every_rule_can_be_set_and_painted():
    game = opened("grid?world=slippery&mode=edit")
    game.click("Brush: Wind")
    game.click_at(*centre(game, 3, 1))
    game.click("Brush: Teleport")
    game.click_at(*centre(game, 4, 1))
    game.click_at(*centre(game, 1, 3))
    game.drag(centre(game, 2, 1), centre(game, 3, 3))
    for label in "Panel: Rules", "Rewards: Entry", "King's moves", "May stay", "May bump":
        game.click(label)
    for label, keys in ("A bump", ["left"] * 5), ("Noise", ["right"] * 14):
        game.send(events.Focus(game.find(label).id))
        game.press(*keys)
    world = game.reload().scene.context.world
    assert (world.wind, world.teleports) == (
        (0, 0, 1, 0),
        {(4, 1): ((1, 3), 1), (2, 1): ((3, 3), 1)},
    )
    assert (world.reward_rule, world.kings, world.stay, world.can_bump) == ("entry", 1, 1, 0)
    assert (world.bump_reward, world.slip) == (-1, 1 / 3)


def test_a_frozen_lake_map_and_a_fraction_can_be_typed():
    game = opened("grid?mode=edit&panel=text")
    game.type("The world's text", "gamma: 0.99\nnoise: 2/3\nSFFF\nFHFH\nFFFH\nHFFG")
    game.click("Use this text")
    assert game.shows("Row 4: start 0.54")
    assert game.shows("noise 2/3")


def test_a_sweep_shows_the_picked_cells_sum_or_else_the_largest_change():
    assert opened("grid?world=book&mode=solve&sweeps=3&cell=3,2").shows("U(3,2) ← ")
    game = opened("grid?world=gambler&mode=solve&sweeps=1")
    assert game.shows("The largest change was U(50)")
    assert "Row 49" in game.app.display.toolkit.input.controls


def test_policy_iteration_goes_an_improvement_at_a_time():
    game = opened("grid?world=sutton-4.1&mode=solve")
    for label in "Method", "Policy iteration", "Evaluate":
        game.click(label)
    assert game.shows("−14.0, −20.0, −22.0")
    game.press("space")
    assert game.shows("The improvement changed 14 actions")
    game.press("f")
    assert game.shows("Stable after 2 rounds")
    assert game.shows("−1.00 left, −2.00 left, −3.00")


def test_a_painted_policy_is_evaluated():
    game = opened("grid?world=mitchell&mode=solve&method=evaluation")
    game.click("Policy: Painted policy")
    game.drag(centre(game, 1, 2), centre(game, 1, 1))
    game.drag(centre(game, 1, 1), centre(game, 3, 1))
    game.click_at(*centre(game, 3, 1))
    game = game.reload()
    game.press("f")
    assert game.shows("Row 2: 72.9 down")
    assert game.shows("Row 1: start 81.0 right, 90.0 right, 100 up")


def test_policy_iteration_gets_away_from_a_policy_that_never_ends():
    game = opened("grid?world=sutton-4.1&mode=solve&method=policies&policy=painted&paint=yes")
    column, row = game.scene.context.world.start
    for _ in range(4):
        game.click_at(*centre(game, column, row))
    game.click("Evaluate")
    assert game.shows("never reaches an exit")
    game.press("f")
    assert game.shows("Stable after")


@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_every_agent_learns_from_typed_episodes_and_shows_the_update(agent):
    game = opened(f"grid?world=racing&agent={agent}&alpha=1&planning=0&panel=sequences")
    game.type("Your sequences", "warm fast -10 overheated")
    game.click("Use")
    game.press("space")
    settled(game)
    assert game.shows("warm: −10")
    assert any("(warm" in label and "←" in label for label, _, _ in game.texts())


def test_episodes_without_a_model_make_their_own_world():
    game = opened("grid?agent=q&alpha=0.5&panel=sequences")
    game.type("Your sequences", "X, right, Y, 2\nY, left, X, -4")
    game.click("Use")
    game.click("Make a world from these episodes")
    game.press("space", "space")
    assert game.reload().shows("Q(Y, left) ← 0 + 0.5 × ((−4) + 1 × 1 − 0) = −1.5")


def test_dyna_qs_planning_steps_are_in_view():
    game = opened("grid?world=dyna-maze&agent=dyna-q&planning=5&episodes=1")
    game.press("space")
    assert game.shows("it imagined 5 steps")
    game.click("Planned Q(")
    assert game.shows("Dyna-Q remembers that")


def test_check_my_working_marks_a_sweep_and_names_the_slips():
    game = opened("grid?world=book&mode=solve&sweeps=2&cell=3,3")
    game.click("Check my working")
    assert "discount" in verdict(game, "0.872")
    assert "by its chance" in verdict(game, "0.9")
    assert "another book's reward rule" in verdict(game, "0.8292")
    assert "two decimal places" in verdict(game, "0.8")
    assert not game.shows("0.78")
    assert verdict(game, "0.78") == "Right."
    game.click("Find: Q ↑")
    assert verdict(game, "0.608") == "Right."
    game.click("Show the working")
    assert game.shows("Q((3,3), ↑) ← 0.8 × (0 + 0.9 × 0.72)")


def test_check_my_working_knows_values_from_the_same_sweep():
    game = opened("grid?world=sutton-4.1&mode=solve&method=evaluation&cell=3,4&panel=check")
    assert "same sweep" in verdict(game, "-1.25")


@pytest.mark.parametrize(
    ("agent", "steps", "answer"),
    [("q", 1, "1.75"), ("td", 0, "-1"), ("mc", 0, "8"), ("adp", 0, "1")],
)
def test_check_my_working_marks_the_next_update(agent, steps, answer):
    given = "world=cs188-episodes&sequences=book&alpha=0.5&episodes=1"
    game = opened(f"grid?{given}&agent={agent}&steps={steps}")
    game.press("c")
    assert verdict(game, "3.33") != "Right."
    assert verdict(game, answer) == "Right."
    game.click("Show the working")
    settled(game)
    assert game.scene.context.update.after == float(answer)


def test_the_notation_is_kept_and_carried_in_links():
    game = opened("grid?world=racing&mode=solve&sweeps=1")
    for label in "Panel: Settings", "Notation: log₂", "Panel: Sweep", "Copy link":
        game.click(label)
    assert game.shows("V(s) ← max over a of Σ P(")
    assert fields_of(game.host.clipboard)["notation"] == "common"
    assert opened("grid?world=book&mode=solve&sweeps=1", storage=game.host.storage).shows("V(4,")


@pytest.mark.parametrize(("world", "name"), [("book", "book-grid"), ("racing", "racing-car")])
def test_keep_gives_the_world_its_worked_solution_and_its_figure(world, name):
    game = opened(f"grid?world={world}&mode=solve&sweeps=3")
    for label in "Keep", "Download", "Markdown", "HTML", "LaTeX", "Figure as SVG", "Figure as PNG":
        game.click(label)
    saved = game.host.saved
    assert read_problem(next(iter(saved.values())).decode()) == built_in_world(world)
    for ending in "md", "html", "tex":
        text = saved[f"{name}-sweep-3.{ending}"].decode()
        assert "Sweep 3" in text
        assert "Sweep 4" not in text
    assert "after 3 sweeps" in "".join(
        ElementTree.fromstring(saved[f"{name}-sweep-3.svg"]).itertext()
    )
    assert saved[f"{name}-sweep-3.png"].startswith(b"\x89PNG")
