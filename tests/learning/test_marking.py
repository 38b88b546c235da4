import re
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from random import Random

import pytest

from learning.errors import InputError
from learning.marking import Slip, judge


def right_by_the_rule(typed: Decimal, true: Decimal) -> bool:
    """The rule in decimal arithmetic, clause by clause."""
    places = -typed.as_tuple().exponent
    if places < 2:
        return typed == true
    unit = Decimal(10) ** -places
    rounded = {true.quantize(unit, way) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)}
    forgiven = {near + step for near in rounded for step in (unit, -unit) if places >= 3}
    return typed in {*rounded, true.quantize(unit, ROUND_DOWN), *forgiven}


def test_a_wrong_answer_is_never_right_and_a_right_one_never_wrong():
    random, rights = Random(0), 0
    for _ in range(10_000):
        true = Decimal(random.randint(-30_000, 30_000)).scaleb(-random.randint(1, 7))
        unit = Decimal(10) ** -random.randint(0, 6)
        typed = true.quantize(unit) + random.randint(-3, 3) * unit
        right = judge(f"{typed:f}", float(true)).right
        assert right == right_by_the_rule(typed, true), (typed, true)
        rights += right
    assert 2000 < rights < 5000


def test_no_message_gives_the_value_or_its_side_away():
    random = Random(1)
    for _ in range(2000):
        true, off = random.uniform(-5, 5), random.choice([0.004, 0.03, 0.5, 2])
        places = random.randint(0, 5)
        below, above = (judge(f"{true + way:.{places}f}", true) for way in (-off, off))
        assert not re.search(r"\d|high|low", below.message + above.message)


@pytest.mark.parametrize("typed", ["0.5", "0.4", "1", "1/2", "0.9"])
def test_too_few_places_get_one_reply_whether_near_or_far(typed):
    assert judge(typed, 0.540852) == judge("7", 0.540852)
    assert "two decimal places" in judge(typed, 0.540852).message


@pytest.mark.parametrize(
    ("typed", "true"),
    [
        ("0,541", 0.540852),
        (" = .54 bits", 0.540852),
        ("54%", 0.540852),
        ("5.41e-1", 0.540852),
        ("− 0.66", -2 / 3),
        ("-2 / 3", -2 / 3),
        ("0.3", 0.1 + 0.2),
        ("0", 1e-16),
        ("0.33333333333333331", 1 / 3),
        ("12.", 12),
    ],
)
def test_numbers_are_read_as_people_write_them(typed, true):
    assert judge(typed, true).right


def test_a_floats_own_error_is_not_cut():
    assert not judge("0.28", 0.29 - 1e-16).right


@pytest.mark.parametrize("typed", ["", "1 1/2", "1/0", "nan", "0.5.4", "9" * 5000, "1e999"])
def test_what_is_no_number_is_said_to_be_none(typed):
    with pytest.raises(InputError, match="Type a number"):
        judge(typed, 5.5)


def test_the_nearest_slip_is_named_but_never_over_a_right_answer():
    slips = [Slip("far", 0.7015, "Far."), Slip("near", 0.7001, "Near."), Slip("same", 0.25, "")]
    assert judge("0.70", 0.25, slips) == (False, "near", "Not yet. Near.")
    assert judge("0.25", 0.25, slips).right
