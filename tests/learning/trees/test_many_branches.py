"""Work on an ID column's question comes in slices, and gives what the plain definitions do."""

import json
from random import Random

import pytest
from scipy.stats import chi2, chi2_contingency

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.chi_square import chi_square_at, p_value
from learning.trees.exports import FORMATS, export, exporting_pieces
from learning.trees.exports.saved import load_tree
from learning.trees.growing import grow
from learning.trees.portioned import splitting
from learning.trees.questions import Question
from learning.trees.settings import ALGORITHMS, ID3, Settings
from learning.trees.splits import Splitter
from learning.work import finish


def towns(rows, towns):
    random = Random(0)
    return Table.from_rows(
        [f"town {random.randrange(towns)}", random.choice([None, 1, 2, 3]), random.choice("abc")]
        for _ in range(rows)
    )


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_split_in_slices_is_the_plain_one(algorithm):
    splitter = Splitter(towns(45_000, 2_500), Settings(algorithm))
    for rows in splitter.rows, splitter.rows[7::3], [5], []:
        every = splitter.multiway(splitter.rows, 0)
        for question in every, Question(0, "town 3"), Question(1, 2):
            plain, sliced = splitter.split(rows, question), splitting(splitter, rows, question)
            split = finish(sliced)
            assert [[*c.items()] for c in split.branches] == [[*c.items()] for c in plain.branches]
            assert (split.remainder, split.gain) == pytest.approx(
                (plain.remainder, plain.gain), abs=1e-13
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


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_never_writes_many_branches_in_one_piece(form):
    tree = grow(Table.from_rows([f"order {n}", "ab"[n % 2]] for n in range(1_000)), ID3)
    pieces = finish(exporting_pieces(tree, form))
    assert "order 999" in "".join(pieces)
    assert max(piece.count("\n") for piece in pieces) <= 400


def test_a_long_saved_tree_loads_in_any_layout_and_names_the_line_of_its_damage():
    tree = grow(Table.from_rows([f"é,\n    {{{n}", "ab"[n % 2]] for n in range(9_000)), ID3)
    saved = export(tree, "json")
    layouts = [json.dumps(json.loads(saved), indent=indent) for indent in (None, 2)]
    for text in saved, saved.encode("utf-8-sig"), saved.encode("utf-16"), *layouts:
        assert load_tree(text) == tree
    lines = saved.split("\n")
    lines[7_000] = "oops"
    with pytest.raises(InputError, match="line 7001 is not JSON"):
        load_tree("\n".join(lines))
