from random import Random

import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.convert import converting, matching
from learning.tables.sheet import Sheet
from learning.tables.table import Table
from learning.tables.writing import to_csv
from learning.work import finish
from tests.learning.tables.samples import CSV, sheet_of, table_of


def column(texts, decimal="", **options):
    sheet = Sheet(("a", "class"), tuple((text, "c") for text in texts), decimal=decimal)
    return list(finish(converting(sheet, **options)).cells[0])


@pytest.mark.parametrize(
    ("texts", "cells"),
    [
        (["1", " 2.50", "-1e3", "?", "", "NA"], [1, 2.5, -1000, None, None, None]),
        (["1", "n/a", "NaN", "-"], [1, None, None, None]),
        (["1,5", "1,250", "2.5"], [1.5, 1250, 2.5]),
        (["1,5", "1,250", "1.000,5"], [1.5, 1.25, 1000.5]),
        (["1,250,000", "1,250", "1 000"], [1250000, 1250, 1000]),
        (["45%", "7.5 %"], [45, 7.5]),
        (["$1,200.50", "-$3", "4"], [1200.5, -3, 4]),
        (["51 g", "100 g"], [51, 100]),
        (["5.1cm", "3 cm", "0"], [5.1, 3, 0]),
        (["₹500", "₹1,20,000"], [500, 120000]),
        (["5mg/l", "7.5 mg/l"], [5, 7.5]),
        (["Rs. 500", "₹7"], [500, 7]),
        (["1 year", "12 years"], [1, 12]),
        (["(1,200.50)", "3.5"], [-1200.5, 3.5]),
        (["1st", "2nd", "12A"], ["1st", "2nd", "12A"]),
        (["1 High", "2 Low"], ["1 High", "2 Low"]),
        (["01234", "1234", "00501"], ["01234", "1234", "00501"]),
        (["01", "02", "12"], [1, 2, 12]),
        (["10²", "10³", "103"], ["10²", "10³", "103"]),
        (["9007199254740992", "9007199254740993", "0.5"], [2**53, 2**53 + 1, 0.5]),
        ([*"012012012012", "3+"], [*"012012012012", "3+"]),
        (["2", "3", "4.0", "5more"], ["2", "3", "4", "5more"]),
        (["None", "N/A", "-", "+"], ["None", "N/A", "-", "+"]),
        (["1_000", "inf", "1e999", "0x1", "0-10"], ["1_000", "inf", "1e999", "0x1", "0-10"]),
        (["1.2.3", "2024-05-01"], ["1.2.3", "2024-05-01"]),
        (["yes", "Yes", "Yes", "YES.", "no", "No"], ["Yes"] * 4 + ["no"] * 2),
        (["a", "A", "AaBb", "AABB", "aabb"], ["a", "A", "AaBb", "AABB", "aabb"]),
    ],
)
def test_what_cells_mean(texts, cells):
    assert column(texts, ".") == cells


def test_a_slip_among_numbers_is_refused_unless_they_are_categories():
    texts = ["1", "2", "3", "4", "5", "6O"]
    with pytest.raises(InputError, match='row 6: "6O" is not a number like the rest of column "a"'):
        column(texts)
    assert column(texts, categorical=["a"]) == texts


def test_choosing_the_class_and_the_columns():
    table = table_of(CSV, target="Colour", ignore=["price"], categorical=["mass"])
    assert (table.names, table.target) == (("mass", "patrons", "name"), "colour")
    assert table.rows[1] == ("20", "Some", "Crème", "green")
    assert table_of(CSV, ignore=["name"]).target == "price"
    with pytest.raises(InputError, match=r'has no column "size"\. Its columns are: colour, mass'):
        table_of(CSV, ignore=["size"])
    with pytest.raises(InputError, match='"name" is the class, so it cannot be ignored'):
        table_of(CSV, ignore=["name"], target="name")


def test_decisions_are_noted():
    notes = []
    rows = "".join(f"D{n},{'Hot' if n else 'hot'},{'yes' if n < 7 else ''}\n" for n in range(9))
    table_of("day,heat,play\n" + rows, note=notes.append)
    assert notes == [
        'Column "day" only names the rows, so it is left out.',
        'In column "heat", "hot" and "Hot" count as the same value.',
        'The class, "play", never varies. Is it the right column?',
        "f.csv, line 9 has no class, nor have 1 more. Such rows are not learnt from.",
    ]


def test_a_test_file_is_typed_like_the_training_table():
    train = table_of("lug_boot,doors,mass,class\nBig,2,1,Yes\nsmall,5more,2,No\n")
    test = sheet_of("Class,extra,MASS,Doors,Lug boot\nyes,x,?,2.0,BIG\nMaybe,y,?,4,huge\n")
    matched = finish(matching(test, train))
    assert matched.columns == train.columns
    assert matched.rows == (("Big", "2", None, "Yes"), ("huge", "4", None, "Maybe"))
    with pytest.raises(InputError, match='line 3: "lots" is not a number, but column "MASS"'):
        finish(matching(test.with_cell(1, 2, "lots"), train))
    with pytest.raises(InputError, match='no column "class"'):
        finish(matching(test.with_name(0, "other"), train))


def test_a_test_file_matches_values_that_are_not_text():
    train = Table.from_rows([(1, True, 0), (2, False, 1)], ["a", "b", "c"], categorical=["a"])
    assert finish(matching(sheet_of("a,b,c\n2,TRUE,1\n"), train)).rows == ((2, True, 1),)


def test_editing_gives_a_new_sheet():
    blank = Sheet.blank(2, 1)
    sheet = blank.with_name(0, "mass").with_cell(0, 0, "5").with_cell(0, 1, "Mars")
    sheet = sheet.with_row(cells=["7", "Milka"]).with_row(0).without_row(0)
    assert finish(converting(sheet)).rows == ((5, "Mars"), (7, "Milka"))
    assert blank.rows == (("", ""),)
    with pytest.raises(InputError, match="duplicate header"):
        finish(converting(sheet.with_name(1, "mass")))


@pytest.mark.parametrize("name", ["restaurant", "deliveries", "parity", "dice"])
def test_a_table_comes_back_from_its_sheet(name):
    table = builtin_table(name)
    assert finish(converting(Sheet.from_table(table))) == table


def test_csv_is_safe_for_spreadsheets_and_reads_back():
    rows = [("=1+1", -2.5, "+"), ("@SUM(A1)", None, "-"), ("x;=2", 1, "-2+3")]
    table = Table.from_rows(rows, ["=a", "b", "c"])
    lines = ["'=a,b,c", "'=1+1,-2.5,+", "'@SUM(A1),,-", '"x;=2","1","\'-2+3"']
    assert to_csv(table).splitlines() == lines
    assert table_of(to_csv(table)) == table


def test_random_tables_read_back_from_csv():
    random = Random(1)
    words = ["red", "a b", "x,y", "x;y", 'say "hi"', "two\nlines", "c\td", "None", "é", "=x", None]
    for _ in range(150):
        rows = [
            (random.choice(words), random.uniform(-1e4, 1e4), random.choice(words[:-1]))
            for _ in range(random.randint(1, 8))
        ]
        table = Table.from_rows(rows, ["word", "number", "class"])
        assert table_of(to_csv(table)) == table


def test_a_test_file_in_another_case_has_the_training_tables_codes():
    like = table_of("sex,ok\nM,Y\nF,N\n")
    assert finish(matching(sheet_of("OK,Sex\nn,f\ny,m\n"), like)).rows == (("F", "N"), ("M", "Y"))
    genes = table_of("gene,ok\na,Y\nb,N\n")
    assert finish(matching(sheet_of("gene,ok\nA,Y\nb,N\n"), genes)).cells == (("A", "b"),)


def test_a_guess_at_thousands_is_mentioned():
    notes = []
    table_of("a;b\n1.250;x\n3;y\n", note=notes.append)
    assert notes == ['In column "a", "1.250" is read as 1250.']
