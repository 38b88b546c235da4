import json
from random import Random

import pytest

from learning.errors import InputError
from learning.tables.table import Table
from learning.trees.exports import FORMATS, export
from learning.trees.exports.saved import load_tree
from learning.trees.growing import grow
from learning.trees.prediction import preparing
from learning.trees.settings import Settings
from learning.work import finish
from tests.learning.tables.samples import sheet_of, workbook
from tests.learning.trees.exports.trees import HARD

VERSION_1 = """{
  "format": "sweet-sorter-tree",
  "version": 1,
  "target": "name",
  "classes": ["Mars", "Milka"],
  "columns": [{"name": "shape", "numeric": false}, {"name": "mass", "numeric": true},
              {"name": "colour", "numeric": false}, {"name": "size", "numeric": false}],
  "settings": {"algorithm": "id3", "criterion": null, "max_depth": 3, "min_leaf": 1,
               "stop_at_zero_gain": false, "prune": "none", "significance": 0.05,
               "leaf_cost": null, "seed": 0},
  "nodes": [
    {"column": "shape", "kind": "multiway", "values": ["bar", null], "gain": 0.3,
     "class": "Mars", "counts": [["Mars", 2], ["Milka", 2]], "impurity": 1.0},
    {"column": "mass", "kind": "threshold", "value": 75.5, "missing": "yes", "gain": 1.0,
     "class": "Mars", "counts": [["Mars", 1], ["Milka", 1]], "impurity": 1.0},
    {"class": "Milka", "counts": [["Milka", 1]], "impurity": 0.0},
    {"class": "Mars", "counts": [["Mars", 1]], "impurity": 0.0},
    {"column": "colour", "kind": "equals", "value": "black", "gain": 1.0,
     "class": "Mars", "counts": [["Mars", 1], ["Milka", 1]], "impurity": 1.0},
    {"class": "Mars", "counts": [["Mars", 1]], "impurity": 0.0},
    {"class": "Milka", "counts": [["Milka", 1]], "impurity": 0.0}
  ]
}"""


VERSION_2 = """{
  "format": "sweet-sorter-tree",
  "version": 2,
  "task": "regress",
  "target": "price",
  "classes": [],
  "columns": [
    {"name": "mass", "numeric": true, "kind": "number", "unit": "g", "decimal": ",",
     "position": [1, 5]},
    {"name": "made", "numeric": true, "kind": "date", "order": "dmy", "position": [2, 5]},
    {"name": "code", "numeric": false, "kind": "category", "categories": ["a", "A"],
     "position": [3, 5]}],
  "target_column": {"name": "price", "numeric": true, "kind": "number", "position": [4, 5]},
  "settings": {"algorithm": "cart", "criterion": "squared-error", "max_leaves": 3},
  "nodes": [
    {"column": "made", "kind": "threshold", "value": 19845.5, "missing": "no",
     "date": "2024-05-03", "gain": 2.0, "mean": 2.0, "rows": 3, "squares": 6.5, "impurity": 2.2},
    {"mean": 4.0, "rows": 1, "squares": 0.0, "impurity": 0.0},
    {"column": "mass", "kind": "threshold", "value": 75.5, "missing": "no",
     "gain": 0.25, "mean": 1.0, "rows": 2, "squares": 0.5, "impurity": 0.25},
    {"mean": 1.5, "rows": 1, "squares": 0.0, "impurity": 0.0},
    {"mean": 0.5, "rows": 1, "squares": 0.0, "impurity": 0.0}
  ]
}"""


def test_version_2_opens():
    tree = load_tree(VERSION_2)
    sheet = sheet_of("7\t1,250 g\t3/5/24\ta\n8\t1.250 g\t2/5/24\tA\n9\t1,250\t1/5/24\ta\n", tree)
    assert tree.predict_table(finish(preparing(sheet, tree))) == [4, 1.5, 0.5]
    again = json.loads(export(tree, "json"))
    assert again | {"settings": None} == json.loads(VERSION_2) | {"settings": None}


def test_version_1_reads_new_rows_as_it_did():
    """It knew no units, only the codes that it asked about, and a workbook's 10% as 0.1."""
    tree = load_tree(VERSION_1.replace('"black"', '"a"'))
    for again in (tree, load_tree(export(tree, "json"))):
        sheet = sheet_of("shape,mass,colour\nbar,80 kg,a\n,1 kg,a\n,1 kg,A\n", again)
        assert again.predict_table(finish(preparing(sheet, again))) == ["Milka", "Mars", "Milka"]
    book = workbook([["shape", "mass", "colour"], ["bar", (0.8, "0%"), "a"]])
    assert finish(preparing(sheet_of(book, tree), tree)).row(0)[1] == 0.8


def test_a_tree_by_ones_own_criterion_is_saved():
    tree = grow(Table.from_rows([(1, "a"), (2, "b")]), Settings(criterion=len))
    assert load_tree(export(tree, "json")) == tree


def test_version_1_opens():
    tree = load_tree(VERSION_1)
    sheet = sheet_of("Mass,Colour,Shape\n51,x,BAR\n?,x,bar\n1,Black,\n1,red,\n99,red,ring\n")
    predictions = tree.predict_table(finish(preparing(sheet, tree)))
    assert predictions == ["Mars", "Milka", "Mars", "Milka", "Mars"]
    assert (tree.settings.algorithm, tree.settings.max_depth) == ("id3", 3)
    assert json.loads(export(tree, "json"))["nodes"] == json.loads(VERSION_1)["nodes"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tree_that_windows_saved_again_opens(encoding):
    assert load_tree(VERSION_1.encode(encoding)) == load_tree(VERSION_1)


@pytest.mark.parametrize("which", HARD)
def test_a_saved_tree_loads_whole(which):
    tree, rows = HARD[which]()
    loaded = load_tree(export(tree, "json"))
    assert (loaded, loaded.settings) == (tree, tree.settings)
    assert export(loaded, "json") == export(tree, "json")
    assert [loaded.predict(row) for row in rows] == [tree.predict(row) for row in rows]


def test_a_tree_learnt_from_numpy_values_is_saved():
    numpy = pytest.importorskip("numpy")
    tree = grow(Table.from_rows(numpy.array([[1, 0], [2, 1], [3, 1]])))
    assert load_tree(export(tree, "json")).predict([3]) == 1
    assert "np." not in export(tree, "python")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1.replace('"version": 1', '"version": 3'), "saved by a newer Sweet Sorter"),
        ("a,b\n1,2", "not a saved tree: line 1 is not JSON"),
        ("[" * 100_000, "not a saved tree"),
        ('{"tree": 1}', "not a saved tree"),
        (VERSION_1.replace("75.5", '"x"'), "node 2 is damaged: its threshold is not a number"),
        (VERSION_1.replace('"bar", null', '"bar"'), "its nodes do not make one tree"),
        (VERSION_1.replace('"bar", null', "1, 2, 3"), "node 1 is damaged: some of its branches"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_its_cause_and_place(text, message):
    with pytest.raises(InputError, match=message):
        load_tree(text)


@pytest.mark.parametrize("saved", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_any_damage_gives_a_message_or_a_tree_that_works(saved):
    random, loaded = Random(0), 0
    junk = [None, True, -1, 0, 1.5, 10**400, float("nan"), float("inf"), "", "mass", "equals"]
    junk += ["\ud800", [], [[]], {}, [1, 1]]
    for _ in range(700):
        document = holder = json.loads(saved)
        while True:
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or random.random() < 0.15:
                break
            holder = holder[key]
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = random.choice(junk)
        try:
            tree = load_tree(json.dumps(document))
        except InputError:
            continue
        loaded += 1
        assert tree.predict([None] * len(tree.columns)) is not None
        assert all(export(tree, form).encode() for form in FORMATS)
    assert 20 < loaded < 500
