from dataclasses import replace
from random import Random

import pytest

from game import links
from game.rules.trees.link import read_fields, write_fields
from game.rules.trees.moves import Builder, Move
from game.rules.trees.packing import packing_sheet, unpacking_sheet
from game.rules.trees.setup import END, Setup
from game.rules.trees.source import Source
from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.readers import reading_text
from learning.tables.sheet import Sheet
from learning.trees.settings import ID3, Settings
from learning.work import finish

FULL = Setup(
    Source(
        "dice",
        50,
        3,
        target="day",
        ignore=('a, "b"', "c"),
        categorical=("hour",),
        dates="mdy",
        left_out=("c",),
    ),
    Settings("cart", "gain-ratio", 3, 2, True, "cost-complexity", 0.2, 1.5, 3, 9, 0.1),
    tab="build",
    step=END,
    moves=(Move("threshold", (), "hour", 4.5, 0), Move("step", (1,)), Move("finish")),
    hold=False,
    covered=True,
    row=7,
    case=("hour", "", "month", "a\nb"),
    chart="curve",
    share=45,
    folds=5,
    axes=("hour", "day"),
    versus="growth",
    inputs=6,
    node=(2, 0),
    editing=("3", "a,b", ""),
    described=True,
    using="mine",
    trees=7,
    member=2,
    bagging=True,
)


@pytest.mark.parametrize("setup", [Setup(), Setup(step=3), Setup(tab="grow"), FULL])
def test_a_link_restores_the_setup(setup):
    assert read_fields(links.fields_of(links.write_link("trees", write_fields(setup)))) == setup


def test_a_sheet_is_packed_exactly():
    rows = (("", "", ""), ("=1", " 色,\n", "1,5"), *(("a", str(n), "b") for n in range(3000)))
    sheet = Sheet(("x", "y", "z"), rows, "t.csv", decimal=",", categorical=frozenset("y"))
    assert finish(unpacking_sheet(finish(packing_sheet(sheet)))) == sheet


def test_damaged_fields_give_a_setup_or_a_message():
    random, good, read = Random(0), write_fields(FULL), 0
    junk = ["", "-1", "nan", "1e999", "x", '"', "9" * 30, "0.5", "\0"]
    packed = ["[1]", "{}", '[["step",[true]]]', '[["threshold",[],"a","b"]]', "[" * 9999, "[[]]"]
    for _ in range(1500):
        value = random.choice([*junk, *map(links.pack, packed)])
        try:
            read += isinstance(read_fields(good | {random.choice(list(good)): value}), Setup)
        except InputError:
            continue
    assert 100 < read < 1400


def test_a_damaged_sheet_gives_a_sheet_or_a_message():
    random, refused = Random(0), 0
    good = ['{"names":["a","b"],"source":"t","decimal":"","categorical":[]}', '[["1","x"]]']
    for _ in range(1500):
        texts, n = list(good), random.randrange(2)
        cut = random.randrange(len(texts[n]))
        junk = random.choice(["", "1", "[", "null", '"', "[]", "\\ud800"])
        texts[n] = texts[n][:cut] + junk + texts[n][cut + random.randrange(5) :]
        try:
            sheet = finish(unpacking_sheet(".".join(map(links.pack, texts))))
        except InputError:
            refused += 1
        else:
            assert all(len(row) == len(sheet.names) for row in sheet.rows)
    assert 500 < refused < 1500


def test_turns_replay_the_same_after_an_undo():
    table = builtin_table("restaurant")
    hand, first = Builder(table, ID3), Move("multiway", (), "Type")
    finish(hand.playing((first, Move("leaf", (0,)))))
    moves = (first, Move("step", (1,)), Move("finish"))
    draft = finish(hand.playing(moves))
    assert draft.tree == finish(Builder(table, replace(ID3)).playing(moves)).tree
    assert draft.tree.predict_table(table) == list(table.labels)


def test_a_stored_sheet_keeps_the_units_from_its_row_of_units():
    sheet = finish(reading_text("mass,size\n(kg),\n1,small\n2,small\n30,big\n40,big\n"))
    units = finish(unpacking_sheet(finish(packing_sheet(sheet)))).units
    assert units == (("mass", "kg"), ("size", ""))
