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
