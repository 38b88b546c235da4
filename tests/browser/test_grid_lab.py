"""The Grid Lab in Chromium: training, editing and links."""

import pytest

from game.rules.grid.worlds import preset
from learning.mdp.settings import Settings
from learning.mdp.training import learn
from learning.work import finish


def natively(world, settings, episodes):
    report = finish(learn(preset(world), settings, episodes))
    return f"{episodes:,} episodes, {report.run.steps:,} steps, error {report.error.rms:.4f}."


def test_training_gives_the_same_run_as_native_python(player):
    player.open("grid")
    player.wait_for_text("Press space")
    player.press("Space")
    player.wait_for_text("0 episodes, 1 step")
    player.click("Full speed")
    assert natively("random-walk", Settings("lms"), 10_000) in player.wait_for_log("LMS: ")
    for agent, name in (("sarsa", "SARSA"), ("active-adp", "Active ADP")):
        player.click("Agent")
        player.click(name)
        player.press("f")
        assert natively("slippery", Settings(agent), 1000) in player.wait_for_log(f"{name}: ")
    player.press("Backspace", "ArrowUp")
    player.wait_for_text("Q((1,1), ↑): 0 → −0.04")


@pytest.mark.parametrize("device", [{}, {"size": (390, 844), "density": 2, "touch": True}])
def test_an_edited_world_survives_its_link_and_its_file(player, device):
    press = player.tap if device else player.click
    player.open("grid?world=slippery&agent=q&alpha=0.5", **device)
    press("Mode: Edit")
    player.drag("The world", (1 / 8, 1 / 2), (1 / 8, 1 / 6))
    player.wait_for_text("Row 2: wall, wall")
    press("Undo")
    player.wait_for_text("start 0.71 up")
    press("Redo")
    player.wait_for(lambda: "map=" in player.link(), "the link")
    player.reload()
    player.wait_for_text("Row 3: wall")
    assert "agent=q&alpha=0.5" in player.link()
    press("Keep")
    name, content = player.download("Download the world")
    press("Close")
    assert (name, content.decode().splitlines()[-2].split()) == (
        "my-world.txt",
        ["#", "#", ".", "-1"],
    )
    player.upload("Open a file", "mine.txt", b"step: -1\nS . +5")
    player.wait_for_text("start 3.00 right")


def test_typing_a_sequence(player):
    player.open("grid")
    player.click("Panel: Sequences")
    player.type("Your sequences", "(3,2) (3,3) (4,3)")
    player.click("Use")
    player.press("e")
    player.wait_for_text("Row 2: unknown, wall, 1.00")


def test_a_table_is_opened_swept_checked_and_kept(player):
    table = "gamma: 0.5\nstate;action;next state;probability;reward\n"
    table += "home;study;pass;0,75;4\nhome;study;home;0,25;-1\nhome;sleep;home;1;1\n"
    player.open("grid?mode=solve")
    player.drop("study.csv", table.encode())
    player.wait_for_text("Markov decision process")
    player.press("Space")
    player.wait_for(lambda: "sweeps=1" in player.link(), "the link")
    player.reload()
    player.wait_for_text("home: 2.75 study")
    player.click("Check my working")
    player.type("My answer", "3.09")
    player.press("Enter")
    player.wait_for_text("Right.")
    player.click("Keep")
    assert b"2.75" in player.download("LaTeX")[1]
    assert player.download("Figure as PNG")[1].startswith(b"\x89PNG")


def test_a_reload_and_back_return_to_the_episode(player):
    player.open("grid?world=dyna-maze&agent=dyna-q")
    player.press("f")
    steps = player.wait_for_log("Dyna-Q: 50 episodes").split(", ")[1]
    player.wait_for(lambda: "episodes=50" in player.link(), "the link")
    player.reload()
    player.wait_for_text(f"50 episodes, {steps}")
    player.click("World")
    player.click("Book grid")
    player.wait_for(lambda: "world=book" in player.link(), "the link")
    player.page.go_back()
    player.wait_for_text(f"50 episodes, {steps}")
