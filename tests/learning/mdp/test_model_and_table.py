from fractions import Fraction

import pytest
from openpyxl import Workbook
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.catalogue import CATALOGUE
from learning.grids.files import load_world, open_problem, problem_text, read_problem
from learning.mdp.model import MDP
from learning.mdp.solvers import policy_iteration, value_iteration
from tests.learning.grids.test_text import readable_mutants

VERSION_1 = """\
version: 1
name: Racing car
gamma: 0.5
start: cool

state,action,next state,probability,reward
cool,slow,cool,1,1
cool,fast,cool,0.5,2
cool,fast,warm,0.5,2
warm,slow,cool,0.5,1
warm,slow,warm,0.5,1
warm,fast,overheated,1,-10
"""
HEAD, TABLE = VERSION_1.split("\n\n")
HEADER, ROWS = TABLE.split("\n", 1)
RACING = load_world("racing")


def test_a_state_with_no_entry_ends_the_episode_and_the_first_is_the_start():
    third = Fraction(1, 3)
    mdp = MDP({"a": {"go": [(third, "a", 1), (2 * third, "b", 1)]}}, gamma=0.9)
    result = value_iteration(mdp)
    assert result.utilities == approx({"a": 1 / 0.7, "b": 0})
    assert result.start_utility == result.utilities["a"]


def test_a_state_that_loops_for_nothing_ends_the_episode():
    mdp = MDP({"a": {"go": [(1, "goal", 5)]}, "goal": {"go": [(1, "goal", 0)]}})
    assert policy_iteration(mdp).utilities == {"a": 5, "goal": 0}


@pytest.mark.parametrize(
    ("transitions", "options", "message"),
    [
        ({"a": {"go": [(0.5, "b", 0), (0.4, "a", 0)]}}, {}, "'a', action 'go': .* up to 0.9"),
        ({"a": {"go": []}}, {}, "'a', action 'go': .* up to 0,"),
        ({"a": {"go": [(1.5, "b", 0), (-0.5, "a", 0)]}}, {}, "-0.5 is no probability"),
        ({"a": {"go": [(1, "b", float("nan"))]}}, {}, "nan is no reward"),
        ({"a": {"go": [("b", 1, 0)]}}, {}, r"\(probability, next state, reward\)"),
        ({"a": {"go": (1, "b", 0)}}, {}, "needs a list"),
        ({"a": [(1, "b", 0)]}, {}, "needs a dictionary"),
        ({}, {}, "An MDP is given as"),
        ({"a": {"go": [(1, "b", 0)]}}, {"gamma": 2}, "gamma must be from 0 to 1"),
        ({"a": {"go": [(1, "b", 0)]}}, {"start": "c"}, "'c', is not a state"),
        ({"a": {"go": [(1, "b", 0)]}}, {"start": "b"}, "ends the episode"),
    ],
)
def test_a_faulty_mdp_is_refused_by_name(transitions, options, message):
    with pytest.raises(InputError, match=message):
        MDP(transitions, **options)


def test_a_solver_names_what_it_needs():
    with pytest.raises(InputError, match="Expected an MDP or a world, not a dict"):
        value_iteration({"a": {}})


def test_version_1():
    assert read_problem(VERSION_1) == RACING
    assert problem_text(RACING) == VERSION_1


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_built_in_problem_reads_back_under_its_title(name):
    problem = load_world(name)
    assert read_problem(problem_text(problem)) == problem
    assert problem.name == CATALOGUE[name].title


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1.replace(",", ";").replace("0.5", "0,5"),
        VERSION_1.replace(",", "\t").replace("\n", "\r\n"),
        VERSION_1.replace(",", ", ").replace(", 0.5", ", 1/2").replace("-", "−"),
        VERSION_1.replace(",0.5", ",50%").replace("slow,cool", "slow,Cool"),
        VERSION_1.replace(HEADER, "S,A,S',P,R"),
        VERSION_1.replace(HEADER, "State,Action,Next_State,Prob,Reward"),
        VERSION_1.replace("cool,fast,warm", ",,warm").replace("warm,fast", ",fast"),
        VERSION_1.replace("warm,slow,cool", "warm,slow,cool."),
        VERSION_1 + "overheated,,,,\n",
        HEAD + "\n" + ROWS,
        TABLE + "\n" + HEAD,
        HEAD.replace(": ", ",").replace("\n", ",,,\n") + "\n,,,,\n" + TABLE,
        HEAD + "\nThe car of the lecture\n\n" + TABLE,
        HEAD + "\n" + "".join(f"| {line.replace(',', ' | ')} |\n" for line in TABLE.splitlines()),
    ],
)
def test_tables_as_people_save_them(text):
    assert read_problem(text) == RACING


def test_files_in_other_encodings_and_workbooks(tmp_path):
    text = TABLE.replace("warm", "tiède et chauffé")
    for encoding in ("utf-16", "cp1252"):
        assert open_problem(text.encode(encoding), "car.csv") == read_problem(text)
    book = Workbook()
    for line in ["gamma: 0.5", "name,Racing car", "", *TABLE.splitlines()]:
        book.active.append(
            [float(c) if c[-1:].isdigit() and ":" not in c else c for c in line.split(",")]
        )
    book.save(tmp_path / "car.xlsx")
    assert load_world(tmp_path / "car.xlsx") == RACING


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("fast,warm,0.5", "fast,warm,0.4", "State 'cool', action 'fast': .* add up to 0.9"),
        ("fast,warm,0.5", "fast,warm,half", "line 9: the probability must be a number"),
        ("fast,warm,0.5", "fast,warm,50", "line 9: the probability must be from 0 to 1"),
        ("1,-10", "1,", "line 12: the reward is missing"),
        ("next state", "then", "needs one column named 'next state'"),
        ("probability", "odds", "needs one column named 'probability'"),
        ("gamma: 0.5", "gama: 0.5", "line 3: 'gama' is not a setting"),
        ("start: cool", "start: hot", "line 4: the start, 'hot', is not a state"),
        ("version: 1", "version: 2", "has version 2"),
    ],
)
def test_a_tables_mistakes_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_problem(VERSION_1.replace(old, new))


def test_any_text_gives_an_mdp_or_a_message():
    mdps = readable_mutants(read_problem, VERSION_1, 500)
    assert len(mdps) > 20
    for mdp in mdps:
        assert read_problem(problem_text(mdp)).moves == mdp.moves


STEPS = "state,action,next state,probability,reward\na,go,b,1,0\nb,go,c,1,8\n"


@pytest.mark.parametrize(
    "line",
    ["gamma 0.5", "Discount factor: 1/2", "discount_rate,0.5,,,", "γ ½", "A, γ .5\nγ=.5"],
)
def test_a_tables_discount_is_read_as_people_write_it(line):
    assert policy_iteration(read_problem(f"{line}\n{STEPS}")).start_utility == 4


@pytest.mark.parametrize("line", ["start b", "Start state: b", "initial state,b,,,"])
def test_a_tables_start_is_read_as_people_write_it(line):
    mdp = read_problem(f"{line}\n{STEPS}")
    assert mdp.labels[mdp.start] == "b"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (f"Racing car (γ = 0.5)\n{STEPS}", "γ: 0.5"),
        ("Book grid, discount factor 0.9\nS . +1", "discount factor: 0.9"),
        ("Book grid with noise of 0.2\ngamma: 0.9\nS . +1", "noise: 0.2"),
    ],
)
def test_a_rule_that_only_a_title_mentions_is_not_passed_over(text, advice):
    with pytest.raises(InputError, match=f"(?i)line 1.*Add the line '{advice}'"):
        read_problem(text)
    assert read_problem(f"{text}\n{advice}")


def test_a_fraction_may_be_one_character():
    table = "s,a,s',p,r\na,go,b,⅓,3\na,go,c,⅔,-½"
    assert policy_iteration(read_problem(table)).start_utility == approx(1 - 1 / 3)
    with pytest.raises(InputError, match="not '1½'"):
        read_problem(table.replace("-½", "1½"))


@pytest.mark.parametrize("ruin", [{}, {"stay": [(1, 0, 0)]}])
def test_a_table_may_list_an_exit_first(ruin):
    gambler = MDP({0: ruin, 1: {"bet": [(0.4, 2, 1), (0.6, 0, 0)]}})
    assert value_iteration(gambler).start_utility == approx(0.4)
