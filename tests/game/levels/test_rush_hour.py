import json

from game.rules.levels.rush import LIVES, Rush
from tests.game.levels.playing import opened


def played(seed, card=None, step=0.5):
    """A run in which each mixed tray gets the first card (a colour), or the mass card."""
    rush, events = Rush(seed), []
    while not rush.over:
        bench = rush.bench
        while card and bench.waiting:
            bench.select(bench.waiting[0])
            bench.ask(next((q for q, _ in bench.hand if q.name == card), bench.hand[0][0]))
        events += rush.advance(step)
    return rush, events


def test_a_seed_gives_the_same_run_at_any_frame_rate():
    assert played(7, step=0.016)[1] == played(7, step=0.25)[1] != played(8, step=0.25)[1]


def test_everyone_meets_the_same_sweets_however_they_play():
    first, second = (
        [e.sweet for e in played(3, c)[1] if e.what == "right"] for c in ("colour", "mass")
    )
    assert first[:40] == second[:40]


def test_a_mended_tree_makes_no_mistake_and_a_shallow_one_lasts_longer():
    chains, halves = ([played(seed, card) for seed in range(3)] for card in ("colour", "mass"))
    assert not [e for _, events in chains + halves for e in events if e.what == "wrong"]
    assert sum(rush.score for rush, _ in halves) > sum(rush.score for rush, _ in chains)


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
    assert (rush.arrivals, rush.bench.used) == (0, 0)
