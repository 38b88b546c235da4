"""Every level, played on screen."""

from random import Random

import pytest

from game import events
from tests.game.levels.playing import (
    NAIVE,
    WINNING,
    act,
    ask,
    built_in_levels,
    on_map,
    opened,
    work_shift,
)

IDS = [level.id for level in built_in_levels()]
PHONE = (390, 800)


@pytest.mark.parametrize("level", IDS)
def test_insight_wins_three_stars_by_touch_on_a_phone(level):
    game = opened(level, size=PHONE)
    act(game, WINNING[level], touch=True)
    assert work_shift(game) == 3
    assert game.shows(game.scene.page.play.level.idea)
    assert f'"{level}":3' in game.host.storage["progress"]
    game.click("Open in the lab")
    game.wait(1, step=0.1)
    assert game.host.place in ("trees", "grid")
    assert not [line for line in game.log if line.startswith("Problem")]


@pytest.mark.parametrize("level", IDS)
def test_the_naive_answer_does_not_and_hints_end_in_numbers(level):
    game = opened(level)
    hints = game.scene.page.play.level.hints
    for hint in hints:
        game.press("h")
        assert game.shows(hint)
    game.press("h")
    assert game.shows(f"Hint {len(hints) + 1} of {len(hints) + 1}")
    act(game, NAIVE[level])
    assert work_shift(game) < 3
    assert game.shows("Not won.")


def test_the_last_hint_shows_the_lectures_gains():
    game = opened("patrons")
    assert not game.find("Ask Patrons").value
    game.press("h", "h", "h")
    assert game.find("Ask Patrons").value == "gain 0.54"
    assert game.find("Ask Type").value == "gain 0.00"


def test_a_newcomer_goes_from_the_map_to_three_stars_within_a_minute():
    game = on_map()
    game.press("space")
    game.settle()
    assert game.shows("1. First order")
    assert len([w for w in game.host.widgets if w.role == "text"]) == 2
    game.press("1", "2", "space")  # a wrong card, and then the right one in its place
    game.settle()
    assert game.log[-1] == "First order: 3 of 3 stars"
    assert game.now < 30
    game.press("space")
    game.settle()
    assert game.shows("2. Hide and seek")


def test_a_mistake_explains_itself_and_leads_to_its_tray():
    game = opened("razor")
    act(game, ask("shape is heart"))
    work_shift(game)
    game.click("Mistake")
    assert game.shows("shape is heart?  →  no")
    assert game.shows("That tray is mixed")
    game.click("Show me in the tree")
    assert game.find("Tray 2").on


def test_the_keyboard_alone_moves_thresholds_and_undoes():
    game = opened("scales")
    game.press("2", *["right"] * 15)
    assert game.shows("≥ 72 g?")
    game.press("enter", "2", "left", "left")
    assert game.shows("≥ 38 g?")
    game.press("z")
    assert not game.shows("≥ 38 g?")
    game.press("2", "left", "left")
    assert work_shift(game) == 3


def test_a_card_can_be_dragged_onto_any_tray():
    game = opened("xor")
    act(game, ask("colour is"))
    game.drag(game.middle("Ask shape is"), game.middle("Tray 2"))
    assert game.shows("Card 2: no, shape")
    game.drag(game.middle("Ask shape is"), game.middle("Hint"))
    assert game.scene.page.play.cards.used == 2


def test_a_second_space_meant_as_a_skip_does_not_skip_the_result():
    game = opened("first-order")
    game.press("2", "space", "space")
    game.send(events.Key("space"), events.Key("space", down=False))
    game.settle()
    assert game.shows("1. First order")


def test_the_suppliers_swap_vans_between_tries():
    game = opened("suppliers")
    act(game, WINNING["suppliers"])
    game.settle()
    play = game.scene.page.play
    before = [play.chance(place) for place in range(4)]
    game.click("Replay")
    assert before != [play.chance(place) for place in range(4)]
    assert game.shows("Orders left: 20")


def test_orders_and_coins_are_never_refunded_and_space_repeats_an_order():
    game = opened("suppliers")
    game.press("1", "3", "space", "z")
    assert game.find("Order from Minty").value.endswith("[4, 4]")
    assert game.shows("Orders left: 17")
    game = opened("budget")
    act(game, WINNING["budget"][:2])
    game.press("z")
    assert game.shows("Coins left: 8")


@pytest.mark.parametrize("level", ["razor", "batch-number", "xor"])
def test_pressing_one_place_again_and_again_wins_no_more_than_one_star(level):
    places = [w.box for w in opened(level).host.widgets if w.label.startswith("Ask ")]
    assert places
    for x, y, w, h in places:
        game = opened(level)
        for _ in range(4):
            game.click_at(x + w / 2, y + h / 2)
        assert work_shift(game) <= 1


def test_a_tree_that_fits_the_samples_but_few_new_sweets_wins_nothing():
    game = opened("razor")
    act(game, NAIVE["razor"])
    assert work_shift(game) == 0
    assert game.shows("Not yet.")


def test_with_no_card_to_spare_a_tray_leads_to_the_card_above_it():
    game = opened("first-order")
    act(game, [*ask("colour is red"), "Tray 1", *ask("shape is heart")])
    assert work_shift(game) == 3


@pytest.mark.parametrize("level", ["xor", "all-sweets", "budget", "grand-opening"])
def test_the_tree_is_in_view_during_the_shift(level):
    game = opened(level, size=PHONE)
    act(game, WINNING[level])
    game.press("space")
    game.until(lambda: game.scene.page.stage.pace)
    game.wait(2, step=0.2)
    game.shows("")
    parts = [w for w in game.host.widgets if w.label.startswith(("Card ", "Tray "))]
    assert len(parts) >= 5
    assert all(min(part.box[2:]) > 0 for part in parts)


def test_the_suppliers_lead_to_the_race_between_exploring_and_exploiting():
    game = opened("suppliers")
    act(game, WINNING["suppliers"])
    game.settle()
    game.click("Open in the lab")
    game.wait(1, step=0.1)
    assert "race=explore" in game.host.link()


@pytest.mark.parametrize(("bonus", "stars"), [(0, 1), (0.1, 2), (0.08, 3), (0.12, 0)])
def test_each_star_of_the_loophole_is_its_own_step(bonus, stars):
    game = opened("cheat")
    act(game, [("Each step", -0.1), ("Bonus in a scanner", bonus)])
    assert work_shift(game) == stars


def test_a_card_under_the_pointer_shows_each_guests_answer():
    game = opened("patrons")
    game.settle()
    guest = game.app.display.toolkit.input.controls["Sample 0"].box
    before = game.host.screen.subsurface(guest).copy()
    game.send(events.Pointer("move", *game.middle("Ask Patrons")))
    assert before.get_buffer().raw != game.host.screen.subsurface(guest).copy().get_buffer().raw


def test_the_robot_really_cheats():
    game = opened("cheat")
    assert work_shift(game) == 0
    assert game.shows("I never went to the dock")


def test_the_map_locks_far_levels_but_their_links_open():
    game = on_map()
    game.click("Level 9")
    assert "Win a star" in game.log[-1]
    game.open("levels?v=1&level=noisy-scale")
    game.settle()
    assert game.shows("9. Wobbly scales")
    game.open("levels?v=1&level=nowhere")
    assert "no level" in game.log[-1]
    assert game.shows("9. Wobbly scales")
    game.open("levels?v=1&level=map")
    assert game.shows("0 of 45 stars")


def test_with_reduced_motion_nothing_flies():
    game = opened("first-order")
    game.host.calm = True
    game.press("2")
    game.wait(0.4)
    shown = game.host.presented
    game.wait(0.4)
    assert game.host.presented == shown


@pytest.mark.parametrize("level", [*IDS, "rush"])
def test_random_input_at_any_size_raises_nothing(level):
    random, game = Random(level), opened(level, size=(640, 400))
    keys = ["space", "enter", "delete", "left", "right", "up", "down", "z", "r", "h", *"1234"]
    for _ in range(40):
        roll = random.random()
        game.shows("")
        own = [w for w in game.host.widgets if w.box[1] > 48 and "lab" not in w.label]
        if roll < 0.45:
            game.press(random.choice(keys))
        elif roll < 0.85 and own:
            game.send(events.Activate(random.choice(own).id))
        elif roll < 0.92:
            game.resize(*random.choice([(390, 800), (844, 346), (640, 400), (90, 70), (200, 500)]))
        game.frame(0.25)
    assert not [line for line in game.log if line.startswith("Error")]


def test_the_finale_sends_a_finished_tree_on_to_the_rewards():
    game = opened("grand-opening")
    act(game, WINNING["grand-opening"][:4])
    assert game.shows("then set the rewards.")


@pytest.mark.parametrize("level", ["hidden-sweet", "suppliers", "xor"])
def test_tapping_on_and_on_does_not_throw_the_result_away(level):
    game = opened(level, size=PHONE)
    act(game, WINNING[level][: -1 if level == "suppliers" else None], touch=True)
    game.shows("")
    x, y, w, h = next(w.box for w in game.host.widgets if w.id == "Go")
    for _ in range(4):
        game.click_at(x + w - 10, y + h / 2, touch=True)
        game.wait(0.1)
    game.settle()
    assert game.shows(game.scene.page.play.level.idea)


def test_a_tap_shows_a_guests_facts():
    game = opened("patrons", size=PHONE)
    game.settle()
    guest = game.app.display.toolkit.input.controls["Sample 0"].box
    above = (0, guest.y - 40, PHONE[0], 30)
    before = game.host.screen.subsurface(above).copy()
    game.click_at(guest.cx, guest.cy, touch=True)
    game.wait(0.3)
    assert before.get_buffer().raw != game.host.screen.subsurface(above).copy().get_buffer().raw
