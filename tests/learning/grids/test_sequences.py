from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.agent import Settings
from learning.grids.report import learn
from learning.grids.sequences import LECTURE_SEQUENCES, read_sequences, trace_literally
from learning.work import finish
from tests.learning.grids.test_text import mutated
from tests.learning.grids.worlds import model_of

WALK = model_of("random-walk")
STEPS = read_sequences(LECTURE_SEQUENCES, WALK)


def test_lms_on_the_lectures_sequences():
    report = finish(learn(WALK, Settings("lms"), sequences=STEPS))
    won = dict.fromkeys([(1, 2), (1, 3), (2, 3), (3, 3), (4, 3)], 1)
    lost = dict.fromkeys([(2, 1), (3, 1), (3, 2), (4, 2)], -1)
    assert report.learnt.utilities == approx({(1, 1): -1 / 3, **won, **lost})
    repeated = {(1, 1): 3, (1, 3): 2, (2, 3): 2, (2, 1): 2}
    assert report.learnt.visits == dict.fromkeys(won | lost, 1) | repeated
    assert [(WALK.cells[o.state], o.chance) for o in report.run.agent.seen(WALK.start, 0)] == [
        ((1, 2), 1 / 3),
        ((2, 1), 2 / 3),
    ]


def test_the_pseudocode_traced_literally():
    run = finish(learn(WALK, Settings("lms"), 0)).run
    literal = finish(trace_literally(run, STEPS)).utilities
    cells = [(1, 1), (1, 3), (2, 3), (2, 1)]
    assert [literal[cell] for cell in cells] == approx([-1 / 9, 0.75, 0.75, -0.75])


def test_adp_solves_what_it_counted():
    # U(1,1) = 1/3 + 2/3 U(2,1), and U(2,1) = 1/2 U(1,1) − 1/2.
    utilities = finish(learn(WALK, Settings("adp"), sequences=STEPS)).learnt.utilities
    assert (utilities[1, 1], utilities[2, 1]) == approx((0, -0.5))


@pytest.mark.parametrize(
    "text",
    [
        LECTURE_SEQUENCES.replace("→", "->").replace("−", "-"),
        LECTURE_SEQUENCES.replace("→", " ").replace("(", "").replace(")", "").upper(),
        LECTURE_SEQUENCES.replace("→", ", ").replace("reward", "").replace(",1", ", 1"),
        LECTURE_SEQUENCES.replace("\n", " * ").replace("→(3", "\r\n  ->(3"),
        "\ufeff# From the lecture\n\n1. " + LECTURE_SEQUENCES.replace("+1\n", "+1\n2) "),
        "Training sequences\n" + LECTURE_SEQUENCES,
    ],
)
def test_sequences_as_people_type_them(text):
    assert read_sequences(text, WALK) == STEPS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(1,1)->(3,1)", r"Line 1, column 8: no step leads from \(1,1\) to \(3,1\)"),
        ("(1,2) (2,2)", "is a wall"),
        ("(9,1)", "outside"),
        ("(1,1) (2,1)\n(3,1) (3,2) (4,2)", r"Line 1, column 7: the sequence stops at \(2,1\)"),
        ("(3,3) (4,3) reward -1", r"that exit gives \+1"),
        ("(3,3) (4,3) -> (3,3)", "stops at an exit"),
        ("(1,1) up", "column 7: expected a cell"),
        ("", "no sequence"),
    ],
)
def test_a_bad_sequence_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_sequences(text, WALK)


def test_a_sequence_can_fall_off_a_cliff():
    model = model_of("step: -1\n. . .\nS C 0")
    steps = read_sequences("(1,1) (2,1) (1,1) (1,2) (2,2) (3,2) (3,1)", model)
    assert finish(learn(model, Settings("lms"), sequences=steps)).run.returns == [-104]


def test_any_text_gives_steps_or_a_message():
    random, read = Random(0), 0
    for _ in range(2000):
        try:
            steps = read_sequences(mutated(LECTURE_SEQUENCES, random), WALK)
        except InputError:
            continue
        read += 1
        assert steps[-1].outcome.state in WALK.exits
    assert read > 20
