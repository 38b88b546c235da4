"""The Levels in Chromium, with real keys, clicks and touches."""


def test_a_tree_level_and_a_robot_level_keep_their_stars_after_a_reload(player):
    player.open("levels?v=1&level=map")
    player.wait_for_text("0 of 45 stars")
    player.press("Space")
    player.click("Ask shape is heart?")
    player.press("Space")
    player.wait_for_log("First order: 3 of 3 stars")

    player.open("levels?v=1&level=spill")
    player.click("Stepping in syrup")  # the middle of its track: −1
    player.click("Each step", at=(0.99, 0.5))
    player.press("ArrowLeft", "ArrowLeft")
    player.wait_until_still()
    player.reload()  # which keeps the rewards
    player.click("Train and work")
    player.wait_for_log("Mind the spill: 3 of 3 stars")
    player.click("Map")
    player.wait_for(lambda: "level=map" in player.link(), "the map's link")

    player.reload()
    player.wait_for_text("First order, 3 of 3 stars")
    player.wait_for_text("Mind the spill, 3 of 3 stars")


def test_a_teachers_level_is_dropped_on_a_phone_and_played_by_touch(player):
    player.open("levels?v=1&level=map", size=(390, 844), touch=True)
    player.tap("Files")
    name, content = player.download("Example level")
    player.drop(name, content.replace(b"On the scales", b"My own"))
    player.tap("Ask mass")
    player.drag("Cut mass at", (0.5, 0.5), (0.68, 0.5))
    player.tap("Next tray")
    player.tap("Ask mass")
    player.tap("Start the shift")
    player.tap("Skip")
    player.wait_for_log("My own: 3 of 3 stars")
    assert player.link().startswith("levels?v=1&file=")
