"""What the lab says of an answer, a row or a score is true."""

import re

import pytest

from game import links
from game.events import Paste
from tests.game.scenes.trees.lab import Lab, noise


def verdict(lab, about, typed, number=""):
    lab.click("Check my working")
    lab.click(f"About: {about}")
    if number:
        lab.click(f"Check: {number}")
    lab.type("My answer", typed)
    lab.press("enter")
    said = lab.host.announced[-1]
    lab.click("Close")
    return said


def test_one_decimal_place_is_never_enough_and_gives_nothing_away():
    lab = Lab("table=play-tennis&step=1")
    for column in ("Outlook", "Temperature", "Humidity", "Wind"):
        assert "two decimal places" in verdict(lab, column, "0.1")
    assert verdict(lab, "The node", "1.1").startswith("Not yet")
    assert verdict(lab, "Outlook", "0.246") == "Right."


@pytest.mark.parametrize(
    ("number", "typed"),
    [
        ("", "0.371"),
        ("Gain", "0.54"),
        ("Remainder", "0.459"),
        ("Split information", "1.459"),
        ("I(Full)", "0.918"),
    ],
)
def test_every_number_of_a_gain_ratio_can_be_checked(number, typed):
    assert verdict(Lab("criterion=gain-ratio&step=1"), "Patrons", typed, number) == "Right."


def test_a_verdict_goes_when_the_answer_changes():
    lab = Lab("step=1")
    lab.click("Check my working")
    lab.type("My answer", "1")
    lab.press("enter")
    lab.type("My answer", "12")
    assert not lab.shows("Right.")


@pytest.mark.parametrize("tab", ["grow", "build", "classify", "prune", "compare"])
def test_covered_gains_show_nowhere(tab):
    lab = Lab(f"cover=1&step=1&tab={tab}")
    assert not any(lab.shows(text) for text in ("0.54", " bits"))
    assert not any("0.54" in text for text in lab.host.announced)


def test_an_unseen_value_shows_its_path_and_a_tie_is_called_one():
    lab = Lab("tab=classify&case=Patrons,Heaving")
    assert lab.shows("Patrons = Heaving → Yes")
    assert lab.shows("Yes and No tie, with 6 each")
    assert not lab.shows("majority")


def test_the_dices_table_has_all_six_faces_in_order():
    said = Lab("table=dice&tab=prune&node=root").find("Feb: ").label
    assert [cell.split()[0] for cell in said.removeprefix("Feb: ").split("; ")] == [*"123456"]


def test_scores_come_with_a_baseline_precision_recall_and_repeats():
    lab = Lab()
    lab.drop("train.csv", "x,c\na,yes\na,yes\nb,no\nc,yes\n")
    lab.press("6")
    lab.drop("test.csv", "x,c\na,yes\nb,no\nb,yes\nc,no\nb,yes\n")
    lab.click("Chart: Confusion")
    assert lab.shows("Always guessing yes gets 60.0%.")
    assert lab.shows("2 test rows had a copy in training. On the other 3, it scores 0.0%.")
    assert lab.shows("yes: Precision 50.0%, Recall 33.3%")


def test_the_notation_is_kept_and_travels_in_the_link():
    lab = Lab("step=1")
    lab.press("s")
    lab.click("Notation: Common")
    lab.press("escape")
    stranger = Lab(lab.host.link().partition("?")[2])
    for other in (stranger, Lab("step=1", storage=lab.host.storage)):
        other.click("Entropy = 1")
        assert other.shows("H(6/12, 6/12) = −")
        assert other.shows("log₂ 8 = 3")
        assert not other.shows(" ld ")
    stranger.press("escape", "k")
    stranger.click("Markdown")
    assert b"H(" in stranger.host.saved["restaurant-solution.md"]


def test_a_problem_goes_when_a_good_table_comes():
    lab = Lab(f"data={links.pack(noise(5))}")
    lab.send(Paste("hello"))
    problem = lab.log[-1].removeprefix("Problem: ")
    assert lab.shows(problem)
    lab.send(Paste("a,b\nx,y\nz,w"))
    assert not lab.shows(problem)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("target=y&task=regress", "takes “y” for classes, but the lab takes it for a number"),
        ("target=kind&task=classify", "predicts “y”, but the lab predicts “kind”"),
    ],
)
def test_a_saved_tree_that_predicts_something_else_is_not_compared(change, cause):
    rows = links.pack("x,kind,y\n" + "".join(f"{n},{'ab'[n % 2]},{n // 5}\n" for n in range(10)))
    lab = Lab(f"data={rows}&task=classify")
    lab.press("k")
    lab.click("Saved tree")
    lab.press("escape")
    lab.drop("t.json", *lab.host.saved.values())
    tree = lab.scene.link()["tree"]
    lab = Lab(
        f"data={rows}&{change}&tree={tree}&tab=compare&versus=saved", storage=lab.host.storage
    )
    assert lab.shows(cause)
    assert not lab.shows("They agree")


def test_a_dies_faces_are_in_order_in_the_matrix_and_its_scores():
    lab = Lab("table=dice&tab=evaluate&chart=confusion")
    assert lab.shows("Really 1, called 1")
    faces = [w.label[0] for w in lab.host.widgets if ": Precision" in w.label]
    assert faces == list("123456")


def test_a_long_question_keeps_its_threshold_and_a_long_rule_its_answer():
    name = "a very long name of a column, " * 3 + "in cm"
    rows = f'"{name}",y\n' + "".join(f"{n}.25,{'ab'[n % 2]}\n" for n in range(12))
    lab = Lab(f"data={links.pack(rows)}&tab=prune&node=root")
    assert re.search(r"… ?.* ≥ \d+\.75: p", lab.find("a very long").label)
    lab = Lab(f"data={links.pack(rows)}&tab=classify&row=11")
    lab.mirror()
    assert any("…" in w.label and w.label.endswith("→ a") for w in lab.host.widgets)
