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
    (file := tmp_path / "world.txt").write_text("name: <b>&\nstep: -1\nS (-2) +9\n# C .")
    facts(capsys, file, "--output", tmp_path / "world.svg")
    texts = [*ElementTree.parse(tmp_path / "world.svg").getroot().itertext()]
    assert {"<b>&", "6.000", "+9"} <= {*texts}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("random-walk --agent sarsa", "this world is a random walk"),
        ("nowhere", "The built-in worlds are random-walk"),
        ("cliff --agent q --episodes -1", "episodes must be from 0"),
        ("cliff --agent q --alpha 1.5", "α must be from 0 to 1"),
        ("cliff --output x.png", "must end in .svg"),
        ("bad.txt", "bad.txt: Line 2, column 3"),
        ("cliff --sequences bad.txt", "bad.txt: There is no sequence"),
    ],
)
def test_mistakes_get_a_message(capsys, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("S .\n. ?")
    assert main(["grid", *arguments.split()]) == 1
    assert message in capsys.readouterr().err
