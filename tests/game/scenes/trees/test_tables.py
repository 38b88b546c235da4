"""Bringing, editing and keeping tables."""

import json

import pytest

from game import events, links
from learning.tables.builtin import builtin_table
from learning.trees.exports import FORMATS, export
from learning.trees.growing import grow
from learning.trees.settings import ID3
from tests.game.scenes.trees.lab import TENNIS, Lab, noise

SHEET_1 = (
    "eNqrVspLzE0tVrKKVgrOrlTSUQrISaxUitVRKs4vLUpOVbJSKs6u1EsuLgNKpaQmZ-Ym5gDFgJzkxJLU"
    "9PyizGSQQHRsLQBhlBex.eNqLjlYKLs1T0lGKTC1WitWJVgpKzARx_fKVYmMBf24Iaw"
)
MOVES_1 = "eNqLjlbKLc0pySxPrFTSiY7VUQqpLEhV0skrzcnRMYyNBQCrFQpr"


def test_a_dropped_file_gives_its_finished_tree_and_back_returns():
    lab = Lab("step=3")
    lab.drop("tennis.csv", TENNIS)
    assert lab.log[-1].startswith("Grown: ID3")
    assert lab.reload().table == lab.table
    lab.back()
    assert lab.table.target == "WillWait"
    assert lab.shows("3 of 12")


def test_pasted_text_travels_in_a_link_to_another_browser():
    lab = Lab()
    lab.send(events.Paste(TENNIS.replace(",", "\t")))
    lab.press("space", "space", "k")
    lab.click("Copy a link")
    other = Lab(lab.host.clipboard.partition("?")[2])
    assert other.table == lab.table
    assert other.shows("2 of ")


def test_a_blank_table_is_typed_and_nothing_is_lost_halfway():
    lab = Lab()
    lab.click("Table: ")
    lab.click("Type a new one")
    lab.type("Name of column 1", "Sky")
    lab.click("Delete column 2")
    lab.click("Delete column 3")
    lab.click("Done")
    for tab in "234567":
        lab.press(tab)
        assert lab.shows("There is no tree yet.")
    lab = lab.reload()
    lab.press("1", "space")
    for sky, play in (("Sun", "Yes"), ("Rain", "No")):
        lab.type("Sky", sky)
        lab.type("class", play)
        lab.press("enter")
    lab.click("Done")
    assert lab.reload().table.rows == (("Sun", "Yes"), ("Rain", "No"))
    assert len(lab.app.shell.things.all()) == 1


def test_editing_the_restaurant_gives_the_lectures_gain_and_can_be_undone():
    lab = Lab()
    lab.send(events.Focus("The table"))
    lab.press("down", "down", "down", "down", "enter")
    lab.type("Raining", "No")
    lab.click("Done")
    lab.press("2")
    assert lab.shows("Gain of Raining: 0.000000")
    lab.press("1")
    lab.click("The table")
    lab.click("Delete")
    assert len(lab.table) == 11
    lab.press("u", "u")
    assert lab.table == builtin_table("restaurant")


def test_columns_are_chosen_switched_off_and_marked_as_codes():
    lab = Lab(f"data={links.pack(TENNIS)}")
    lab.click("Columns")
    for label in ("Wind: Predict", "Outlook: Off", "Level: codes", "Done"):
        lab.click(label)
    table = lab.reload().table
    assert (table.names, table.target) == (("Level", "Play"), "Wind")
    assert not table.columns[0].numeric


def test_a_large_table_and_its_edits_survive_a_reload_but_fit_no_link():
    lab = Lab()
    lab.drop("large.csv", noise(1500, classes="aaaaaaaaaaab"))
    lab.press("1")
    lab.click("Add a row")
    lab.type("class", "new")
    lab.click("Done")
    lab = lab.reload()
    assert (len(lab.table), lab.table.labels[-1]) == (1501, "new")
    lab.click("Keep")
    assert lab.shows("too large for a link")
    assert not lab.find("Copy a link").enabled
    lab.click("Download the table")
    assert lab.host.saved["large.csv"].endswith(b",,,new\r\n")
    stranger = Lab(lab.host.link().partition("?")[2])
    assert "not kept in this browser" in stranger.log[-1]


def test_a_table_that_cannot_be_stored_says_so_and_back_still_finds_it():
    lab = Lab()
    lab.host.blocked = True
    lab.drop("large.csv", noise(1500, classes="a"))
    assert any("A reload will lose it" in line for line in lab.log)
    lab.drop("tennis.csv", TENNIS)
    lab.back()
    assert len(lab.table) == 1500


def test_blocked_storage_loses_no_small_table():
    lab = Lab()
    lab.host.blocked = True
    lab.drop("tennis.csv", TENNIS)
    assert lab.reload().table == lab.table


def test_version_1_links_and_storage_still_open():
    assert Lab(f"v=1&sheet={SHEET_1}").table.rows == (("Sun", "Yes"), ("Rain", "No"))
    assert Lab(f"v=1&tab=build&moves={MOVES_1}").shows("Type? (12 rows")
    item = {"id": "0123", "kind": "table", "name": "sky.csv", "packed": SHEET_1}
    lab = Lab("v=1&kept=0123", storage={"tree-lab": json.dumps({"version": 1, "items": [item]})})
    assert lab.table.names == ("Sky",)
    lab.click("Table: ")
    lab.click("Forget sky.csv")
    assert json.loads(lab.host.storage["tree-lab"])["items"] == []


@pytest.mark.parametrize(
    "fields",
    [
        "table=nothing",
        "table=dice&size=999999",
        "step=-1",
        "sheet=AAAA",
        "data=xyz",
        "target=Nobody",
        "moves=xyz",
        "v=2",
        "data=" + "A" * 20_000,
    ],
    ids=lambda fields: fields[:20],
)
def test_a_bad_link_is_explained_and_the_work_stays(fields):
    lab = Lab("step=3")
    lab.open(f"trees?{fields}")
    assert lab.log[-1].startswith("Problem: ")
    assert lab.shows("3 of 12")
    assert "step=3" in lab.host.link()


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", ""), ("a.csv", "a,b\n1,2\n1,2,3\n"), ("a.csv", "a\n1\n"), ("a.json", "{}")],
)
def test_a_bad_file_is_explained_and_the_work_stays(name, content):
    lab = Lab("step=3")
    lab.drop(name, content)
    assert lab.log[-1].startswith(f"Problem: {name}")
    assert lab.shows("3 of 12")


def test_every_format_downloads_and_a_saved_tree_loads():
    lab, tree = Lab(), grow(builtin_table("restaurant"), ID3)
    lab.click("Keep")
    for name, form in FORMATS.items():
        lab.click(form.title)
        assert [*lab.host.saved.values()][-1].decode() == export(tree, name)
    other = Lab("table=restaurant-sampled")
    other.drop("mine.json", lab.host.saved["restaurant-tree.json"])
    other = other.reload()
    assert other.shows("Saved tree: mine.json")
    other.press("7")
    other.click("Compare: Learnt and saved")
    assert other.shows("Saved 81.4%")


def test_long_work_shows_progress_and_can_be_cancelled_and_resumed():
    lab = Lab("table=deliveries&size=2000")
    lab.hurried = True
    lab.open("trees?table=deliveries&size=2000&prune=auto&tab=evaluate&chart=folds")
    lab.until(lambda: lab.shows("Cross-validating: "))
    lab.click("Cancel")
    assert lab.settle() < 1
    lab.click("Go on")
    lab.until(lambda: lab.shows("Cross-validating: "))


def test_a_file_dropped_on_evaluate_is_the_test_if_it_has_the_same_columns():
    lab = Lab()
    lab.drop("train.csv", noise(60))
    lab.click("Tab: Evaluate")
    lab.drop("test.csv", noise(25, seed=1))
    assert lab.shows("25 rows of test.csv")
    assert lab.shows("Table: train.csv")
    lab.drop("tennis.csv", TENNIS)
    assert lab.shows("Table: tennis.csv")
