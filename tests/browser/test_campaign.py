"""The campaign in Chromium, with real keys, clicks and touches."""


def test_from_the_front_door_to_a_win_that_survives_a_reload(player):
    player.open()
    player.click("Take your first order")
    player.click("red heart")
    player.click("green ball")
    player.press("Space")
    player.wait_for_text("The pink heart got left in the jar")
    player.page.wait_for_timeout(700)  # a fresh result ignores presses
    player.click("Clear")
    player.click("gold heart")
    player.click("gold ball")
    player.press("Space")
    player.wait_for_text("The near miss")
    player.wait_until_still()
    player.reload()
    player.wait_for_text("on try 2")
    player.click("Open in lab")
    player.wait_for_text("shape is")
    player.open("levels")
    player.wait_for_text("For Gerald, 3 of 3 stars")


def test_a_floor_and_the_daily_puzzle_by_touch(player):
    player.open("levels?level=two-spills", size=(390, 844), density=2, touch=True)
    player.tap("(3,2) floor")
    player.tap("Let it practise")
    player.wait_for_log("Order filled")
    player.open("levels?level=daily&date=2027-01-31", size=(390, 844), density=2, touch=True)
    player.wait_for_text("23 rules still fit")
    player.tap(next(w["label"] for w in player.widgets() if w["role"] == "switch"))
    player.tap("Let him taste it")
    player.wait_for_text("5 left")
    player.reload()
    player.wait_for_text("5 left")
