from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE
from learning.grids.files import load_world
from learning.grids.text import read_world, world_text
from learning.grids.world import Teleport, World
from learning.resources import DATA
from tests.learning.grids.worlds import random_world

VERSION_1 = """\
version: 1
name: Spill
moves: actions
slip: 0.2
step: -0.04
gamma: 0.9
cliff: -10

. (-0.5) . +1
.      # . -1
S      C .  0
"""
SPILL = World(
    4,
    3,
    walls=frozenset({(2, 2)}),
    cliffs=frozenset({(2, 1)}),
    exits={(4, 3): 1, (4, 2): -1, (4, 1): 0},
    rewards={(2, 3): -0.5},
    slip=0.2,
    step_reward=-0.04,
    cliff_reward=-10,
    gamma=0.9,
    name="Spill",
)
EVERYTHING = replace(
    SPILL,
    reward_rule="entry",
    slip=2 / 3,
    wind=(0, 1, -2, 0),
    teleports={(1, 3): Teleport((3, 1), 0.5), (1, 2): Teleport((4, 3))},
    bump_reward=-1,
    can_bump=False,
    kings=True,
    stay=True,
)
HEAD, MAP = VERSION_1.split("\n\n")


def readable_mutants(read, text, tries):
    """What `read` makes of garbled copies of a text. It may refuse them, but not crash."""
    random, results = Random(0), []
    for _ in range(tries):
        with suppress(InputError):
            results.append(read(mutated(text, random)))
    return results


def mutated(text, random):
    letters = [*text]
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(letters))
        junk = random.choice([*'#S.C()-+,;:=%e09 \n\t\0²٣γ"/>', "nan", "1e999", "9" * 50, ""])
        letters[at : at + random.randint(0, 2)] = junk
    return "".join(letters)


def test_version_1():
    assert read_world(VERSION_1) == SPILL
    assert world_text(SPILL) == VERSION_1


def test_worlds_read_back_as_they_were_written():
    random = Random(0)
    worlds = [*map(load_world, CATALOGUE), *(random_world(random) for _ in range(100))]
    worlds = [world for world in worlds if isinstance(world, World)] + [EVERYTHING]
    odd = [World(1, 2, exits={(1, 2): 1e-30}), replace(SPILL, name="a: b // #1, <c>")]
    for world in worlds + odd:
        assert read_world(world_text(world)) == world


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + VERSION_1.replace("\n", "  \r\n\r\n"),
        VERSION_1.replace("0.", "0,").replace("-", "−"),
        VERSION_1.swapcase().replace("sPILL", "Spill").replace(":", " ="),
        VERSION_1.replace("gamma", "γ").replace("0.2", "20%").replace("step", "Step reward"),
        VERSION_1.replace("0.9", ".9  # patient") + "# the last line\n// really",
        "Spill\n" + VERSION_1.replace("name: Spill\n", ""),
        MAP + HEAD,
        f"```text\n{VERSION_1}```",
        HEAD + "\n.(-0.5).+1\n.#.-1\nSC.0",
        HEAD + "\n.,(-0.5),.,1\n.,#,.,-1\nS,C,.,0\n,,,",
        HEAD + "\n.;(-0,5);.;1\n.;#;.;-1\nS;C;.;0",
        HEAD + "\n.\t(-0.5)\t.\t1\n.\t#\t.\t-1\nS\tC\t.\t0",
    ],
)
def test_worlds_as_people_type_them(text):
    assert read_world(text) == SPILL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "world").write_text(VERSION_1.replace("gamma", "γ"), encoding)
    assert load_world(tmp_path / "world") == SPILL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S . .\n. x +1", "Line 2, column 3: 'x' is not a cell"),
        ("# # wall #\nS . . +1", "Line 1, column 5: 'wall' is not a cell"),
        ("S . .\n\n. +1", "Line 3, column 3: this row has 2 cells"),
        ("S . S", "Line 1, column 5: a second start"),
        (". +1", "no start"),
        ("gamma: 1.5\nS 1", "Line 1, column 8: gamma must be from 0 to 1"),
        ("gamma: nan\nS 1", "must be a number"),
        ("gama: 1\nS 1", "Line 1, column 1: 'gama' is not a setting"),
        ("gama 0.5\nS 1", "Settings look like"),
        ("slip: 0\nslip: 1\nS 1", "Line 2, column 1: 'slip' is given twice"),
        ("version: 3\nfog: 3", "has version 3"),
        ("S 1e99", "column 3: a reward must be"),
        ("S" + "." * 50, "at most 50 columns"),
        ("S\n" + ".\n" * 50, "Line 51, column 1"),
        pytest.param("." * 2_000_000, "too long", id="huge"),
        ("", "no map"),
        ("S . 1,000", "Line 1, column 5: the comma in '1,000' .* Write 1000 or 1.000"),
        ('S,.,"1,000"', "thousands or decimals"),
        ("S,.,1,000", "thousands or decimals"),
        ("step: -1,000\nS 1", "thousands or decimals"),
        ("gamma: 0.9\n,,,\nS,,,1\n,#,,-1", "which of this map's empty cells are floor"),
        ("S,,.,1\n.,#,,-1", "which of this map's empty cells are floor"),
        ("rewards: late\nS 1", "must be 'state', 'exit' or 'entry'"),
        ("noise: 1/0\nS 1", "must be a number"),
        ("wind: 1 2 3\nS 1", "Line 1, column 7: The wind needs a number for each of the 2"),
        ("teleport: (1,1) -> (2,1)\nS # 1", r"Line 1, column 11: .* cannot end at \(2,1\)"),
        ("teleport: A to B\nS 1", "write a teleport as"),
        ("rewards entry\nS 1", "Settings look like"),
    ],
)
def test_mistakes_are_named_by_line_and_column(text, message):
    with pytest.raises(InputError, match=message):
        read_world(text)


@pytest.mark.parametrize("text", [VERSION_1, world_text(EVERYTHING), "S,,,1\n,#,,-1\n,,,"])
def test_any_text_gives_a_world_or_a_message(text):
    worlds = readable_mutants(read_world, text, 1500)
    assert len(worlds) > 50
    for world in worlds:
        assert read_world(world_text(world)) == world


def test_the_warehouse_world_is_the_warehouses_floor():
    world = load_world("warehouse")
    plan = dict(
        zip(world.cells(), "".join((DATA / "warehouse.txt").read_text().split()), strict=True)
    )
    assert world.walls == {cell for cell, sign in plan.items() if sign in "#S"}
    assert plan[world.start] == "R"
    assert [plan[cell] for cell in world.exits] == ["D"]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheets_empty_cells_are_floor(separator):
    text = "S,,,1\n,#,,-1\n,,,\n".replace(",", separator)
    assert read_world(text) == read_world("S . . 1 / . # . -1 / . . . .")


def test_a_file_with_decimal_commas_settles_what_its_commas_mean():
    assert read_world("gamma: 0,9\nS 1,250").exits == {(2, 1): 1.25}


@pytest.mark.parametrize("title", ["Wind tunnel", "Noise and walls", "Rewards"])
def test_a_title_of_version_1_may_begin_like_a_newer_setting(title):
    assert read_world(f"{title}\nS 1").name == title


@pytest.mark.parametrize(
    "text",
    [
        "SFFF\nFHFH\nFFFH\nHFFG",
        "SFFF/FHFH/FFFH/HFFG",
        "s f f f\nf h f h\nf f f h\nh f f g",
        "S,F,F,F\nF,H,F,H\nF,F,F,H\nH,F,F,G",
        '"S","F","F","F"\n"F","H","F","H"\n"F","F","F","H"\n"H","F","F","G"',
        '["SFFF", "FHFH", "FFFH", "HFFG"]',
        "[\n  'SFFF',\n  'FHFH',\n  'FFFH',\n  'HFFG',\n]",
    ],
)
def test_a_lakes_map_brings_the_lakes_rules(text):
    assert read_world(text) == replace(load_world("frozen-lake"), name="", gamma=1)
    assert read_world("noise: 0\n" + text).slip == 0
