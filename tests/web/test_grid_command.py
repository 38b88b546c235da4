import json
from xml.etree import ElementTree

import pytest

from learning.grids.catalogue import EPISODES
from web.commands import main


def facts(capsys, *arguments):
    assert main(["grid", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_exact_utilities_are_counted_from_the_bottom_left(capsys):
    utilities = facts(capsys, "random-walk", "--agent", "exact")["utilities"]
    assert (utilities["1,1"], utilities["4,3"]) == pytest.approx((-23 / 79, 1))
    assert "2,2" not in utilities


def test_sequences_alone_are_learnt_from(capsys, tmp_path):
    (file := tmp_path / "two.txt").write_text(EPISODES["random-walk"], "utf-8")
    result = facts(capsys, "random-walk", "--agent", "lms", "--sequences", file)
    assert result["utilities"]["1,1"] == pytest.approx(-1 / 3)
    assert (result["episodes"], result["unvisited"]) == (2, ["4,1"])


def test_settling_for_the_mazes_small_reward_is_pointed_out(capsys):
    main(["grid", "maze", "--agent", "q", "--episodes", "300"])
    assert "Try --explore optimism" in capsys.readouterr().out
    result = facts(capsys, "maze", "--agent", "q", "--explore", "optimism")
    assert result["policy_worth"] == pytest.approx(0.95**22)


def test_an_active_agent_reports_its_policy(capsys):
    result = facts(capsys, "cliff", "--agent", "q", "--episodes", 500, "--seed", 2)
    assert (result["policy"]["1,1"], result["policy_worth"]) == ("up", -13)


def test_the_text_has_utilities_policy_and_error(capsys):
    assert main(["grid", "slippery", "--agent", "adp", "--episodes", "50"]) == 0
    text = capsys.readouterr().out
    assert "ADP after 50 episodes" in text
    assert "→   →   →  +1" in text
    assert "Error against the exact answer" in text


def test_the_svg_keeps_a_name_as_text(capsys, tmp_path):
    (file := tmp_path / "world.txt").write_text("name: <b>&\nstep: -1.5\nS (-2) +9\n# C .")
    facts(capsys, file, "--output", tmp_path / "world.svg")
    texts = [*ElementTree.parse(tmp_path / "world.svg").getroot().itertext()]
    assert {"<b>&", "5.500", "+9"} <= {*texts}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("random-walk --agent sarsa", "this world is a random walk"),
        ("nowhere", "The built-in worlds are random-walk"),
        ("cliff --agent q --episodes -1", "episodes must be from 0"),
        ("cliff --agent q --alpha 1.5", "α must be from 0 to 1"),
        ("cliff --output x.csv", "must end in .svg or .png"),
        ("cliff --format svg --output x.png", "must end in .svg"),
        ("cliff --working --format latex", "such as --sweeps 2"),
        ("cliff --agent q --sweeps 2", "goes with no agent"),
        ("cliff --agent q --policy random", "finds its own policy"),
        ("cliff --gamma 2", "gamma must be from 0 to 1"),
        ("racing --noise 0.2", "not a grid"),
        ("random-walk --noise 0.2", "no actions for noise"),
        ("--agent q", "Name a WORLD"),
        ("bad.txt", "bad.txt: Line 2, column 3"),
        ("cliff --sequences bad.txt", "bad.txt: There is no sequence"),
    ],
)
def test_mistakes_get_a_message(capsys, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("S .\n. ?")
    assert main(["grid", *arguments.split()]) == 1
    assert message in capsys.readouterr().err


def test_episodes_need_no_world(capsys, tmp_path):
    steps = ["B, east, C, -1", "C, east, D, -1", "D, exit, x, +10"]
    (file := tmp_path / "exam.txt").write_text(
        "\n".join(["Episode 1", *steps, "Episode 2", *steps])
    )
    result = facts(capsys, "--sequences", file, "--agent", "q", "--alpha", "1/2")
    assert result["utilities"] == {"B": -0.75, "C": 1.75, "D": 7.5}
    assert (result["episodes"], result["error"]) == (2, None)


def test_the_working_shows_each_update_in_the_courses_notation(capsys):
    arguments = "cs188-episodes --sequences cs188-episodes --agent td --alpha 0.5 --working"
    assert main(["grid", *arguments.split(), "--notation", "common"]) == 0
    text = capsys.readouterr().out
    assert text.count(" ← ") == 1 + 12
    assert "V(C) ← 4.125 + 0.5 × ((−1) + 1 × 0 − 4.125) = 1.5625" in text
    assert "U(" not in text


def test_the_working_of_sweeps_as_text_and_as_a_handout(capsys, tmp_path):
    assert main(["grid", "book", "--sweeps", "2", "--working"]) == 0
    assert "U(3,3) ← 0.8 × (0 + 0.9 × 1) + " in capsys.readouterr().out
    path = tmp_path / "book.tex"
    assert main(["grid", "book", "--sweeps", "2", "--working", "--output", str(path)]) == 0
    assert "\\begin{document}" in path.read_text("utf-8")
    assert main(["grid", "racing", "--sweeps", "2", "--working", "--format", "markdown"]) == 0
    assert "2.75" in capsys.readouterr().out


def test_a_png(capsys, tmp_path):
    facts(capsys, "windy", "--output", tmp_path / "windy.png")
    assert (tmp_path / "windy.png").read_bytes().startswith(b"\x89PNG")


def test_ties_are_reported_as_ties(capsys):
    result = facts(capsys, "slippery", "--sweeps", 1)
    assert result["ties"]["1,1"] == ["up", "right", "down", "left"]
    assert "1,1" not in result["policy"]
    assert "3,3" not in result["ties"]


def test_the_input_is_never_written_over(capsys, tmp_path):
    (file := tmp_path / "world.svg").write_text("S +1")
    assert main(["grid", str(file), "--output", str(file)]) == 1
    assert file.read_text() == "S +1"


def test_a_near_tie_between_exits_is_not_called_settling_for_less(capsys):
    for seed in range(3):
        main(["grid", "slippery", "--step", "-1.5", "--agent", "q", "--seed", str(seed)])
    assert "settled for" not in capsys.readouterr().out


def test_the_default_run_on_a_long_walk_is_cut_short(capsys, tmp_path):
    (file := tmp_path / "walk.txt").write_text("moves: walk\nS" + "." * 48 + "+1")
    result = facts(capsys, file, "--agent", "adp")
    assert result["episodes"] < 2000
    assert result["error"]["largest"] < 0.05
