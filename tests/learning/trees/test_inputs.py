"""DataFrames, arrays, and lists of rows or dicts give the tree and the answers of a table."""

from datetime import date
from xml.etree import ElementTree

import pandas as pd
import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.evaluation import cross_validate, evaluate
from learning.trees.forests import grow_forest
from learning.trees.growing import grow
from learning.trees.report import build_tree, classify
from learning.trees.routing import trace
from learning.trees.settings import ID3
from learning.trees.working import explain, gains

PENGUINS = builtin_table("penguins")
FRAME = pd.DataFrame(PENGUINS.rows, columns=[*PENGUINS.names, PENGUINS.target])
FORMS = {
    "frame": lambda frame: frame,
    "frame with pd.NA": lambda frame: frame.convert_dtypes(),
    "dicts": lambda frame: frame.to_dict("records"),
    "array": lambda frame: frame.to_numpy(),
    "rows": lambda frame: frame.to_numpy().tolist(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_a_table_gives_its_tree_and_its_predictions(form):
    expected, cells = grow(PENGUINS), FRAME.iloc[:, :-1]
    tree, root = grow(form(FRAME)), build_tree(form(FRAME))
    for nodes in tree.nodes(), root.nodes():
        assert [node.counts for node in nodes] == [node.counts for node in expected.nodes()]
    answers = expected.predict(PENGUINS)
    assert tree.predict(form(cells)) == tree.predict(form(FRAME)) == answers
    assert [max(counts, key=counts.get) for counts in classify(form(cells), root)] == answers
    assert evaluate(tree, form(FRAME)).predicted == tuple(answers)
    assert explain(tree, form(FRAME)).asked.gain == explain(PENGUINS).asked.gain
    assert list(gains(form(FRAME)).values()) == list(gains(PENGUINS).values())


def test_one_row_goes_by_its_names_in_any_order():
    tree, root, forest = grow(FRAME), build_tree(FRAME), grow_forest(FRAME, trees=9)
    backwards = FRAME.iloc[::100, -2::-1]
    for n, series in backwards.iterrows():
        named = next(backwards.loc[[n]].itertuples(index=False))
        for row in series, series.to_dict(), named, FRAME.to_numpy()[n]:
            assert tree.predict(row) == forest.predict(row) == PENGUINS.labels[n]
            assert list(classify(row, root)) == [PENGUINS.labels[n]]


@pytest.mark.parametrize("row", [["Biscoe"], [], "Biscoe", {"colour": "red"}, 7])
def test_what_is_no_row_of_the_table_is_refused(row):
    with pytest.raises(InputError):
        grow(PENGUINS).predict(row)
    with pytest.raises(InputError):
        classify(row, build_tree(FRAME))


def test_the_reports_tree_always_classifies():
    rows = [[n, 10.5 * n] for n in range(30)]
    assert classify([3], build_tree(rows)) == {31.5: 1}
    assert grow(rows).regression


def test_dates_are_asked_about_as_dates():
    rows = [[date(2024, 5, day), "early" if day < 10 else "late"] for day in (1, 4, 12, 20)]
    tree = grow(Table.from_rows(rows, ["sent", "class"]))
    assert str(tree.root.question) == "sent ≥ 2024-05-08?"
    assert tree.predict([date(2024, 5, 7)]) == "early"
    assert classify([date(2024, 5, 8)], build_tree(rows)) == {"late": 2}


def test_an_unseen_value_is_reported_with_its_path_and_a_tied_vote(restaurant):
    row = dict(zip(restaurant.names, restaurant.row(4), strict=False))
    tree = grow(restaurant, ID3)
    stopped = trace(tree, row | {"Patrons": "Heaving"})
    assert (stopped.unseen, stopped.stopped) == ((("Patrons", "Heaving"),), True)
    assert stopped.tied == ("Yes", "No")
    assert stopped.explanation == (
        "Training never saw Patrons = Heaving. “Patrons?” has no branch for this row, so it stops "
        "there. Yes and No tie, with 6 each of 12 training rows; Yes comes first in the table."
    )
    empty = trace(tree, row | {"Hungry": "Yes"})
    assert empty.conditions == ["Patrons = Full", "Hungry = Yes", "Type = French"]
    assert (empty.stopped, empty.unseen, empty.tied) == (False, (), ("Yes", "No"))
    assert trace(tree, row).explanation == "No has 2 of 2 training rows."


@pytest.mark.parametrize("labels", [["<i>a&", "b"] * 3, [1.5, 2.25, 8.5, 3.0, 0.5, 7.75]])
def test_in_a_notebook_users_text_stays_text(labels):
    table = Table.from_rows(zip([1, 2, 3, 4, 5, 6], labels, strict=True), ["<b>x", "<u>y"])
    tree = grow(table)
    for markup in (
        tree._repr_svg_(),
        explain(tree, table)._repr_html_(),
        cross_validate(table, folds=3)._repr_html_(),
    ):
        tags = {element.tag.split("}")[-1] for element in ElementTree.fromstring(markup).iter()}
        assert len(tags) > 1
        assert not tags & {"b", "i", "u"}
    assert "&lt;b&gt;x ≥ 5.5?" in explain(tree, table)._repr_html_()


def test_a_tables_own_rows_are_read_in_its_order_wherever_its_target_was():
    rows = [["p", 5, 9], ["q", 9, 5], ["p", 4, 8], ["q", 8, 4]]
    table = Table.from_rows(rows, ["y", "a", "b"], target="y")
    assert [grow(table).predict(row) for row in table.rows] == list("pqpq")
