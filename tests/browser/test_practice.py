"""Practice and homework in the real page, whose Python must draw what the command's does."""

import csv
import json
import re
import zipfile
from io import BytesIO

import pytest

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


def test_a_link_is_answered_and_handed_in_with_no_network(player, own_server, tmp_path):
    main(["homework", "make", str(tmp_path), "--topics", "gain,lms", "--students", "1"])
    link = (tmp_path / "links.csv").read_text("utf-8-sig").partition("#")[2].strip('"\n')
    phone = {"size": (390, 844), "touch": True, "service_workers": "allow"}
    player.open(**phone)
    player.wait_for(lambda: player.state("offline") == "ready", "the game to be stored")
    own_server.shutdown()
    own_server.server_close()
    player.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    player.open(link, **phone)
    player.type("My answer", "0.25")
    player.reload()
    player.tap("Hand in")
    assert json.loads(player.download("Download")[1])["answers"] == {"q1": "0.25", "q2": ""}
    player.open("practice?topic=id3-tree&working=1", **phone)
    player.wait_for_text("Remainder = ")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("count", [4, 10, 13])
def test_worksheets_and_keys_print_one_student_a_page(player, tmp_path, count, paper):
    topics = ",".join(list(TOPICS)[1 : count + 1] if count < len(TOPICS) else TOPICS)
    main(["homework", "make", str(tmp_path), "--topics", topics, "--students", "6"])
    player.prepare()
    for name in ("worksheets.html", "key.html"):
        player.page.goto((tmp_path / name).as_uri())
        assert len(re.findall(rb"/Type /Page\b", player.page.pdf(format=paper))) == 6, name
