import csv
import json
import zipfile
from io import BytesIO

import pytest
from PIL import Image

from game.rules.practice.files import zipped
from game.views.figure import png
from learning.exercises.topics import TOPICS, make_exercise
from learning.tables.builtin import builtin_table
from learning.trees.exports.svg import tree_figure
from learning.trees.growing import grow
from learning.trees.settings import ID3
from tests.game.harness import Game
from web.commands import main

PHONE = (390, 800)


def answer(game, value):
    if not isinstance(value, str):
        game.type("My answer", f"{value:.3f}")
    elif ", " in value:
        parts = [w.label.rpartition(": ")[0] for w in game.host.widgets if w.on is not None]
        for part, pick in zip(dict.fromkeys(filter(None, parts)), value.split(", "), strict=True):
            game.click(f"{part}: {pick}")
    else:
        game.click(f"My answer: {value}")


def labels(game):
    game.find("Menu")
    return [(w.label, w.value, w.on) for w in game.host.widgets if "area" not in w.id]


def made(game):
    game.click("Make the homework")
    game.settle()
    game.click("Download all")
    with zipfile.ZipFile(BytesIO([*game.host.saved.values()][-1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def links(files):
    rows = csv.DictReader(files["links.csv"].decode("utf-8-sig").splitlines())
    return [row["link"].partition("#")[2] for row in rows]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_slip_is_named_the_working_opens_and_a_reload_keeps_it_all(topic):
    game, right = Game("practice", size=PHONE), make_exercise(topic, 1).answer
    game.click(TOPICS[topic].title)
    answer(game, right.slips[0].value)
    game.click("Check")
    assert any(game.shows(slip.advice) for slip in right.slips)
    assert game.find("Not yet").box[3] > 15, "the verdict is out of sight"
    answer(game, right.value)
    assert not game.shows("Not yet")
    game.click("Check")
    game.click("Working")
    assert game.shows("Right.")
    assert game.shows("The working")
    assert labels(game.reload()) == labels(game)


def test_three_first_tries_master_a_topic_and_copying_the_working_does_not_count():
    game = Game("practice?topic=chi2")
    game.click("Working")
    for number in range(1, 5):
        assert not game.shows("Mastered")
        answer(game, make_exercise("chi2", number).answer.value)
        game.click("Check")
        game.click("Check")
        game.click("Another")
    assert Game("practice", storage=game.host.storage).shows("mastered 1 of 13")


def test_the_menus_notation_reaches_an_open_exercise():
    game = Game("practice?topic=entropy&working=1")
    game.click("Menu")
    game.click("Notation: Common")
    game.press("escape")
    assert game.shows("log₂(")


def test_a_homework_is_set_answered_handed_in_and_marked_in_the_page(tmp_path):
    teacher = Game("practice")
    teacher.click("Page: Set homework")
    teacher.click("A whole ID3 tree")
    teacher.drop("class.csv", "id;name\n17;Zoë Müller\n18;Bo Park\n")
    teacher.settle()
    files = made(teacher)
    reloaded = teacher.reload()
    reloaded.settle()
    assert reloaded.shows("2 students, 3 questions each")

    (tmp_path / "class.csv").write_text("id,name\n17,Zoë Müller\n18,Bo Park\n", encoding="utf-8")
    options = ["--topics", "gain,id3-tree,value-sweep", "--site", "http://localhost/", "--students"]
    main(["homework", "make", str(tmp_path), *options, str(tmp_path / "class.csv")])
    assert files == {name: (tmp_path / name).read_bytes() for name in files}

    student = Game(links(files)[0], size=PHONE)
    assert student.shows("Zoë Müller")
    for question in json.loads(files["key.json"])["students"][0]["questions"][:2]:
        answer(student, question["answer"])
        assert not student.shows("Right")
        student = student.reload()
        student.click("Next")
    student = Game("practice", size=PHONE, storage=student.host.storage)
    student.click("Homework")
    student.click("Hand in")
    assert student.shows("Still to answer: question 3.")
    student.click("Download")
    student.click("Copy")
    assert Game(links(files)[1] + "&at=4", storage=student.host.storage).shows("question 1, 2, 3")
    student.click("Remove from this browser")
    assert "Zo" not in "".join(student.host.storage.values())
    student.click("Undo that")
    assert student.reload().shows("Still to answer: question 3.")

    marker = Game("practice?for=marking")
    marker.drop_all({**student.host.saved, "torn.json": b'{"version": 1'})
    marker.settle()
    assert marker.shows("Now open the homework's key.json")
    marker.drop(*[*teacher.host.saved.items()][-1])
    marker.settle()
    marker.type("Pasted hand-ins", student.host.clipboard)
    marker.click("Add these")
    marker.settle()
    for text in ("Marked 1 of 2", "Damaged: torn.json", "Repeated: pasted", "Missing: Bo Park"):
        assert marker.shows(text)
    marker.click("Download the gradebook")
    assert "17,Zoë Müller,,0.6667,1,1," in marker.host.saved["gradebook.csv"].decode()


def test_a_teachers_own_table_and_world_reach_the_students_link():
    teacher = Game("practice?for=setting")
    teacher.type("Students", "1")
    for kind, text in (
        ("Table", "soil,sun,grows\nclay,full,yes\nsand,shade,no\nclay,shade,no\nsand,full,yes\n"),
        ("World", "noise: 0.2\ngamma: 0.9\nrewards: exit\n\n. . . +7\n. # . -3\nS . . .\n"),
    ):
        teacher.click(f"{kind}: The sweet shop")
        teacher.drop(f"my {kind}.txt", text)
        teacher.settle()
    student = Game(links(made(teacher))[0])
    assert student.shows("soil clay")
    student.click("Next")
    assert student.shows("(4,3) exit +7")


def test_a_link_that_is_cut_short_opens_no_other_questions():
    link = links(made(Game("practice?for=setting")))[0]
    for cut in (2, 14, 30):
        game = Game(link[:-cut])
        assert game.shows("cut short")
        assert not game.shows("Question 1")


def test_a_png_is_the_figure_on_white():
    figure = tree_figure(grow(builtin_table("restaurant"), ID3))
    image = Image.open(BytesIO(png(figure))).convert("RGB")
    assert image.width / image.height == pytest.approx(figure.width / figure.height, rel=0.01)
    assert image.getpixel((0, 0)) == (255, 255, 255)
    assert image.convert("L").getextrema()[0] < 60


def test_a_zip_of_the_homeworks_folder_is_marked_with_the_answers_in_it():
    files, game = made(Game("practice?for=setting")), Game("practice?for=marking")
    right = json.loads(files["key.json"])["students"][0]["questions"][0]["answer"]
    game.drop("homework.zip", zipped(files))
    game.settle()
    assert game.shows("Now open the hand-ins")
    files["paper.csv"] = f"student,question,answer\ns001,q1,{right}".encode()
    game.drop("week3.zip", zipped({f"week3/{name}": content for name, content in files.items()}))
    game.settle()
    assert game.shows("Marked 1 of 30 students, with a mean of 50%")
    assert not game.shows("Damaged")
