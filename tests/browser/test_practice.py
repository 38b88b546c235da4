"""Practice and homework in the real page, whose Python must draw what the command's does."""

import csv
import json
import zipfile
from io import BytesIO

from learning.exercises.topics import TOPICS, make_exercise
from web.commands import main


def test_a_student_practises_by_keyboard(player):
    answer = make_exercise("gain", 1).answer
    player.open("practice")
    player.click("Information gain")
    player.page.keyboard.type(f"{answer.slips[0].value:.3f}")
    player.press("Enter")
    player.wait_for_text("That is the remainder")
    player.type("My answer", f"{answer.value:.2f}".replace(".", ","))
    player.press("Enter")
    player.click("Check")
    player.wait_for_text("Right.")
    player.reload()
    player.wait_for_text("Right.")
    player.click("Working")
    player.wait_for_text("Remainder = ")
    player.click("Another")
    player.page.go_back()
    player.wait_for_text("Remainder = ")


def test_a_homework_goes_from_the_teacher_to_a_phone_and_back(player, tmp_path):
    names = "Zoë Müller\nИван Петров\n李雷\n"
    player.open("practice?for=setting")
    for name, topic in TOPICS.items():
        if name not in ("gain", "value-sweep"):
            player.click(topic.title)
    player.upload("Open a list", "class.txt", names.encode())
    player.wait_for_log("class.txt has 3 students")
    player.click("Make the homework")
    player.wait_for_text("3 students, 13 questions each")
    player.page.wait_for_timeout(700)
    archive = zipfile.ZipFile(BytesIO(player.download("Download all")[1]))

    (tmp_path / "class.txt").write_text(names, encoding="utf-8")
    options = ["--topics", ",".join(TOPICS), "--students", str(tmp_path / "class.txt")]
    main(["homework", "make", str(tmp_path), *options, "--site", player.address])
    for name in ("links.csv", "worksheets.html", "worksheets.tex"):
        assert archive.read(name) == (tmp_path / name).read_bytes()

    link = next(csv.DictReader(archive.read("links.csv").decode("utf-8-sig").splitlines()))["link"]
    key = (tmp_path / "key.json").read_bytes()
    player.open(link.partition("#")[2], size=(390, 844), density=2, touch=True)
    for question in json.loads(key)["students"][0]["questions"][:2]:
        player.wait_for_text(question["question"])
        player.type("My answer", f"{question['answer']:.3f}")
        player.reload()
        player.tap("Next")
    player.tap("Hand in")
    hand_in = player.download("Download")

    player.open("practice?for=marking")
    player.upload("Open files", *hand_in)
    player.wait_for_text("Now open the homework's key.json")
    player.drop("key.json", key)
    player.wait_for_text("Marked 1 of 3 students, with a mean of 15%")
    assert "Zoë Müller,,0.1538,1,1," in player.download("Download the gradebook")[1].decode()
