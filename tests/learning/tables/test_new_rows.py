"""New rows are read as the training rows were."""

import csv
from datetime import date, timedelta
from io import StringIO
from random import Random

import pytest

from learning.errors import InputError
from learning.trees.exports import export
from learning.trees.exports.saved import load_tree
from learning.trees.growing import grow
from learning.trees.prediction import preparing
from learning.trees.settings import CART, ID3
from learning.work import finish
from tests.learning.tables.samples import sheet_of, table_of, workbook

GRAMS = "mass,size\n100 g,small\n200 g,small\n800 g,big\n1250.5 g,big\n"
UNIT_ROW = "mass,size\n(g),\n100,small\n900,big\n"
PERCENT = "rate,ok\n10%,no\n20%,no\n80%,yes\n90%,yes\n"
SHARES = workbook(
    [["rate", "ok"], *([(n / 10, "0%"), "yes" if n > 5 else "no"] for n in (1, 2, 8, 9))]
)
FLOWERS = "Id,len,wid,kind\n1,1.5,9,a\n2,2.5,9,a\n3,7.5,9,b\n4,8.5,9,b\n"
DAYS = "day,ok\n1/5/24,a\n2/5/24,a\n3/5/24,b\n13/5/24,b\n"


def predicted(training, new, notes=None, settings=CART):
    tree = load_tree(export(grow(table_of(training), settings), "json"))
    note = [].append if notes is None else notes.append
    return tree.predict_table(finish(preparing(sheet_of(new, tree), tree, note)))


@pytest.mark.parametrize(
    ("training", "new", "expected"),
    [
        ("code,ok\na,x\na,x\nA,y\nB,y\n", "code\nA\nB\n", "y y"),
        ("sex,ok\nM,x\nF,y\n", "sex\nm\n", "x"),
        (SHARES, PERCENT, "no no yes yes"),
        (PERCENT, SHARES, "no no yes yes"),
        ("rate,ok\n0.1,no\n0.9,yes\n", SHARES, "no no yes yes"),
        (GRAMS, "mass\n900\n50g\n", "big small"),
        ("mass_kg,size\n1,small\n9,big\n", "mass kg\n8 kg\n", "big"),
        ("x;ok\n1,5;a\n900;b\n", "x\n1,250\n1.250\n", "a b"),
        (DAYS, "day\n2/5/24\n3/5/24\n", "a b"),
        (DAYS, "day\n2 May 2024 18:00\n2024-05-03\n", "a b"),
        ("a,b,y\n1,p,x\n2,q,x\n9,q,z\n", "a,b\n1,p\n,\n9,q\n\n", "x x z"),
        ("a,y\n1,x\n2,x\n9,z\n", "a\n1\n\n9\n", "x x z"),
        (FLOWERS, "8,9\n", "b"),
        (FLOWERS, "1,8,9\n", "b"),
        (FLOWERS, "1,8,a\n", "a"),
        (FLOWERS, "1,8,9,b\n", "b"),
        ("colour,shape,y\nred,flat,a\ngold,flat,b\n", "gold,round\n", "b"),
        ("colour,shape,y\nred,flat,a\ngold,flat,b\n", "pink,round\n", "b"),
        ("city,y\nNew York,a\nRome,b\n", "New York\n", "a"),
        (UNIT_ROW, GRAMS, "small small big big"),
        ("mass,size\n100,small\n900,big\n", UNIT_ROW, "small big"),
        (GRAMS, "900 grams\n50 g\n", "big small"),
        (GRAMS, "mass,note\n900,x\nSource: the shop,\n", "big"),
        ("1.5,9,a\n7.5,9,b\n", "len,wid\n8,9\n", "b"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_new_rows(training, new, expected):
    assert predicted(training, new) == expected.split()


@pytest.mark.parametrize(
    ("training", "new", "message"),
    [
        (GRAMS, "mass\n2 kg\n", 'line 2: "2 kg" is in kg, but column "mass" is in g'),
        ("mass,y\n1,a\n900,b\n", "mass\n2 kg\n", 'is in kg, but column "mass" has no unit'),
        (UNIT_ROW, "mass\n2 kg\n", 'is in kg, but column "mass" is in g'),
        (UNIT_ROW, UNIT_ROW.replace("(g)", "kg"), "is in kg, but in training it was in g"),
        (PERCENT, "rate\n0.9\n", r"could be 90% or 0\.9%"),
        (GRAMS, "mass;size\n1.250;big\n", r"could be 1\.25 or 1250"),
        (
            "day,y\n2024-05-01,a\n2024-05-09,b\n",
            "day\n3/5/24\n",
            "could be 2024-05-03 or 2024-03-05",
        ),
        (FLOWERS, "long,9\n", '"long" is not a number, but column "len"'),
        (DAYS, "day\n45000\n", '"45000" is not a date'),
        (FLOWERS, "1,2,3,4,5\n", "5 columns with no names to match, but 2 or 3 or 4 are needed"),
        (FLOWERS, "length,width\n1,2\n", 'no column "len"'),
    ],
)
def test_what_does_not_fit_is_named(training, new, message):
    with pytest.raises(InputError, match=message):
        predicted(training, new)


def test_unseen_values_are_counted_and_named():
    notes = []
    predicted("smoker,y\nyes,a\nno,b\n", "smoker\nno\nY\nTRUE\nY\n", notes)
    assert notes == [
        'f.csv, line 3: in column "smoker", training never saw "Y" (2 rows), "TRUE" (1 row). '
        "Rows with new values: 3 of 4."
    ]


def random_rows(random):
    def row(day):
        word = random.choice(["dark red", "żółty", "x,y", "a", "A", "007", "7", "None"])
        mass = random.choice([None, random.randrange(10**6) / 100, 2.5])
        return [word, mass, random.randrange(101), day, random.random() < 0.5]

    days = random.sample([date(2024, 1, 1) + timedelta(n) for n in range(400)], 14)
    rows = [row(day) for day in [date(2023, 12, 31), *days]]
    rows[0][1] = 0.5
    return [[*row, random.choice(["yes", "no", "maybe"])] for row in rows]


def written(rows, random):
    """The rows in one of the ways in which people save them."""
    names = ["word", "mass", "share", "day", "fresh", "ok"]
    if random.random() < 0.2:
        return workbook([names, *([w, m, (s / 100, "0%"), *rest] for w, m, s, *rest in rows)])
    separator, mark = random.choice([",.", ";,", "\t.", "\t,", "|.", ",,"])
    day = random.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y"])
    number, gap = random.choice(["{}", "{:.2f}", "{:_.2f}"]), random.choice(["", "?", "N/A"])
    case = random.choice([str, str.upper, str.lower])
    text = StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows(random.choice([[names], [["Sweets"], [], names]]))
    for word, mass, share, made, fresh, ok in rows:
        figure = gap if mass is None else number.format(mass).replace(".", mark)
        figure = figure.replace("_", "," if mark == "." else ".")
        writer.writerow([word, figure, f"{share}%", made.strftime(day), case(str(fresh)), ok])
    return text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize("seed", range(60))
def test_a_whole_tree_predicts_its_own_rows_from_any_format(seed):
    random = Random(seed)
    rows = random_rows(random)
    found = predicted(
        written(rows, random), written(rows, random), None, random.choice([CART, ID3])
    )
    assert found == [row[-1] for row in rows]
