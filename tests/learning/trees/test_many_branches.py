"""Questions with thousands of branches, as ID3 asks of an ID column."""

from random import Random

import pytest
from scipy.stats import chi2, chi2_contingency

from learning.tables.table import Table
from learning.trees.chi_square import chi_square_at, p_value
from learning.trees.growing import grow
from learning.trees.settings import ID3


def towns(rows, towns):
    random = Random(0)
    return Table.from_rows(
        [f"town {random.randrange(towns)}", random.choice([None, 1, 2, 3]), random.choice("abc")]
        for _ in range(rows)
    )


def test_chi_square_of_thousands_of_branches_is_scipys():
    test = chi_square_at(grow(towns(12_000, 4_500).select(["column 1"]), ID3).root)
    scipys = chi2_contingency(test.observed, correction=False)
    assert test.degrees_of_freedom == scipys.dof > 8_000
    assert (test.statistic, test.p_value) == pytest.approx((scipys.statistic, scipys.pvalue))
    assert test.expected[-1] == pytest.approx(scipys.expected_freq[-1])


@pytest.mark.parametrize("freedom", [99, 1_000, 20_001, 1_000_000])
@pytest.mark.parametrize("deviations", [-30, -6, -1, 0, 1, 6, 20])
def test_p_values_hold_for_very_many_degrees_of_freedom(freedom, deviations):
    statistic = max(0.1, freedom + deviations * (2 * freedom) ** 0.5)
    assert p_value(statistic, freedom) == pytest.approx(
        chi2.sf(statistic, freedom), rel=1e-7, abs=0
    )


def test_rows_find_their_own_branch_among_thousands():
    table = Table.from_rows([f"order {n}", "ab"[n % 3 == 0]] for n in range(5_000))
    others = Table.from_rows([["order 3", "?"], ["new", "?"], ["order 4999", "?"]])
    tree = grow(table, ID3)
    assert tree.predict_table(table) == list(table.labels)
    assert tree.predict_table(others) == ["b", "a", "a"]
