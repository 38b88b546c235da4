"""The Tree Lab's journeys, with real keys, clicks, touches, files and the browser's history."""

import json
from io import BytesIO

from openpyxl import Workbook

from tests.game.scenes.trees.lab import TENNIS, noise

# A browser that has run out of memory refuses to enlarge Python's.
DROP_WITH_NO_MEMORY = """() => {
    window.grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = () => { throw new RangeError('Out of memory'); };
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(60e6)], 'first.csv'));
    const drop = new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
}"""


def test_a_student_steps_opens_a_gain_and_checks_their_own(player):
    player.open("trees")
    player.wait_for_text("Press space")
    player.press("Space")
    player.click("Gain of Patrons: 0.540852")
    player.wait_for_text("Gain(Patrons) = 1 − 0.459148 = 0.540852")
    player.click("Open I: Patrons = Full")
    player.wait_for_text("(0.333, 0.918)")
    player.press("Escape", "Escape")
    player.click("Check my working")
    player.click("About: Patrons")
    player.type("My answer", "0.459")
    player.press("Enter")
    player.wait_for_text("That is the remainder")
    player.type("My answer", "0,541")
    player.press("Enter")
    player.wait_for_text("Right.")
    player.press("Escape", "End")
    assert "4 questions, 8 leaves" in player.wait_for_log("Grown: ")

    player.click("Tab: Prune")
    player.press("Space")
    player.wait_until_still()  # The test's scores come later, and move the list down.
    player.click("Hungry: p = 0.221")
    player.wait_for_text("With 1 degree of freedom, p is 0.2207")
    player.drag("Significance level", (0.4, 0.7), (0.8, 0.7))
    player.wait_for_text("4 questions, 8 leaves")

    player.click("Tab: Evaluate")
    player.click("Chart: Confusion")
    player.click("Confusion matrix", at=(0.75, 0.25))
    player.wait_for_text("Really Yes, called No: 1,338 rows")


def test_a_file_is_uploaded_kept_downloaded_and_its_tree_loaded(player):
    player.open("trees?step=3")
    player.wait_for_text("3 of 12")
    player.drop("ragged.csv", b"a,b\n1,2\n1,2,3\n")
    assert "line 3" in player.wait_for_log("Problem: ragged.csv")
    player.wait_for_text("3 of 12")

    player.click("Table: ")
    player.upload("Open a file", "large.csv", noise(1500, classes="aaaaaaaab").encode())
    grown = player.wait_for_log("Grown: ")
    player.wait_for(lambda: "kept=" in player.link() and "kept=&" not in player.link())
    player.reload()
    assert player.wait_for_log("Grown: ") == grown
    player.click("Keep")
    player.wait_for_text("too large for a link")
    name, saved = player.download("Saved tree")
    assert (name, json.loads(saved)["target"]) == ("large-tree.json", "class")
    player.upload("Load a saved tree", name, saved)
    player.wait_for_text("Saved tree: large-tree.json")

    player.page.go_back()
    player.wait_for_text("3 of 12")


def test_a_workbook_in_another_script_is_dropped(player):
    book, content = Workbook(), BytesIO()
    for row in (("色", "答え"), ("赤", "はい"), ("青", "いいえ")):
        book.active.append(row)
    book.save(content)
    player.open("trees")
    player.wait_for_text("Press space")
    player.drop("色.xlsx", content.getvalue())
    player.wait_for_text("“色?” has the highest gain, 1.")


def test_homework_is_pasted_and_edited_by_keyboard_and_shared_by_link(player):
    player.open("trees")
    player.wait_for_text("Press space")
    player.paste(TENNIS.replace(",", "\t"))
    player.wait_for_text("predicts Play")

    def tab_to(label):
        for _ in range(40):
            player.press("Tab")
            if player.widget(label)["focused"]:
                return
        raise AssertionError(f"Tab never reaches {label}")

    tab_to("Add a row")
    player.press("Enter")
    player.wait_for(lambda: player.widget("Outlook")["focused"], "the first cell's focus")
    for text, key in (("Fog", "Tab"), ("Weak", "Tab"), ("1", "Tab"), ("Maybe", "Enter")):
        player.page.keyboard.type(text)
        player.press(key)
    player.wait_for_text("New row 8")
    player.press("Escape", "k")
    tab_to("Copy a link")
    player.press("Enter")
    player.wait_for_log("Link copied.")
    link = player.clipboard().partition("#")[2]
    player.page.evaluate("localStorage.clear()")
    player.open(link)
    player.wait_for_text("Row 7: Outlook Fog, Wind Weak, Level 1, Play Maybe")


def test_a_tree_is_built_and_used_by_touch_on_a_phone(player):
    player.open("trees", size=(390, 844), density=2, touch=True)
    player.tap("Grow a tree")
    player.wait_for_text("1 of 12")
    player.tap("Tab: Grow")
    player.tap("Go to: Build")
    player.tap("Ask WaitEstimate")
    player.wait_for_text("WaitEstimate = 0-10")
    player.tap("Let ID3 finish")
    player.wait_for_text("Right in training: Yours 100%")
    player.tap("Tab: Build")
    player.tap("Go to: Classify")
    player.tap("Pick a row")
    player.tap("Rows", at=(0.5, 0.19))
    player.wait_for_text("Row 2: No")
    player.resize(844, 390)
    player.wait_for_text("Type = Thai ∧ Fri/Sat = No → No")


def test_a_second_worksheet_with_a_number_is_regressed_and_handed_out(player):
    book, content = Workbook(), BytesIO()
    for line in TENNIS.splitlines():
        book.active.append(line.split(","))
    prices = book.create_sheet("Prices")
    for row in [("Id", "size", "price"), *((n + 1, n * 7 % 10, n * 7 % 10 / 4) for n in range(10))]:
        prices.append(row)
    book.save(content)
    player.open("trees")
    player.wait_for_text("Press space")
    player.drop("shop.xlsx", content.getvalue())
    player.click("Worksheet: Prices")
    player.wait_for_text("“Id” only names the rows")
    player.wait_for(lambda: "left-out=Id" in player.link())
    player.reload()
    player.wait_for_text("so this is regression")
    player.click("Tab: Evaluate")
    player.click("Chart: Steps")
    player.wait_for_text("10 steps.")
    player.click("Keep")
    assert player.download("PNG picture")[1].startswith(b"\x89PNG")
    assert b"Variance" in player.download("HTML")[1]


def test_a_forest_is_grown_and_looked_into_on_a_phone(player):
    player.open("trees?table=penguins&tab=forest&trees=9", size=(390, 844), density=2, touch=True)
    player.wait_for_text("of 9 votes")
    player.tap("Add a tree")
    player.wait_for_text("Tree 10 drew rows")
    player.tap("The samples", at=(0.5, 0.15))
    player.wait_for(lambda: "row=" in player.link())
    player.reload()
    player.wait_for_text("of 10 votes")
    player.tap("Keep")
    assert len(json.loads(player.download("Saved forest")[1])["trees"]) == 10


def test_long_work_shows_progress_and_is_cancelled(player):
    player.open("trees?table=deliveries&size=20000&prune=auto&tab=evaluate&chart=folds")
    player.wait_for_text("Cross-validating: ")
    player.click("Cancel")
    player.wait_for_text("Cancelled.")
    player.wait_until_still()
    player.click("Tab: Data")
    player.wait_for_text("20,000 rows")


def test_a_file_that_finds_no_memory_gets_a_message_and_the_lab_goes_on(player):
    player.open("trees").wait_for_text("Will we wait")
    player.page.evaluate(DROP_WITH_NO_MEMORY)
    player.wait_for_text("There is no memory left for first.csv")
    player.page.evaluate("void (WebAssembly.Memory.prototype.grow = grow)")
    player.drop("second.csv", b"x,y\n1,a\n2,b\n")
    assert "2 rows" in player.wait_for_log("Opened second.csv")
