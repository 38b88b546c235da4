"""Where a table starts, and which of its columns are worth asking about."""

import pytest

from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.tables.writing import to_csv
from tests.learning.tables.samples import sheet_of, table_of, workbook

ROWS = [(5.5, 3, "a"), (4.5, 3, "a"), (6.5, 2, "b"), (7, 2, "b")]
CLEAN = Table.from_rows(ROWS, ["len", "wid", "kind"])
BODY = "5.5,3,a\n4.5,3,a\n6.5,2,b\n7,2,b\n"
ARFF = "@relation r\n@attribute len real % cm\n@attribute wid real\n@attribute kind {a,b}\n@data\n"


def labelled(header, labels, separator=","):
    lines = [f"{label},{line}" for label, line in zip(labels, BODY.splitlines(), strict=True)]
    return "\n".join([header, *lines]).replace(",", separator)


DRESSED = {
    "short rule": "|len|wid|kind|\n|-|:-:|--|\n" + "".join(f"|{a}|{b}|{c}|\n" for a, b, c in ROWS),
    "title as wide as the table": "Survey,of sweets,March 2024\nlen,wid,kind\n" + BODY,
    "totals": labelled("Id,len,wid,kind", "1234") + "\nTotal,23.5,10,",
    "details": "Made by:,Ann,Bo\nDate:,2024-03-01,noon\nlen,wid,kind\n" + BODY,
    "boxed": "".join(
        f"+---+---+\n|{r.replace(',', '|')}|\n" for r in f"len,wid,kind\n{BODY}".split()
    ),
    "two-cell title, set apart": "Author,Jane,Leeds\n\nlen,wid,kind\n" + BODY,
    "comments": "# made by x, y, z\n# v2\nlen,wid,kind\n" + BODY + "# end\n",
    "source": "len,wid,kind\n" + BODY + "Source: our survey,,\n",
    "footnote": "len,wid,kind\n" + BODY + "\nMeasured in May\nby Ann\n",
    "footnote in a workbook": workbook([["len", "wid", "kind"], *ROWS, [], ["All in cm"]]),
    "row count": "len,wid,kind\n" + BODY + "(4 rows)\n",
    "means and totals": labelled("Id,len,wid,kind", "1234") + "\nTotal,23.5,10,\nMean,5.9,2.5,",
    "row number": labelled("RowNumber,len,wid,kind", ["1.", "2.", "3.", "4."]),
    "units": "len,wid,kind\ncm,[mm],\n" + BODY,
    "types": "len,wid,kind\nfloat64,int64,object\n" + BODY,
    "orange": "kind\tlen\twid\nd\tc\tc\nclass\t\t\n"
    + "".join(f"{c}\t{a}\t{b}\n" for a, b, c in ROWS),
    "pandas index": labelled("Unnamed: 0,len,wid,kind", "0123"),
    "pandas concat": labelled(",len,wid,kind", "0101"),
    "pandas print": labelled("  ,len,wid,kind", "0123", "  ").replace("wid  kind", "wid kind"),
    "r": labelled('"len","wid","kind"', ['"Fiat"', '"Saab"', '"Kia"', '"Audi"'], " "),
    "id": labelled("PassengerId,len,wid,kind", ["17", "4", "90", "23"]),
    "counter": labelled("No.,len,wid,kind", "1234"),
    "labels": labelled("Day,len,wid,kind", ["D1", "D2", "D3", "D4"]),
    "id last": "len,wid,kind,id\n"
    + "".join(f"{a},{b},{c},{n}\n" for n, (a, b, c) in enumerate(ROWS)),
    "arff comments": ARFF + BODY.replace("\n", " % it's one\n"),
    "arff weights of 1": ARFF + BODY.replace("\n", ",{1}\n"),
    "hidden column": workbook([["len", "wid", "kind", "x"], *([*r, 1] for r in ROWS)], hidden="D"),
    "merged cells": workbook([["len", "wid", "kind"], *ROWS], merged=["B2:B3", "C4:C5"]),
    "merged header": workbook(
        [["Sweets"], ["Size", None, "kind"], ["len", "wid"], *ROWS],
        merged=["A1:C1", "A2:B2", "C2:C3"],
    ),
}


@pytest.mark.parametrize("how", DRESSED)
def test_a_dressed_table_gives_the_clean_one(how):
    assert table_of(DRESSED[how]) == CLEAN


def test_two_tiers_make_the_names_together():
    table = table_of("Petal,,Sepal,,kind\nlen,wid,len,wid,\n1,2,3,4,a\n5,6,7,8,b\n")
    assert (table.names, table.target) == (
        ("Petal len", "Petal wid", "Sepal len", "Sepal wid"),
        "kind",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ann,34,Leeds,yes\nBo,51,York,no\nCy,23,York,no\n",
        "1,2,3,a\n4,5,6,b\n",
        "0,1,2\n0,0,2\n2,1,0\n",
        "black,51,Mars\ngold,100,Haribo\n",
        "sunny,hot,no\nsunny,cool,yes\nrain,hot,no\n",
        "sunny,hot,no\nrain,mild,yes\novercast,cool,yes\nrain,cool,no\n",
        "w,k,t,w\nc,w,e,w\nc,b,e,p\n",
        "fog,calm,no\nrain,gale,yes\nsun,breeze,yes\n",
        "?,,a\n1,2,b\n3,4,a\n5,6,b\n",
        "2024-05-01,a\n2024-05-02,b\n",
        "  0.5  18.00  a\n10.27 17.07  b\n 0.32   2.18  a\n",
    ],
)
def test_a_short_file_with_no_header_keeps_every_row(text):
    sheet = sheet_of(text)
    assert (sheet.headed, sheet.names[0], len(sheet)) == (False, "column 1", text.count("\n"))


@pytest.mark.parametrize(
    "text",
    [
        "colour,shape\nred,round\ngreen,flat\n",
        "a,b\na,x\nb,y\n",
        "town,2019,2020\nYork,5,6\nBath,7,8\n",
        "town,2019,2020\nYork,1500,2050\nBath,2700,800\n",
        "A,B,C\nA,B,yes\nB,A,no\nC,C,no\n",
        "grade,mark\nPoor,1\nGood,9\nFair,3\nAverage,6\n",
        ",0,1,2\n0,5.1,3.5,0.0\n1,4.9,3.0,1.0\n",
        "400,410,class\n" + "0.5,0.7,a\n0.2,0.1,b\n" * 5,
    ],
)
def test_names_that_look_like_data_are_still_names(text):
    assert len(sheet_of(text)) == text.count("\n") - 1


def test_a_header_that_could_be_a_row_is_announced():
    [note] = sheet_of("cat,fur,mammal\neagle,feathers,bird\ntrout,scales,fish\n").notes
    assert (note.choice, note[:6]) == ("header", "Line 1")
    assert not sheet_of("Name,Coat\neagle,feathers\ntrout,scales\n").notes


def test_a_title_of_two_cells_over_words():
    words = "colour,name\n" + "red,Mars\ngold,Twix\n" * 4
    assert table_of("Sweets,2024\n" + words) == table_of(words)
    assert "Line 2" in sheet_of("Sweets,by Ann\n" + words).notes[0]


def test_the_user_settles_the_header():
    words, numbers = "red,round\ngreen,flat\n", "1,7\n2,8\n3,9\n"
    assert sheet_of(words, header=False).rows == sheet_of(words).with_header(False).rows
    assert len(sheet_of(words, header=False)) == 2
    assert (
        sheet_of(numbers, header=True).names
        == sheet_of(numbers).with_header(True).names
        == ("1", "7")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("len,wid,kind\nhow long,how wide,its sort\n" + BODY, "line 2: .* second header"),
        ("len,wid,kind\n" + BODY + "7.5\n", "line 6: this row has 1 cell"),
        (ARFF + "1,2,a,{5}\n", "line 6: this row has the weight 5"),
    ],
)
def test_what_cannot_be_settled_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        table_of(text)


def test_a_counter_that_opens_a_long_table_is_left_out_until_it_is_kept():
    iris = builtin_table("iris")
    text = "\n".join(f"{n or 'flower'},{line}" for n, line in enumerate(to_csv(iris).splitlines()))
    assert (table_of(text), table_of(text).left_out) == (iris, ("flower",))
    assert table_of(text, keep=["flower"]).names == ("flower", *iris.names)


@pytest.mark.parametrize("numbers", [range(892, 942), [n for n in range(50) if n % 9]])
def test_a_long_counter_may_start_late_or_have_lost_rows(numbers):
    assert table_of("n,x,ok\n" + "".join(f"{n},1,a\n" for n in numbers)).left_out == ("n",)


@pytest.mark.parametrize(
    "cells",
    [
        ["x", *range(1, 11)],
        ["colour", "red", "gold", "pink", "blue"],
        ["paper", "A3", "A4", "A5"],
        ["year", *range(1950, 2020)],
        ["day", *(f"{n} May 2024" for n in range(1, 32)), "1 Jun 2024", "2 Jun 2024"],
        ["age", *range(18, 70)],
        ["paid", 5, 9, 7],
        ["shop_id", 1, 2, 1, 2],
    ],
    ids=lambda cells: cells[0],
)
def test_a_column_that_says_something_stays(cells):
    text = f"{cells[0]},other,ok\n" + "".join(f"{cell},1,a\n" for cell in cells[1:])
    assert table_of(text).names == (cells[0], "other")
