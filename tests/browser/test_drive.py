import re


def test_a_tree_grown_from_90000_moves_outflies_its_teachers(player):
    player.open("drive")
    player.click("Grow a tree")
    player.wait_for_text("Growing a tree: ")
    tree, *teachers = map(
        float, re.findall(r"([\d.]+)%", player.wait_for_log("Exam: ", seconds=300))
    )
    assert len(teachers) == 3
    assert tree > max(teachers)
    player.wait_for_text("The tree has the controls")
    name, content = player.download("Download as C")
    assert (name, b"const char *predict(" in content) == ("pruned-pilot.c", True)
    player.click("Why does pruning help?")
    player.wait_for_text("Slips are noise")


def test_the_player_flies_by_key_and_touch_and_is_cloned(player):
    player.open("drive", size=(1024, 768), touch=True)
    player.tap("Dive")
    player.wait_for_text("to steer through the gaps")
    player.page.keyboard.down("ArrowUp")
    player.wait_for(lambda: re.search(r"You: 1\d s logged", player.text()), "ten seconds' flying")
    player.page.keyboard.up("ArrowUp")
    player.tap("Clone me")
    player.wait_for_log("Exam: Your clone cleared")
