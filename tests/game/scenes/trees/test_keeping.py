"""Nothing that the user made or chose is lost or swapped."""

from random import Random

import pytest

from game import events, links
from learning.trees.exports import export
from learning.trees.exports.svg import drawing_tree
from tests.game.scenes.trees.lab import TENNIS, Lab, noise

LARGE = noise(1500, classes="aaaaaaaaaaab")


def saved_tree(lab):
    lab.click("Keep")
    lab.click("Saved tree")
    lab.click("Close")
    return [*lab.host.saved.values()][-1]


def test_a_table_keeps_its_class_and_its_unused_columns():
    lab = Lab()
    lab.drop("tennis.csv", TENNIS)
    lab.press("1")
    for label in ("Columns", "Wind: Predict", "Outlook: Off", "Done", "Table: ", "dice"):
        lab.click(label)
    lab = lab.reload()
    lab.click("Table: ")
    lab.click("tennis.csv")
    assert (lab.table.names, lab.table.target) == (("Level", "Play"), "Wind")


def test_an_edit_is_stored_before_it_shows_and_a_bookmark_finds_it():
    lab = Lab()
    lab.drop("large.csv", LARGE)
    bookmark = lab.host.link().partition("?")[2]
    lab.press("1")
    lab.click("Add a row")
    lab.type("class", "new")
    lab.hurried = True
    lab.click("Done")
    lab.until(lambda: len(lab.table) == 1501)
    assert Lab(bookmark, storage=dict(lab.host.storage)).table.labels[-1] == "new"


def test_a_link_opens_without_its_missing_test_file_or_tree():
    lab = Lab("tab=build")
    lab.click("Ask Type")
    lab = Lab(lab.host.link().partition("?")[2] + "&tree=0123&test=4567")
    assert any("test file and saved tree are not kept" in line for line in lab.log)
    assert lab.shows("Type? (12 rows")


def test_pasted_tables_are_told_apart_and_renamed():
    lab = Lab()
    lab.send(events.Paste(TENNIS))
    lab.send(events.Paste(TENNIS + "Fog,Weak,1,No\n"))
    lab.click("Table: pasted table (2)")
    lab.click("Rename pasted table (2)")
    lab.type("New name", "foggy")
    lab.press("enter", "escape")
    assert lab.shows("Table: foggy")
    assert lab.reload().shows("Table: foggy")


def test_starting_again_can_be_undone():
    lab = Lab("tab=build")
    lab.click("Ask Type")
    lab.click("Start again")
    assert not lab.shows("Type? (12 rows")
    lab.click("Undo that")
    assert lab.shows("Type? (12 rows")


def test_a_column_that_is_deleted_by_closing_its_dialog_can_be_brought_back():
    lab = Lab()
    lab.click("Columns")
    lab.click("Delete Bar")
    lab.press("escape")
    assert "Bar" not in lab.table.names
    lab.click("Undo that")
    assert "Bar" in lab.table.names


def test_a_half_typed_row_outlasts_a_paste_and_a_reload():
    lab = Lab(f"data={links.pack(TENNIS)}")
    lab.click("Add a row")
    lab.type("Outlook", "Fog")
    lab.send(events.Paste("a,b\n1,2\n3,4"))
    lab = lab.reload()
    assert lab.find("Outlook").value == "Fog"
    lab.send(events.Paste("Hail\tWeak\t2\tNo\n"))
    lab.click("Done")
    assert lab.table.rows[-1] == ("Hail", "Weak", 2, "No")


def test_a_hand_built_tree_follows_a_renamed_column_and_its_undo():
    lab = Lab("tab=build")
    lab.click("Ask Type")
    lab.press("1")
    lab.click("Columns")
    lab.type("Name of column 9", "Cuisine")
    lab.click("Done")
    lab.press("3")
    assert lab.shows("Cuisine? (12 rows")
    lab.press("1", "u", "3")
    assert lab.shows("Type? (12 rows")


def test_a_hand_built_tree_classifies_and_is_compared():
    lab = Lab("tab=build")
    lab.click("Ask Hungry")
    lab.click("Classify with it")
    assert lab.reload().shows("Hungry = Yes → Yes")
    lab.press("7")
    lab.click("Compare: Learnt and yours")
    assert lab.shows("Questions: Learnt 4, Yours 1")


def test_another_table_leaves_a_saved_tree_behind():
    lab = Lab()
    lab.drop("tennis.csv", TENNIS)
    lab.drop("tennis-tree.json", saved_tree(lab))
    lab.click("Table: ")
    lab.click("restaurant")
    lab.press("4", "k")
    lab.click("Rules")
    assert b"Patrons" in lab.host.saved["restaurant-tree.rules"]


def test_a_saved_tree_is_downloaded_under_its_own_name():
    lab = Lab()
    lab.drop("sky.json", saved_tree(Lab(f"data={links.pack(TENNIS)}")))
    lab.press("k")
    lab.click("Rules")
    assert b"Outlook" in lab.host.saved["sky-tree.rules"]


def test_a_saved_tree_gets_no_test_score_on_rows_that_it_may_have_learnt():
    lab = Lab()
    lab.drop("noise.csv", noise(80))
    lab.drop("tree.json", saved_tree(lab))
    lab.press("7")
    lab.click("Compare: Learnt and saved")
    assert lab.find("Right in the test").label.endswith("Saved –")
    assert not lab.shows("learnt from the other")


def test_a_hand_built_tree_is_set_beside_a_whole_tree_even_with_pruning_on():
    assert Lab("tab=build&prune=chi2").shows("Questions: Yours 0, ID3 4")


@pytest.mark.parametrize("seed", range(4))
def test_any_state_survives_its_own_link(seed):
    """Press at random; with no dialog open, a reload must read the same to a screen reader."""
    random = Random(seed)
    lab = Lab(
        ["", f"data={links.pack(TENNIS)}", "table=hours-played", "table=iris&trees=3"][seed % 4]
    )
    leaving = ("Table: ", "Read on", "Try ", "Fold", "Unfold", "Top only", "Play")
    for turn in range(48):
        controls = lab.app.display.toolkit.input.controls.values()
        usable = [c for c in controls if c.press and c.enabled and c.role and c.box.y > 52]
        usable = [c for c in usable if c.role != "link" and not c.label.startswith(leaving)]
        trees = [c for c in controls if c.label.endswith(" tree") and c.drag]
        if trees and random.random() < 0.2:
            lab.send(events.Focus(trees[0].id))
            lab.press("down", "down")
        elif usable:
            lab.send(events.Activate(random.choice(usable).id))
        if turn % 4 == 3:
            while lab.scene.lab.dialog:
                lab.press("escape")
            before, after = lab.reading(), lab.reload().reading()
            assert before == after, ({*before} ^ {*after}, lab.host.link()[-300:])


def test_a_second_tap_does_not_leave_a_tree_that_has_just_been_finished():
    lab = Lab("step=11")
    lab.hurried = True
    lab.double_tap("Grow a node")
    assert lab.shows("The tree is finished")


def test_a_swipe_through_the_method_changes_no_setting():
    lab = Lab("step=end", (390, 500))
    lab.press("s")
    lab.swipe("Depth limit", dx=-20)
    assert lab.find("Depth limit").value == "none"


def test_a_large_trees_svg_is_drawn_with_pauses_and_its_png_refused():
    lab = Lab()
    lab.drop("noise.csv", noise(8_000, columns=1))
    tree = lab.scene.lab.learnt()
    assert len(list(drawing_tree(tree))) > 10
    lab.press("k")
    lab.click("SVG picture")
    lab.click("PNG picture")
    assert lab.shows("too large to be read as a PNG")
    assert lab.host.saved == {"noise-tree.svg": export(tree, "svg", lab.table).encode()}
