"""Each answer is worked out again from `given` alone, by another library or from the definition."""

import json
import re
from collections import Counter
from hashlib import sha256
from math import log, log10

import numpy
import pytest
from scipy.stats import chi2_contingency, entropy
from sklearn.metrics import mutual_info_score, precision_score, recall_score
from sklearn.tree import DecisionTreeClassifier

from learning.errors import InputError
from learning.exercises.course import Course, pattern_of, read_pattern, world_pattern
from learning.exercises.exercise import Answer
from learning.exercises.topics import TOPICS, lacking, make_exercise, variant
from learning.grids.files import load_world
from learning.grids.text import read_world
from learning.grids.world import World
from learning.handouts import markdown
from learning.handouts.blocks import Handout
from learning.notation import COMMON
from learning.tables.builtin import builtin_table

MOVES = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def bits(rows, column):
    return mutual_info_score([row[column] for row in rows], [row[-1] for row in rows]) / log(2)


def winner(given, rows):
    gains = sorted((bits(rows, n), n) for n in range(len(given["columns"]) - 1))
    assert gains[-1][0] - gains[-2][0] > 0.02, "a tie"
    return gains[-1][1]


def id3(given):
    rows, asked = given["rows"], []
    while rows:
        asked.append(column := winner(given, rows))
        branches = [[row for row in rows if row[column] == v] for v in {r[column] for r in rows}]
        mixed = [branch for branch in branches if len({row[-1] for row in branch}) > 1]
        assert len(mixed) <= 1
        rows = mixed[0] if mixed else []
    assert len(asked) == 3
    return ", ".join(given["columns"][column] for column in asked)


def gini_drop(given):
    x, y = zip(*given["rows"], strict=True)
    tree = DecisionTreeClassifier(max_depth=1).fit([[value] for value in x], y).tree_
    return tree.impurity[0] - tree.impurity[1:] @ tree.n_node_samples[1:] / len(x)


def variance_drop(given):
    x, y = numpy.array(given["rows"], float).T
    sides = y[x >= given["threshold"]], y[x < given["threshold"]]
    return y.var() - sum(side.var() * len(side) for side in sides) / len(y)


def precision_or_recall(given):
    (a, b), (c, d) = given["matrix"]
    score = precision_score if given["measure"] == "precision" else recall_score
    positive = given["classes"].index(given["class"])
    return score([0, 0, 1, 1], [0, 1, 0, 1], pos_label=positive, sample_weight=[a, b, c, d])


def cell(name):
    return tuple(map(int, re.findall(r"\d+", name)))


def q_values(given):
    world, (x, y) = read_world(given["world"]), cell(given["state"])
    values = {cell(name): value for name, value in given["values"].items()}

    def worth(dx, dy):
        to = (x + dx, y + dy) if (x + dx, y + dy) in values else (x, y)
        reward = world.reward(to if world.reward_rule == "entry" else (x, y))
        return reward + world.gamma * values[to]

    return {
        way: (1 - world.slip) * worth(dx, dy) + world.slip / 2 * (worth(dy, dx) + worth(-dy, -dx))
        for way, (dx, dy) in MOVES.items()
    }


def best_actions(given):
    worths = (q_values({**given, "state": state}) for state in given["states"])
    return ", ".join(max(q, key=q.get) for q in worths)


def mean_return(given):
    world, samples = read_world(given["world"]), []
    for episode in given["episodes"]:
        assert cell(episode[-1]) in world.exits
        for at in (n for n, name in enumerate(episode) if name == given["state"]):
            paid = episode[at + (world.reward_rule == "entry") :]
            samples.append(sum(world.gamma**n * world.reward(cell(c)) for n, c in enumerate(paid)))
    assert len(samples) == 3
    return numpy.mean(samples)


def blend(given, old, future):
    return (1 - given["alpha"]) * old + given["alpha"] * (given["reward"] + given["gamma"] * future)


ORACLES = {
    "entropy": lambda g: entropy(list(g["counts"].values()), base=2),
    "gain": lambda g: bits(g["rows"], g["columns"].index(g["column"])),
    "best-split": lambda g: g["columns"][winner(g, g["rows"])],
    "id3-tree": id3,
    "gini-threshold": gini_drop,
    "regression-split": variance_drop,
    "chi2": lambda g: chi2_contingency(g["observed"], correction=False).statistic,
    "confusion": precision_or_recall,
    "value-sweep": lambda g: max(q_values(g).values()),
    "best-action": best_actions,
    "lms": mean_return,
    "td-update": lambda g: blend(g, g["values"][g["state"]], g["values"][g["next"]]),
    "q-update": lambda g: blend(
        g, g["q"][g["state"]][g["action"]], max(g["q"][g["next"]].values())
    ),
}


def own(table, world):
    text, rewards = world_pattern(load_world(world))
    return Course(rewards=rewards, table=pattern_of(builtin_table(table)), world=text)


COURSES = {
    "shop": Course(),
    "exit": Course(COMMON, "exit"),
    "entry": Course(COMMON, "entry"),
    "penguins": own("penguins", "book"),
    "tennis": own("play-tennis", "frozen-lake"),
}


@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("topic", TOPICS)
def test_the_answer_is_the_oracles_and_each_slip_is_wrong_and_named(topic, course):
    for seed in range(12 if course == "shop" else 3):
        exercise = make_exercise(topic, seed, COURSES[course])
        answer, true = exercise.answer, ORACLES[topic](json.loads(json.dumps(exercise.given)))
        number = not isinstance(true, str)
        assert answer.value == (pytest.approx(true) if number else true)
        assert answer.mark(f"{true:.2f}" if number else true.upper()).right
        assert answer.slips
        for slip in answer.slips:
            verdict = answer.mark(f"{slip.value:.4f}" if number else slip.value)
            assert not verdict.right
            assert verdict.slip in {each.name for each in answer.slips}
        working = markdown.document(Handout("", "", exercise.working()))
        assert not number or f"{true:z.4f}".rstrip("0").rstrip(".").lstrip("-") in working


@pytest.mark.parametrize("topic", TOPICS)
def test_variants_differ(topic):
    exercises = [make_exercise(topic, seed) for seed in range(30)]
    assert len({repr(exercise.given) for exercise in exercises}) >= 27
    commonest = Counter(exercise.answer.value for exercise in exercises).most_common(1)[0][1]
    assert commonest <= 14


@pytest.mark.parametrize("topic", ["gain", "gini-threshold", "regression-split"])
def test_a_neighbours_number_is_seldom_right(topic):
    answers = Counter(f"{make_exercise(topic, seed).answer.value:.2f}" for seed in range(120))
    assert sum(count * (count - 1) for count in answers.values()) / (120 * 119) < 0.08


def test_a_pure_branch_does_not_tell_the_best_split():
    pure = 0
    for seed in range(60):
        given, answer = (exercise := make_exercise("best-split", seed)).given, exercise.answer.value
        kinds = [len({(row[n], row[-1]) for row in given["rows"]}) for n in range(3)]
        assert sorted(kinds) == [3, 3, 4], "the same work"
        pure += kinds[given["columns"].index(answer)] == 3
    assert 20 <= pure <= 40


def test_the_best_neighbour_does_not_tell_the_best_action():
    heads_there = numpy.zeros(2)
    for seed in range(60):
        answer = make_exercise("best-action", seed).answer
        sure = next(slip.value for slip in answer.slips if slip.name == "no-noise")
        heads_there += numpy.array(sure.split(", ")) == answer.value.split(", ")
    assert 12 <= min(heads_there) <= max(heads_there) <= 40


def test_actions_may_be_written_as_arrows_or_as_points_of_the_compass():
    answer = Answer("up, right")
    assert all(answer.mark(typed).right for typed in ("↑ →", "↑,→", "North; east", "UP RIGHT"))
    assert not any(answer.mark(typed).right for typed in ("→ ↑", "up", "up, right, left"))


def test_every_gain_takes_the_same_work():
    for seed in range(60):
        given = make_exercise("gain", seed).given
        column = given["columns"].index(given["column"])
        kinds = Counter(value for value, _ in {(row[column], row[-1]) for row in given["rows"]})
        assert (len(given["rows"]), sorted(kinds.values())) == (12, [1, 2, 2])


def test_slips_give_what_their_names_say():
    gain = make_exercise("gain", 1).answer
    assert gain.mark(f"{gain.value * log10(2):.4f}").slip == "base-10"
    sweep = make_exercise("value-sweep", 1)
    for slip, rule in (("no-discount", "gamma"), ("no-noise", "(slip|noise)")):
        world = re.sub(
            rf"(?m)^{rule}: .*",
            f"{slip[3:].replace('discount', 'gamma')}: {int(rule == 'gamma')}",
            sweep.given["world"],
        )
        typed = max(q_values({**sweep.given, "world": world}).values())
        assert sweep.answer.mark(f"{typed:.4f}").slip == slip
    split = make_exercise("regression-split", 1)
    x, y = numpy.array(split.given["rows"], float).T
    sides = y[x >= split.given["threshold"]], y[x < split.given["threshold"]]
    sample = y.var(ddof=1) - sum(side.var(ddof=1) * len(side) for side in sides) / len(y)
    assert split.answer.mark(f"{sample:.4f}").slip == "sample"


def digest(exercises):
    asked = [[{**e.given, "world": ""}, e.variant] for e in exercises]
    answers = [a if isinstance(a := e.answer.value, str) else f"{a:z.6f}" for e in exercises]
    return sha256(json.dumps([asked, answers]).encode()).hexdigest()[:12]


def test_links_that_are_out_keep_their_questions():
    """Never update this figure: students hold links to these variants."""
    exercises = [variant(t, n, c) for t in ORACLES for n in range(4) for c in COURSES.values()]
    assert digest(exercises) == "daa3345a78ce"


def test_a_seed_keeps_its_variants():
    """If this changes, a teacher who makes a homework again gets other links."""
    assert (
        digest([make_exercise(topic, seed) for topic in ORACLES for seed in range(8)])
        == "40f7f6ee3de5"
    )


def test_the_notation_changes_the_words_and_not_the_numbers():
    for topic, lecture, common in (("entropy", "ld(", "log₂("), ("td-update", "U(", "V(")):
        ours, theirs = make_exercise(topic, 3), make_exercise(topic, 3, Course(COMMON))
        assert ours.given == theirs.given
        assert lecture in str(ours.working())
        assert common in str(theirs.working())
        assert lecture not in str(theirs.working())


def test_a_teachers_table_lends_its_words():
    table, course = builtin_table("play-tennis"), COURSES["tennis"]
    given = make_exercise("id3-tree", 0, course).given
    assert sorted(given["columns"]) == sorted([*table.names, table.target])
    assert {cell for row in given["rows"] for cell in row} <= {c for row in table.rows for c in row}
    assert read_pattern(course.table.text()) == course.table
    assert lacking("gini-threshold", course) == "a column of numbers"


def test_what_cannot_be_a_pattern_is_refused():
    with pytest.raises(InputError, match="too large to print"):
        world_pattern(World(11, 10))
    with pytest.raises(InputError, match="must be a grid world"):
        world_pattern(load_world("racing"))
    with pytest.raises(InputError, match=r"no topic .* Choose: entropy"):
        make_exercise("gian", 0)
