from random import Random

import pytest
from pytest import approx  # noqa: PT013

from learning.errors import InputError
from learning.grids.catalogue import EPISODES
from learning.mdp.episodes import read_episodes
from learning.mdp.observed import observed_mdp
from learning.mdp.settings import AGENT_NAMES, Settings
from learning.mdp.training import learn, trace_literally, train
from learning.work import finish
from tests.learning.grids.test_text import mutated
from tests.learning.grids.worlds import model_of

LECTURE_SEQUENCES = EPISODES["random-walk"]
WALK = model_of("random-walk")
STEPS = read_episodes(LECTURE_SEQUENCES, WALK)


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
    assert read_episodes(text, WALK) == STEPS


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
        read_episodes(text, WALK)


def test_a_sequence_can_fall_off_a_cliff():
    model = model_of("step: -1\n. . .\nS C 0")
    steps = read_episodes("(1,1) (2,1) (1,1) (1,2) (2,2) (3,2) (3,1)", model)
    assert finish(learn(model, Settings("lms"), sequences=steps)).run.returns == [-104]


def test_any_text_gives_steps_or_a_message():
    random, read = Random(0), 0
    for _ in range(2000):
        try:
            steps = read_episodes(mutated(LECTURE_SEQUENCES, random), WALK)
        except InputError:
            continue
        read += 1
        assert steps[-1].outcome.state in WALK.exits
    assert read > 20


CROSS = model_of("cs188-episodes")
TWO = "B east -1 C east -1 D exit +10\nE north -1 C east -1 A exit -10"
BY_LINE = """B, east, C, -1
C, east, D, -1
D, exit, x, +10
E, north, C, -1
C, east, A, -1
A, exit, x, -10"""
LAYOUTS = [
    BY_LINE,
    "state,action,next state,reward\n" + BY_LINE.replace(" ", ""),
    "Episode 1\n" + BY_LINE.replace("\nE,", "\n\nEpisode 2:\nE,").replace(",", ";"),
    BY_LINE.replace(", ", "\t").replace("-", "−").replace("east", "East"),
    "(B, east, C, -1), (C, east, D, -1), (D, exit, x, 10)\n(E, north, C, -1) (C, east, A, -1) "
    "(A, exit, x, -10)",
    "1. B, east, -1, C, east, -1, D, exit, 10\n2. E, north, -1, C, east, -1, A, exit, -10",
    "B east -1 C\nC east -1 D\nD exit 10 x\nE north -1 C\nC east -1 A\nA exit -10 x",
]


@pytest.mark.parametrize("text", [*LAYOUTS, "b east c east d\ne north c east a exit"])
def test_episodes_with_actions_as_courses_write_them(text):
    assert read_episodes(text, CROSS) == read_episodes(TWO, CROSS)


@pytest.mark.parametrize("text", LAYOUTS)
def test_episodes_make_their_own_mdp(text):
    learnt = train(observed_mdp(text), "adp", sequences=text)
    assert learnt.utilities == approx({"A": -10, "B": -2, "C": -1, "D": 10, "E": -2})


def test_an_untried_action_counts_as_zero_in_the_max():
    text = "B east -1 C east -4 D exit 0\nE north -1 C"
    assert train(observed_mdp(text), "q", sequences=text, alpha=1).q_values["E"]["north"] == -1


@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_every_agent_learns_from_typed_episodes(agent):
    learnt = train(CROSS, agent, sequences=TWO, alpha=1)
    assert (learnt.utilities["D"], learnt.returns) == (approx(10), [8, -12])


def test_sarsa_uses_the_action_that_is_typed_next():
    text = "C north -1 A exit -10\nB east -1 C north -1 A exit -10"
    assert train(CROSS, "sarsa", sequences=text, alpha=1).q_values["B"]["east"] == -2
    assert train(CROSS, "q", sequences=text, alpha=1).q_values["B"]["east"] == -1


@pytest.mark.parametrize(
    "text", ["0 wait 0 1 wait 0 2 cut 2 0", "0,wait,1,0\n1,wait,2,0\n2,cut,0,2"]
)
def test_states_that_are_numbers_and_an_episode_that_just_stops(text):
    learnt = train(model_of("forest"), "q", sequences=text, alpha=0.5)
    assert (learnt.q_values[2]["cut"], learnt.lengths) == (1, [3])


@pytest.mark.parametrize("action", ["right", "East", "E", "→ right →"])
def test_a_grids_actions_have_several_names(action):
    learnt = train(model_of("book"), "q", sequences=f"(3,3) {action} (4,3)", alpha=1)
    assert (learnt.q_values[3, 3]["right"], learnt.utilities[4, 3]) == (0, 1)


def test_an_action_is_worked_out_only_where_there_is_no_doubt():
    assert train(model_of("S +1"), "q", sequences="(1,1) (2,1)").policy == {(1, 1): "right"}
    with pytest.raises(InputError, match=r"which action led from \(3,3\) to \(4,3\)"):
        train(model_of("slippery"), "q", sequences="(3,3) (4,3)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("B east -2 C", "that step from B gives −1"),
        ("B east -1 C\nC jump -1 D", "Line 2, column 3: .* not 'jump'"),
        ("B east -1 D", "no step leads from B to D"),
        ("Z east -1 C", "Line 1, column 1: .* not 'Z'"),
    ],
)
def test_a_bad_episode_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_episodes(text, CROSS)


def test_any_text_with_actions_gives_steps_or_a_message():
    random, read = Random(0), 0
    for _ in range(1000):
        text = mutated(random.choice(LAYOUTS), random)
        try:
            read += bool(read_episodes(text, random.choice([CROSS, None]) or observed_mdp(text)))
        except InputError:
            continue
    assert read > 20
