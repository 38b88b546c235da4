"""What the lab makes of a file, how it says so, and the switches that change it."""

import json
from io import BytesIO

import pytest
from openpyxl import Workbook

from game import links
from tests.game.scenes.trees.lab import TENNIS, Lab

WITH_ID = "Id,mass,kind\n" + "".join(f"{n},{n * 7 % 10} g,{'ab'[n > 10]}\n" for n in range(1, 21))
DATES = "when,open\n03/04/2024,no\n05/04/2024,no\n01/05/2024,yes\n02/06/2024,yes\n"
PRICES = "size,price\n" + "".join(f"{n * 7 % 20},{n * 7 % 20 * 1.5 + 0.25}\n" for n in range(20))


def version_1_sheet(text):
    names, *rows = (line.split(",") for line in text.splitlines())
    head = {"names": names, "source": "old.csv", "decimal": "", "categorical": []}
    return ".".join(links.pack(json.dumps(piece)) for piece in (head, rows))


def test_a_file_opens_on_its_tree_and_on_what_was_read():
    lab = Lab()
    lab.drop("sweets.csv", WITH_ID.replace("3,1 g", "3,"))
    lab = lab.reload()
    assert lab.shows("The growing tree")
    assert lab.shows("20 rows of 3 columns. The header is on line 1.")
    assert lab.shows("mass: number. 2 missing · 0 to 9 g")
    assert lab.shows("kind: category, to predict. 2: a, b")


def test_a_column_of_row_names_is_left_out_until_its_switch_keeps_it():
    lab = Lab()
    lab.drop("sweets.csv", WITH_ID)
    assert lab.shows("“Id” only names the rows, so it is left out.")
    assert lab.reload().table.names == ("mass",)
    lab.click("Keep Id")
    assert lab.reload().shows("Id ≥ 10.5")
    lab.drop("tennis.csv", TENNIS)
    lab.drop("sweets.csv", WITH_ID)
    assert lab.table.names == ("Id", "mass")


def test_the_header_switch_gives_back_the_first_row():
    lab = Lab()
    lab.drop("bare.csv", "red,small,mint\nblue,big,toffee\ngreen,tiny,fudge\n")
    before = len(lab.table)
    lab.click("The first row is a header")
    assert {before, len(lab.reload().table)} == {2, 3}
    lab.click("The first row is a header")
    assert len(lab.table) == before


def test_a_workbooks_second_worksheet_opens():
    book, content = Workbook(), BytesIO()
    for page, text in ((book.active, TENNIS), (book.create_sheet("Prices"), "a,b\nx,y\nz,w")):
        for line in text.splitlines():
            page.append(line.split(","))
    book.save(content)
    lab = Lab()
    lab.drop("two.xlsx", content.getvalue())
    lab.click("Worksheet: Prices")
    assert lab.reload().table.rows == (("x", "y"), ("z", "w"))


def test_dates_that_could_be_either_way_are_asked_about_and_then_shown_as_dates():
    lab = Lab()
    lab.drop("shop.csv", DATES)
    lab.click("Dates: Day first")
    lab = lab.reload()
    lab.press("3")
    assert lab.shows("Ask when ≥ 2024-04-18")
    lab.click("4 rows")
    assert lab.shows("Row 1: when 2024-04-03")
    lab.press("escape")
    lab.click("Another question")
    lab.type("Threshold", "04/04/2024")
    lab.press("enter")
    assert lab.shows("when ≥ 2024-04-04?")


def test_typed_cells_and_test_files_are_read_by_the_trees_columns():
    lab = Lab()
    lab.drop("train.csv", "mass,size\n10 g,small\n20 g,small\n900 g,large\n950 g,large\n")
    lab.press("4")
    lab.type("mass", "2 kg")
    assert not lab.shows("Your case: small")
    lab.press("escape", "6")
    lab.drop("test.csv", "15 g,small\n800 g,large\n")
    assert lab.shows("2 rows of test.csv")


@pytest.mark.parametrize("pack", [version_1_sheet, links.pack], ids=["sheet", "data"])
def test_an_old_link_keeps_its_columns_and_still_classifies(pack):
    field = "data" if pack is links.pack else "sheet"
    assert Lab(f"{field}={pack(WITH_ID)}").reload().table.names == ("Id", "mass")
    assert len(Lab(f"{field}={pack(PRICES)}").reload().table.classes) == 20
    assert not Lab(f"{field}={pack(DATES)}").reload().table.columns[0].numeric


def test_an_old_link_to_a_built_in_tables_number_still_classifies():
    assert not Lab("table=sweets&target=mass").table.regression


def test_an_old_stored_table_keeps_its_columns_through_an_edit():
    item = {"id": "01", "kind": "table", "name": "old.csv", "packed": version_1_sheet(WITH_ID)}
    lab = Lab(storage={"tree-lab": json.dumps({"version": 1, "items": [item]})})
    for label in ("Table: ", "old.csv", "The table", "Delete"):
        lab.click(label)
    assert (lab.reload().table.names, len(lab.table)) == (("Id", "mass"), 19)
