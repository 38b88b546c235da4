import json
from random import Random

import pytest

from game import links
from game.rules.levels.rush import LIVES, Rush
from tests.game.levels.playing import opened


def played(seed, choose=None, step=0.5):
    """A run in which `choose` mends the tree between frames."""
    rush, events = Rush(seed), []
    while not rush.over:
        if choose:
            choose(rush)
        events += rush.advance(step)
    return rush, events


def first_card(rush):
    cards = rush.cards
    while cards.waiting:
        cards.select(cards.waiting[0])
        cards.insert(cards.hand[0][0])


def even_cards(rush):
    """Whenever something would melt, play the most even card at each place, from the top."""
    first_card(rush)
    cards, places = rush.cards, [()]
    while places and rush.too_deep:
        cards.select(place := places.pop(0))
        if cards.asked:
            rows = [cards.table.rows[n] for n in cards.draft.rows(place)]
            leans = {q: abs(2 * sum(map(q.match, rows)) - len(rows)) for q, _ in cards.hand}
            cards.insert(min(leans, key=leans.get))
            places += [(*place, 0), (*place, 1)]


def test_a_seed_gives_the_same_run_at_any_frame_rate():
    assert played(7, step=0.016)[1] == played(7, step=0.25)[1] != played(8, step=0.25)[1]


def test_everyone_meets_the_same_sweets_however_they_play():
    first, second = (
        [e.sweet for e in played(3, way)[1] if e.what != "new"] for way in (first_card, even_cards)
    )
    assert first[:25] == second[:25]


def test_a_shallow_tree_scores_many_times_what_the_first_card_does():
    blind, careful = ([played(seed, way) for seed in range(2)] for way in (first_card, even_cards))
    assert {e.what for _, events in blind for e in events} == {"new", "right", "melted"}
    assert "melted" not in {e.what for _, events in careful for e in events}
    assert min(rush.score for rush, _ in careful) > 4 * max(rush.score for rush, _ in blind)


@pytest.mark.parametrize("seed", range(3))
def test_a_card_played_above_another_never_mixes_a_tray(seed):
    rush, random = Rush(seed), Random(seed)
    rush.cards.restock(rush.catalogue.take(range(14)))
    first_card(rush)
    for _ in range(15):
        rush.cards.select(random.choice(list(rush.cards.history.now)))
        card = random.choice(rush.cards.hand)[0]
        rush.cards.insert(card)
        assert rush.cards.asked == card
        assert [leaf.size for leaf in rush.cards.tree.leaves()] == [1] * 14


@pytest.mark.parametrize("size", [(1280, 676), (390, 800), (844, 346)])
def test_all_27_trays_are_in_view(size):
    rush = Rush(5)
    while len(rush.cards.table) < 27:
        even_cards(rush)
        rush.advance(1)
    even_cards(rush)
    moves = links.pack(json.dumps([0, *rush.state()]))
    game = opened(f"rush&seed=5&moves={moves}", size=size)
    trays = [w.box for w in game.host.widgets if w.label.startswith("Tray ")]
    assert len(trays) == 27
    assert all(min(box[2:]) >= 5 for box in trays)


def test_the_run_and_its_record_outlast_a_reload():
    game = opened("rush&seed=5")
    game.press("1", "space")
    game.until(lambda: game.scene.page.rush.score == 2)
    assert json.loads(game.host.storage["progress"])["rush"] == 2
    game.press("space")
    again = game.reload()
    again.settle()
    assert again.scene.page.rush.state() == game.scene.page.rush.state()
    assert again.shows("Paused")


def test_a_run_on_screen_ends_in_a_saved_best_and_its_link_has_its_seed():
    game = opened("rush&seed=5", size=(640, 400))
    game.press("1", "space")
    assert game.shows(f"Hearts left: {LIVES}")
    game.until(lambda: game.shows("A new best"), step=0.25)
    score = game.scene.page.rush.score
    assert json.loads(game.host.storage["progress"])["rush"] == score > 0
    game.click("Copy a link")
    assert game.host.clipboard.endswith("levels?v=1&level=rush&seed=5")


def test_a_pause_stops_the_belt_and_the_mending():
    game = opened("rush&seed=5")
    game.press("space", "space", "1")
    game.wait(3, step=0.25)
    rush = game.scene.page.rush
    assert (rush.arrivals, rush.cards.used) == (0, 0)
