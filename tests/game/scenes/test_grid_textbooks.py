"""Each textbook's case has a link, and the screen shows the book's values.

Maps run top row first, with / between rows. The values are published ones, recomputed.
"""

import re

import pytest

from tests.game.scenes.grid_player import opened

EXACT = "&mode=solve&show=true"
RANDOM = "&mode=solve&method=evaluation&policy=random"

MAPS = {
    f"slippery{EXACT}": "0.8116 0.8678 0.9178 1 / 0.7616 # 0.6603 -1 / 0.7053 0.6553 0.6114 0.3879",
    f"slippery-4e{EXACT}": "0.8516 0.9078 0.9578 0 / 0.8016 # 0.7003 0"
    " / 0.7453 0.6953 0.6514 0.4279",
    "book&mode=solve&sweeps=1": "0 0 0 1 / 0 # 0 -1 / 0 0 0 0",
    "book&mode=solve&sweeps=2": "0 0 0.72 1 / 0 # 0 -1 / 0 0 0 0",
    "book&mode=solve&sweeps=3": "0 0.5184 0.7848 1 / 0 # 0.4284 -1 / 0 0 0 0",
    "book&mode=solve&sweeps=5": "0.5076 0.7155 0.8409 1 / 0.2687 # 0.5532 -1"
    " / 0 0.2221 0.3698 0.1321",
    "book&mode=solve&sweeps=100": "0.6450 0.7444 0.8478 1 / 0.5663 # 0.5719 -1"
    " / 0.4907 0.4308 0.4755 0.2773",
    f"bridge{EXACT}": "1 -17.28 -30.4416 -36.5587 -25.776 -10.8 10 / #",
    f"bridge&gamma=0.85&noise=0.1{EXACT}": "1 -7.735 -14.4173 -15.4999 -9.1502 -0.85 10 / #",
    f"discount-grid{EXACT}": "4.4765 5.1665 5.8841 6.6836 7.5087 / 3.9306 # 6.0258 7.5087 8.6547"
    " / 3.4513 # 1 # 10 / 2.9289 2.0045 3.3074 5.7186 8.4777 / #",
    f"sutton-3.5{RANDOM}&show=true": "3.3090 8.7893 4.4276 5.3224 1.4922"
    " / 1.5216 2.9923 2.2501 1.9076 0.5474 / 0.0508 0.7382 0.6731 0.3582 -0.4031"
    " / -0.9736 -0.4355 -0.3549 -0.5856 -1.1831 / -1.8577 -1.3452 -1.2293 -1.4229 -1.9752",
    f"sutton-3.5{EXACT}": "21.9775 24.4194 21.9775 19.4194 17.4775"
    " / 19.7797 21.9775 19.7797 17.8018 16.0216 / 17.8018 19.7797 17.8018 16.0216 14.4194"
    " / 16.0216 17.8018 16.0216 14.4194 12.9775 / 14.4194 16.0216 14.4194 12.9775 11.6797",
    f"sutton-4.1{RANDOM}&sweeps=1": "0 -1 -1 -1 / -1 -1 -1 -1 / -1 -1 -1 -1 / -1 -1 -1 0",
    f"sutton-4.1{RANDOM}&sweeps=2": "0 -1.75 -2 -2 / -1.75 -2 -2 -2 / -2 -2 -2 -1.75"
    " / -2 -2 -1.75 0",
    f"sutton-4.1{RANDOM}&sweeps=3": "0 -2.4375 -2.9375 -3 / -2.4375 -2.875 -3 -2.9375"
    " / -2.9375 -3 -2.875 -2.4375 / -3 -2.9375 -2.4375 0",
    f"sutton-4.1{RANDOM}&sweeps=10": "0 -6.1380 -8.3524 -8.9673 / -6.1380 -7.7374 -8.4278 -8.3524"
    " / -8.3524 -8.4278 -7.7374 -6.1380 / -8.9673 -8.3524 -6.1380 0",
    f"sutton-4.1{RANDOM}&show=true": "0 -14 -20 -22 / -14 -18 -20 -20 / -20 -20 -18 -14"
    " / -22 -20 -14 0",
    f"windy{EXACT}": "-15 / # / # / #",
    f"windy&kings=yes{EXACT}": "-7 / # / # / #",
    f"windy&kings=yes&stay=yes{EXACT}": "-7 / # / # / #",
    f"dyna-maze{EXACT}": "0.5133 / # / # / #",
    f"frozen-lake{EXACT}": "0.5420 0.4988 0.4707 0.4569 / 0.5585 0 0.3583 0"
    " / 0.5918 0.6431 0.6152 0 / 0 0.7417 0.8628 0",
    f"frozen-lake&gamma=1{EXACT}": "0.8235 / # / # / #",
    f"frozen-lake-8x8{EXACT}": "0.4146" + " / #" * 7,
    f"mitchell{EXACT}": "90 100 0 / 81 90 100",
}

GIVEN = "cs188-episodes&sequences=book&alpha=0.5"
STATES = {
    "racing&gamma=1&mode=solve&sweeps=1": {"cool": 2, "warm": 1},
    "racing&gamma=1&mode=solve&sweeps=2": {"cool": 3.5, "warm": 2.5},
    "racing&mode=solve&sweeps=1": {"cool": 2, "warm": 1},
    "racing&mode=solve&sweeps=2": {"cool": 2.75, "warm": 1.75},
    f"{GIVEN}&agent=lms&episodes=4": {"A": -10, "B": 8, "C": 4, "D": 10, "E": -2},
    f"{GIVEN}&agent=adp&episodes=4": {"A": -10, "B": 3, "C": 4, "D": 10, "E": 3},
    f"{GIVEN}&agent=td&episodes=4": {"A": -5, "B": -1, "C": 1.5625, "D": 8.75, "E": 1.75},
    f"gambler{EXACT}": {"25": 0.16, "50": 0.4, "75": 0.64},
    f"five-states{EXACT}": {"A": 0.1667, "B": 0.3333, "C": 0.5, "D": 0.6667, "E": 0.8333},
    "predictor&sequences=book&agent=mc&episodes=8": {"A": 0, "B": 0.75},
    "predictor&sequences=book&agent=batch-td&episodes=8": {"A": 0.75, "B": 0.75},
    f"forest{EXACT}": {"0": 26.244, "1": 29.484, "2": 33.484},
    "forest&mode=solve&sweeps=4": {"0": 5.052, "1": 8.292, "2": 12.292},
}


def read_out(game):
    """The utilities and actions, as a screen reader hears the graph or the table."""
    sentences = game.find("The world").value.removesuffix(".").split(". ")
    found = (re.fullmatch(r"(.+): (\S+) ?(.*)", sentence).groups() for sentence in sentences)
    return {name: (value.replace("−", "-"), action) for name, value, action in found}


def as_table(link):
    game = opened(f"grid?world={link}")
    assert not [line for line in game.log if line.startswith("Problem")]
    game.click("As a table")
    return read_out(game)


@pytest.mark.parametrize("link", MAPS)
def test_a_map_shows_the_books_values(link):
    shown = as_table(link)
    for row, values in enumerate(reversed(MAPS[link].split("/")), 1):
        for column, value in enumerate(values.split(), 1):
            if value != "#":
                assert float(shown[f"({column},{row})"][0]) == pytest.approx(float(value), abs=1e-4)


@pytest.mark.parametrize("link", STATES)
def test_a_graph_or_table_shows_the_books_values(link):
    shown = read_out(opened(f"grid?world={link}"))
    assert {name: float(shown[name][0]) for name in STATES[link]} == pytest.approx(STATES[link])


@pytest.mark.parametrize(
    ("link", "arrows"),
    [
        (f"slippery{EXACT}", "→→→↑↑↑←←←"),
        (f"slippery-4e{EXACT}", "→→→↑↑↑←←←"),
        ("book&mode=solve&sweeps=100", "→→→↑↑↑←↑←"),
        (f"bridge{EXACT}", "←←→→→"),
        (f"discount-grid{EXACT}", "→→→→↓↑→→↓↑↑↑→→↑"),
    ],
)
def test_the_policies_are_the_books(link, arrows):
    assert "".join(action for _, action in as_table(link).values()) == arrows


@pytest.mark.parametrize(
    ("state", "after_each_episode"),
    [
        ("B", ["−0.5", "−0.75", "−0.75", "−0.75"]),
        ("C", ["−0.5", "1.75", "4.125", "1.5625"]),
        ("D", ["5", "7.5", "8.75", "8.75"]),
        ("E", [None, None, "0.375", "1.75"]),
        ("A", [None, None, None, "−5"]),
    ],
)
def test_q_learning_follows_cs188s_episodes(state, after_each_episode):
    game = opened(f"grid?world={GIVEN}&agent=q&layer=q")
    for q in after_each_episode:
        game.press("e")
        game.settle()
        assert read_out(game)[state][0] == (q or "unknown").replace("−", "-")


def test_mitchells_q_values():
    game = opened(f"grid?world=mitchell{EXACT}&layer=q&cell=1,1&panel=cell")
    assert game.shows("Q-value of ↑: Found –, True 81")
    game.open(f"grid?world=mitchell{EXACT}&cell=1,2&panel=cell")
    game.click("Action: ↓ down")
    assert game.shows("Q-value of ↓: Found –, True 72.9")


def test_the_racing_car_never_settles_without_a_discount():
    game = opened("grid?world=racing&gamma=1&mode=solve")
    game.press("f")
    game.settle()
    assert game.log[-1] == "Sweep 2,000 moved a utility by 1.5 at most."
    assert game.shows("utilities are infinite")


def test_dyna_q_needs_far_fewer_steps_than_q_learning():
    game = opened("grid?race=dyna&episodes=50")
    plain, five, fifty = (one.run.lengths for one in game.scene.context.lab.learners)
    assert sum(fifty[1:]) < sum(five[1:]) < sum(plain[1:]) / 2
    assert max(fifty[3:]) < 30 < min(plain[1:8])
    assert game.shows(f"Dyna-Q 50 took {sum(fifty[1:]):,} steps")
    assert "Dyna-Q 5: from" in game.find("Steps per episode").value
