import re
from datetime import date
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.exports import FORMATS, export
from learning.trees.exports.rules import rule
from learning.trees.growing import grow
from learning.trees.settings import ID3, Settings
from tests.learning.trees.exports.trees import HARD


def test_the_restaurants_rules():
    tree = grow(builtin_table("restaurant"), ID3)
    assert set(export(tree, "rules").splitlines()) == {
        "Patrons = None → No",
        "Patrons = Some → Yes",
        "Patrons = Full ∧ Hungry = No → No",
        "Patrons = Full ∧ Hungry = Yes ∧ Type = French → Yes",
        "Patrons = Full ∧ Hungry = Yes ∧ Type = Italian → No",
        "Patrons = Full ∧ Hungry = Yes ∧ Type = Burger → Yes",
        "Patrons = Full ∧ Hungry = Yes ∧ Type = Thai ∧ Fri/Sat = No → No",
        "Patrons = Full ∧ Hungry = Yes ∧ Type = Thai ∧ Fri/Sat = Yes → Yes",
    }


def test_each_row_fits_one_rule_which_gives_the_trees_class():
    table = builtin_table("deliveries", 200)
    tree = grow(table)
    rules = export(tree, "rules").splitlines()

    def holds(condition, row):
        name, sign, value = condition.split(" ")
        cell = row[table.index(name)]
        return (cell >= float(value) if name == "mass" else cell == value) == (sign in "=≥")

    for row in builtin_table("deliveries", 100, seed=1).rows:
        fits = [r for r in rules if all(holds(c, row) for c in r.split(" → ")[0].split(" ∧ "))]
        assert fits == [rule(tree, tree.address_of(row))]
        assert fits[0].endswith(f" → {tree.predict(row)}")
    assert max(written.count("mass") for written in rules) == 2


def test_indented_text():
    table = Table.from_rows([(1, "a"), (2, "b"), (2, "b"), (2, "a"), (4, "c")], ["x", "y"])
    assert export(grow(table)).splitlines() == [
        "x ≥ 3?",
        "├─ yes → c (1 row)",
        "└─ no: x ≥ 1.5?",
        "   ├─ yes → b (2 of 3 rows)",
        "   └─ no → a (1 row)",
    ]


@pytest.mark.parametrize("which", HARD)
def test_awkward_names_keep_to_their_place(which):
    tree, _ = HARD[which]()
    assert len(export(tree, "text").splitlines()) == tree.node_count
    assert len(export(tree, "rules").splitlines()) == tree.leaf_count

    label = r'\[label="(?:[^"\\]|\\.)*"(?:, \w+="#\w+")*\];'
    body = export(tree, "dot").splitlines()[4:-1]
    nodes = [re.fullmatch(rf"  (\d+) {label}", line) for line in body]
    edges = [re.fullmatch(rf"  \d+ -> (\d+) {label}", line) for line in body]
    assert sorted(int(found[1]) for found in nodes if found) == list(range(tree.node_count))
    assert sorted(int(found[1]) for found in edges if found) == list(range(1, tree.node_count))

    svg = ElementTree.fromstring(export(tree, "svg"))
    tags = [element.tag.split("}")[1] for element in svg.iter()]
    assert set(tags) <= {"svg", "title", "rect", "text", "path", "circle", "polygon"}
    assert tags.count("path") == tree.node_count - 1
    assert f"Decision tree for {tree.target}" in svg.itertext()


def test_a_regression_tree_shows_its_means():
    table = Table.from_rows([(1, 0.5), (2, 1.0), (2, 1.0), (9, 10 / 3)], ["x", "y"])
    tree = grow(table, Settings(max_depth=1))
    assert export(tree, "rules").splitlines() == ["x ≥ 5.5 → 3.33333", "x < 5.5 → 0.833333"]
    assert "└─ no → 0.833333 (3 rows)" in export(tree)
    assert '"0.833333\\n3 rows"' in export(tree, "dot")


@pytest.mark.parametrize("form", FORMATS)
def test_a_date_is_shown_as_a_date(form):
    days = [(date(2024, 5, day), label) for day, label in zip((1, 2, 3, 4), "aabb", strict=True)]
    assert "2024-05-03" in export(grow(Table.from_rows(days, ["day", "ok"])), form)


def test_an_unknown_format():
    with pytest.raises(InputError, match="Choose: text, rules"):
        export(HARD["one leaf"]()[0], "png")


@pytest.mark.parametrize("seed", range(5))
def test_a_row_with_gaps_fits_one_rule_which_gives_the_trees_class(seed):
    pick = Random(seed).choice
    cells = [None, 1, 2, 3, 4, 5]
    table = Table.from_rows([(pick(cells), pick(cells), pick("pq")) for _ in range(40)], "abc")
    tree = grow(table)
    rules = [text.split(" → ") for text in export(tree, "rules", table).splitlines()]

    def holds(condition, row):
        name, sign, value, *or_missing = condition.strip("()").split(" ")
        cell = row[table.index(name)]
        if value == "missing":
            return (cell is None) == (sign == "=")
        return bool(or_missing) if cell is None else (cell >= float(value)) == (sign == "≥")

    for row in product(cells, repeat=2):
        fits = [label for text, label in rules if all(holds(c, row) for c in text.split(" ∧ "))]
        assert fits == [tree.predict(row)]
    assert all("or missing" in export(tree, form, table) for form in ("text", "svg", "dot"))
    assert export(tree, "json", table) == export(tree, "json")
    assert "or missing" not in export(tree)
