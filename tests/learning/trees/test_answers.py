from math import log, log10
from random import Random

import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.trees.answers import judge
from learning.trees.formulas import impurity_sum
from learning.trees.settings import Settings
from learning.trees.working import weigh

ROOT = weigh(builtin_table("restaurant"))
GAINS = {split.question.name: ROOT.formula(split) for split in ROOT.ranking}
SKEWED = impurity_sum({"a": 1, "b": 99}, "entropy")


@pytest.mark.parametrize(
    "typed", ["0.540852", "0.541", "0.54", ".54", "0,541", " = 0.541 bits", "0.542", "0.540"]
)
def test_a_gain_is_right_to_its_own_rounding_give_or_take_one(typed):
    assert judge(typed, GAINS["Patrons"]).right


@pytest.mark.parametrize(
    "typed", ["0.543", "0.539", "0.56", "0.5400", "1", "0", "1/2", "0.5", "0.4"]
)
def test_a_gain_is_wrong_beyond_that(typed):
    assert not judge(typed, GAINS["Patrons"]).right


def test_the_lectures_own_answers_are_right():
    assert judge("0.195709", GAINS["Hungry"]).right
    assert judge("0.080794", SKEWED).right
    assert judge("1", ROOT.impurity).right
    assert judge("0", GAINS["Type"]).right


@pytest.mark.parametrize(
    ("value", "slip"),
    [
        (0.540852 * log(2), "base-e"),
        (0.540852 * log10(2), "base-10"),
        (1 - (0 + 0 + 0.918296) / 3, "unweighted"),
        (6 / 12 * 0.918296, "remainder"),
        (-0.540852, "sign"),
        (1, "before"),
        (0.5445, "early-rounding"),
        (0.9, ""),
    ],
)
def test_slips_in_a_gain_are_named(value, slip):
    assert judge(f"{value:.4f}", GAINS["Patrons"])[:2] == (False, slip)


def test_slips_in_an_impurity_are_named():
    mixed = {"a": 2, "b": 4}
    assert judge("0.637", impurity_sum(mixed, "entropy")).slip == "base-e"
    assert judge("0.444", impurity_sum(mixed, "entropy")).slip == "gini"
    assert judge("4/9", impurity_sum(mixed, "gini")).right
    assert judge("5/9", impurity_sum(mixed, "gini")).slip == "squares"


def test_any_text_gets_a_verdict_or_a_message():
    random, verdicts = Random(0), 0
    for _ in range(3000):
        typed = "".join(random.choices("0019.,/-−e ²٣", k=random.randrange(9)))
        try:
            verdicts += bool(judge(typed, SKEWED).message)
        except InputError:
            continue
    assert 100 < verdicts < 2900


def test_one_rough_answer_does_not_fit_every_small_gain():
    assert not any(judge("0.1", gain).right for gain in GAINS.values())
    assert not judge("1.1", ROOT.impurity).right


def test_the_gain_ratio_and_its_parts_can_be_checked():
    root = weigh(builtin_table("restaurant"), Settings("id3", criterion="gain-ratio"))
    patrons = root.formula(root.ranking[0])
    assert judge("0.371", patrons).right
    assert judge("0.541", patrons).slip == "gain"
    assert judge("2.698", patrons).slip == "inverted"
    assert judge("0.541", patrons, "gain").right
    assert judge("1.459", patrons, "split-information").right
    assert judge("1.011", patrons, "split-information").slip == "base-e"
    assert judge("0.459", patrons, "remainder").right
