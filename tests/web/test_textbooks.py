"""The textbooks' own numbers, each worked out in Python and on the command line.

Maps run top row first, with / between rows. `learning.grids.catalogue` names the sources.
"""

import json
from statistics import fmean

import pytest
from pytest import approx  # noqa: PT013

from learning.grids.catalogue import EPISODES
from learning.grids.files import load_world, overridden, problem_text
from learning.mdp.solvers import evaluate_policy, policy_iteration, value_iteration
from learning.mdp.training import train
from web.commands import main

LETTERS = {"up": "N", "right": "E", "down": "S", "left": "W"}


def in_python(source, policy=None, sweeps=None, agent=None, sequences=None, alpha=None, **rules):
    problem = overridden(load_world(source), **rules)
    if agent:
        result = train(problem, agent, sequences=sequences.read_text("utf-8"), alpha=alpha)
    elif policy:
        result = evaluate_policy(problem, policy, sweeps)
    elif sweeps is not None:
        result = value_iteration(problem, sweeps)
    else:
        result = policy_iteration(problem)
        assert value_iteration(problem).utilities == approx(result.utilities, abs=1e-6)

    def keyed(table):
        return {f"{s[0]},{s[1]}" if isinstance(s, tuple) else str(s): v for s, v in table.items()}

    tables = {name: keyed(getattr(result, name)) for name in ("utilities", "policy", "q_values")}
    return tables | {"start_utility": result.start_utility}


@pytest.fixture(params=["python", "command"])
def solve(request, capsys):
    def by_command(source, **options):
        words = [f"--{name}={value}" for name, value in options.items()]
        assert main(["grid", str(source), *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return in_python if request.param == "python" else by_command


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "file.txt").write_text(text, "utf-8")
        return path

    return write


def by_cell(rows):
    rows = [row.split() for row in rows.split("/")]
    return {
        f"{column},{len(rows) - index}": word
        for index, row in enumerate(rows)
        for column, word in enumerate(row, 1)
        if word not in ("#", "end", "_")  # _ is a cell for which the book gives nothing
    }


THIRD = ".8116 .8678 .9178 1 / .7616 # .6603 -1 / .7053 .6553 .6114 .3879"
FOURTH = ".8516 .9078 .9578 0 / .8016 # .7003 0 / .7453 .6953 .6514 .4279"
NORVIG = "E E E end / N # N end / N W W W"
RANDOM = {"policy": "random"}
MAPS = [
    ("slippery", {}, THIRD, NORVIG),
    ("slippery", {"rewards": "exit"}, THIRD, NORVIG),
    ("slippery", {"rewards": "entry"}, FOURTH, NORVIG),
    ("slippery-4e", {}, FOURTH, NORVIG),
    ("book", {"sweeps": 0}, "0 0 0 0 / 0 # 0 0 / 0 0 0 0", ""),
    ("book", {"sweeps": 1}, "0 0 0 1 / 0 # 0 -1 / 0 0 0 0", ""),
    ("book", {"sweeps": 2}, "0 0 .72 1 / 0 # 0 -1 / 0 0 0 0", ""),
    ("book", {"sweeps": 3}, "0 .5184 .7848 1 / 0 # .4284 -1 / 0 0 0 0", ""),
    ("book", {"sweeps": 5}, ".5076 .7155 .8409 1 / .2687 # .5532 -1 / 0 .2221 .3698 .1321", ""),
    (
        "book",
        {"sweeps": 100},
        ".6450 .7444 .8478 1 / .5663 # .5719 -1 / .4907 .4308 .4755 .2773",
        "E E E exit / N # N exit / N W N W",
    ),
    (
        "slippery",
        {"rewards": "exit", "gamma": 0.9, "step": 0, "sweeps": 3},
        "0 .5184 .7848 1 / 0 # .4284 -1 / 0 0 0 0",
        "",
    ),
    ("bridge", {}, "_ / 1 -17.28 -30.4416 -36.5587 -25.776 -10.8 10 / _", "_ / _ W W E E E / _"),
    (
        "bridge",
        {"gamma": 0.85, "noise": 0.1},
        "_ / 1 -7.735 -14.4173 -15.4999 -9.1502 -.85 10 / _",
        "_ / _ W W E E E / _",
    ),
    (
        "discount-grid",
        {},
        """4.4765 5.1665 5.8841 6.6836 7.5087 / 3.9306 # 6.0258 7.5087 8.6547 /
        3.4513 # 1 # 10 / 2.9289 2.0045 3.3074 5.7186 8.4777 / _""",
        "E E E E S / N # E E S / N # exit # exit / N N E E N / _",
    ),
    (
        "sutton-3.5",
        RANDOM,
        """3.3090 8.7893 4.4276 5.3224 1.4922 / 1.5216 2.9923 2.2501 1.9076 .5474 /
        .0508 .7382 .6731 .3582 -.4031 / -.9736 -.4355 -.3549 -.5856 -1.1831 /
        -1.8577 -1.3452 -1.2293 -1.4229 -1.9752""",
        "",
    ),
    (
        "sutton-3.5",
        {},
        """21.9775 24.4194 21.9775 19.4194 17.4775 / 19.7797 21.9775 19.7797 17.8018 16.0216 /
        17.8018 19.7797 17.8018 16.0216 14.4194 / 16.0216 17.8018 16.0216 14.4194 12.9775 /
        14.4194 16.0216 14.4194 12.9775 11.6797""",
        "",
    ),
    (
        "sutton-4.1",
        RANDOM | {"sweeps": 1},
        "0 -1 -1 -1 / " + "-1 -1 -1 -1 / " * 2 + "-1 -1 -1 0",
        "",
    ),
    (
        "sutton-4.1",
        RANDOM | {"sweeps": 2},
        "0 -1.75 -2 -2 / -1.75 -2 -2 -2 / -2 -2 -2 -1.75 / -2 -2 -1.75 0",
        "",
    ),
    (
        "sutton-4.1",
        RANDOM | {"sweeps": 3},
        """0 -2.4375 -2.9375 -3 / -2.4375 -2.875 -3 -2.9375 /
        -2.9375 -3 -2.875 -2.4375 / -3 -2.9375 -2.4375 0""",
        "",
    ),
    (
        "sutton-4.1",
        RANDOM | {"sweeps": 10},
        """0 -6.1380 -8.3524 -8.9673 / -6.1380 -7.7374 -8.4278 -8.3524 /
        -8.3524 -8.4278 -7.7374 -6.1380 / -8.9673 -8.3524 -6.1380 0""",
        "",
    ),
    ("sutton-4.1", RANDOM, "0 -14 -20 -22 / -14 -18 -20 -20 / -20 -20 -18 -14 / -22 -20 -14 0", ""),
    (
        "frozen-lake",
        {},
        ".5420 .4988 .4707 .4569 / .5585 0 .3583 0 / .5918 .6431 .6152 0 / 0 .7417 .8628 0",
        "",
    ),
    ("mitchell", {}, "90 100 0 / 81 90 100", ""),
]


@pytest.mark.parametrize(
    ("name", "options", "utilities", "policy"), MAPS, ids=lambda v: str(v)[:24]
)
def test_a_books_map(solve, name, options, utilities, policy):
    result = solve(name, **options)
    expected = {cell: float(word) for cell, word in by_cell(utilities).items()}
    assert {cell: result["utilities"][cell] for cell in expected} == approx(expected, abs=1e-4)
    found = {cell: LETTERS.get(action, action) for cell, action in result["policy"].items()}
    assert by_cell(policy).items() <= found.items()


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("racing", {"gamma": 1, "sweeps": 1}, {"cool": 2, "warm": 1}),
        ("racing", {"gamma": 1, "sweeps": 2}, {"cool": 3.5, "warm": 2.5, "overheated": 0}),
        ("racing", {"gamma": 0.5, "sweeps": 1}, {"cool": 2, "warm": 1}),
        ("racing", {"gamma": 0.5, "sweeps": 2}, {"cool": 2.75, "warm": 1.75}),
        ("gambler", {}, {"25": 0.16, "50": 0.4, "75": 0.64}),
        ("five-states", {}, {"A": 1 / 6, "B": 2 / 6, "C": 3 / 6, "D": 4 / 6, "E": 5 / 6}),
        ("forest", {}, {"0": 26.244, "1": 29.484, "2": 33.484}),
        ("forest", {"sweeps": 4}, {"0": 5.052, "1": 8.292, "2": 12.292}),
    ],
)
def test_a_books_mdp(solve, file, name, options, expected):
    for source in (name, file(problem_text(load_world(name)))):
        utilities = solve(source, **options)["utilities"]
        assert {state: utilities[state] for state in expected} == approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("windy", {}, -15),
        ("dyna-maze", {}, 0.5133),
        ("dyna-maze", {"gamma": 1, "step": -1}, 1 - 13),  # 14 steps, of which the last pays 1
        ("frozen-lake", {"gamma": 1}, 0.8235),
        ("frozen-lake-8x8", {}, 0.4146),
        ("taxi", {}, 6.3275),
        ("taxi", {"gamma": 0.9}, -1.2633),
        ("taxi", {"gamma": 1}, 7.93),
    ],
)
def test_the_worth_of_the_start(solve, name, options, expected):
    assert solve(name, **options)["start_utility"] == approx(expected, abs=1e-4)


@pytest.mark.parametrize("moves", ["moves: king", "moves: king\nstay: yes"])
def test_a_king_crosses_the_windy_world_in_seven(solve, file, moves):
    text = problem_text(load_world("windy")).replace("moves: actions", moves)
    assert solve(file(text))["start_utility"] == -7


def test_the_forest_always_waits(solve):
    assert {*solve("forest")["policy"].values()} == {"wait"}


def test_the_gamblers_stakes_tie():
    assert policy_iteration(load_world("gambler")).best(51) == [1, 49]


def test_the_racing_car_never_converges_without_a_discount(capsys):
    assert main(["grid", "racing", "--gamma", "1"]) == 1
    assert "collect reward for ever" in capsys.readouterr().err


def test_mitchells_q_values(solve):
    q = solve("mitchell")["q_values"]
    assert q["1,1"] == approx({"up": 81, "right": 81})
    assert q["2,1"] == approx({"up": 90, "right": 90, "left": 72.9})
    assert q["2,2"] == approx({"right": 100, "down": 81, "left": 81})


def test_a_lakes_map_as_gymnasium_prints_it(solve, file):
    assert solve(file("SFFF\nFHFH\nFFFH\nHFFG"), gamma=0.99)["start_utility"] == approx(
        0.5420, 1e-4
    )


@pytest.mark.parametrize(("ends", "mean"), [(True, 9.4228), (False, 835.0405)])
def test_taxi_from_gymnasiums_table(solve, file, ends, mean):
    table = pytest.importorskip("gymnasium").make("Taxi-v4").unwrapped.P
    lines = ["state,action,probability,next_state,reward,done"] + [
        f"{state},{action},{p},{after},{reward},{done and ends}"
        for state, moves in table.items()
        for action, [(p, after, reward, done)] in moves.items()
    ]
    options = {} if ends else {"policy": "best"}  # Value iteration would take 3,000 sweeps.
    utilities = solve(file("\n".join(lines)), gamma=0.99, **options)["utilities"]
    taxi = load_world("taxi")
    states = utilities if ends else [taxi.names[start.state] for start in taxi.starts]
    assert fmean(utilities[state] for state in states) == approx(mean, abs=1e-4)
    if ends:
        assert utilities == approx(solve("taxi")["utilities"])


CROSS = "rewards: exit\nstep: -1\nnoise: 0.2\n#  -10  #\nS  .  +10\n#  .  #"
CELLS = {"A": "2,3", "B": "1,2", "C": "2,2", "D": "3,2", "E": "2,1"}


@pytest.fixture(params=["table", "map"])
def cs188(request, solve, file, tmp_path):
    """Learn from the first few of the course's episodes. Gives the result, and each state's key."""

    def learn(agent, episodes=4):
        text = "\n".join(EPISODES["cs188-episodes"].splitlines()[:episodes])
        if request.param == "table":
            return solve("cs188-episodes", agent=agent, sequences=file(text), alpha=0.5), "ABCDE"
        (world := tmp_path / "cross.txt").write_text(CROSS)
        text = text.translate({ord(letter): f"({cell})" for letter, cell in CELLS.items()})
        return solve(world, agent=agent, sequences=file(text), alpha=0.5), CELLS.values()

    return learn


@pytest.mark.parametrize(
    ("agent", "expected"),
    [
        ("lms", [-10, 8, 4, 10, -2]),
        ("mc", [-10, 8, 4, 10, -2]),
        ("adp", [-10, 3, 4, 10, 3]),
        ("td", [-5, -1, 1.5625, 8.75, 1.75]),
    ],
)
def test_cs188s_episodes(cs188, agent, expected):
    result, states = cs188(agent)
    assert [result["utilities"][state] for state in states] == approx(expected)


@pytest.mark.parametrize(
    ("episodes", "expected"),
    [
        (1, [0, -0.5, -0.5, 5, 0]),
        (2, [0, -0.75, 1.75, 7.5, 0]),
        (3, [0, -0.75, 4.125, 8.75, 0.375]),
        (4, [-5, -0.75, 1.5625, 8.75, 1.75]),
    ],
)
def test_q_learning_from_cs188s_episodes(cs188, episodes, expected):
    result, states = cs188("q", episodes)
    rows = [result["q_values"].get(state, {}).values() for state in states]
    assert [sum(q for q in row if q is not None) for row in rows] == approx(expected)


@pytest.mark.parametrize(("agent", "a"), [("mc", 0), ("batch-td", 0.75)])
def test_you_are_the_predictor(solve, file, agent, a):
    result = solve("predictor", agent=agent, sequences=file(EPISODES["predictor"]))
    assert result["utilities"] == approx({"A": a, "B": 0.75})
