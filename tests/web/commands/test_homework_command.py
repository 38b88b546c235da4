import csv
import html
import json
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from game.links import fields_of
from game.rules.practice.links import worksheet_of
from learning.exercises.topics import TOPICS
from learning.marking import judge
from learning.notation import LECTURE
from web.commands import main

NAMES = [
    "=cmd|' /C calc'!A0",
    "<script>alert(1)</script> ]]>",
    r"\end{document} & 100%",
    "Иван 李雷",
]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(["homework", *line.split()]) == status
        return capsys.readouterr()

    return run


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def key(tmp_path):
    return json.loads((tmp_path / "hw/key.json").read_bytes())


def sheets(folder="hw"):
    links = (row["link"].partition("#")[2] for row in rows(f"{folder}/links.csv"))
    return [worksheet_of(fields_of(link), LECTURE) for link in links]


def hand_in(sheet, right=99):
    return sheet.hand_in({id: str(e.answer.value) for id, e in list(sheet.numbered())[:right]})


def make_for_odd_names(run, tmp_path):
    with open("class.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *enumerate(NAMES, 1)])
    return run(f"make hw --topics {','.join(TOPICS)} --students class.csv")


def test_each_link_opens_that_students_questions_of_the_key_and_tells_nothing_else(run, tmp_path):
    (tmp_path / "class.txt").write_text("Ann Lee\nBo Park\n")
    options = "--students class.txt --table penguins --world book --site https://example.org/game/"
    run(f"make hw --topics {','.join(TOPICS)} {options}")
    for sheet, student in zip(sheets(), key(tmp_path)["students"], strict=True):
        assert [(q["given"], q["answer"]) for q in student["questions"]] == [
            (exercise.given, exercise.answer.value) for exercise in sheet.exercises
        ]
    link = rows("hw/links.csv")[0]["link"]
    assert link.startswith("https://example.org/game/#practice?")
    assert "Park" not in link
    assert not {"seed", "answer", "answers"} & {*fields_of(link)}


def test_a_late_student_changes_no_other_link(run, tmp_path):
    run("make hw --topics gain,lms --students 3 --seed 5")
    before = rows("hw/links.csv")
    run("make hw --topics gain,lms --students 4 --seed 5")
    assert rows("hw/links.csv")[:3] == before
    assert "key is kept" in run("make hw --topics gain,lms --students 4 --seed 6").err
    assert rows("hw/links.csv")[0] != before[0]
    assert len(list((tmp_path / "hw").glob("key-*.json"))) == 1


def test_a_second_class_in_one_folder_keeps_the_key_of_each_earlier_one(run, tmp_path):
    hand_ins = []
    for name in ("Ann", "Bo", "Cy"):
        (tmp_path / "class.txt").write_text(name)
        run("make hw --topics gain --students class.txt")
        hand_ins.append(hand_in(*sheets()))
    (tmp_path / "all.txt").write_text("".join(hand_ins))
    results = [run(f"mark hw/{path.name} all.txt --json") for path in tmp_path.glob("hw/key*.json")]
    marks = [mark for result in results for mark in json.loads(result.out)["marks"].items()]
    assert sorted(marks) == [("Ann", 1), ("Bo", 1), ("Cy", 1)]


def test_hand_ins_are_read_as_course_sites_and_mail_programs_leave_them(run, tmp_path):
    (tmp_path / "class.csv").write_text('id,name\n1,A & <B>\n2,Bo\n3,Cy\n4,"Doe, Di"\n')
    run("make hw --topics gain --students class.csv")
    ann, bo, cy, di = sheets()
    lines = "".join(f"<p>{html.escape(line)}</p>" for line in hand_in(ann).splitlines())
    for name, text in {
        "onlinetext.html": f"<style>p {{ margin: 0 }}</style>{lines.replace('> ', '>&nbsp;')}",
        "mail.txt": re.sub(r'"([^"]*)"', r"“\1”", hand_in(bo)),
        "note.txt": f"I took the set {{a, b}}.\n{hand_in(cy)}",
        "paper.csv": f"student,question,answer\nDi Doe,1,{di.exercises[0].answer.value}",
    }.items():
        (tmp_path / "hw" / name).write_text(text, encoding="utf-8")
    result = json.loads(run("mark hw hw --json").out)
    assert (list(result["marks"].values()), result["problems"]) == ([1, 1, 1, 1], [])


def test_a_run_that_marks_nobody_leaves_the_gradebook_alone(run, tmp_path):
    run("make hw --topics gain --students 1")
    (tmp_path / "a.json").write_text(hand_in(*sheets()))
    run("mark hw a.json")
    run("mark hw typo.json")
    assert rows("hw/gradebook.csv")[0]["mark"] == "1"


def test_the_key_of_a_short_homework_says_what_each_slip_is(run, tmp_path):
    run("make hw --topics gain --students 1")
    page = (tmp_path / "hw/key.html").read_text(encoding="utf-8")
    slip = key(tmp_path)["students"][0]["questions"][0]["slips"][0]
    assert f"{round(slip['value'], 4)}: That is the remainder." in page


@pytest.mark.parametrize("made_before", [False, True])
def test_make_never_overwrites_what_it_did_not_write(run, tmp_path, made_before):
    (tmp_path / "hw").mkdir()
    if made_before:
        run("make hw --topics gain --students 2")
    (tmp_path / "hw/worksheets.tex").write_text("mine")
    before = {path: path.read_bytes() for path in (tmp_path / "hw").iterdir()}
    assert "worksheets.tex" in run("make hw --topics chi2 --students 2", status=1).err
    assert {path: path.read_bytes() for path in (tmp_path / "hw").iterdir()} == before


def test_bad_hand_ins_are_named_and_the_rest_are_marked(run, tmp_path):
    run("make other --topics gain,best-action --students 1 --seed 9")
    run("make hw --topics gain,best-action --students 6")
    ann, bo, cy, di, ed, _ = sheets()
    files = {
        "ann.json": hand_in(ann),
        "bo.json": json.dumps({**json.loads(hand_in(bo, 1)), "mark": 1, "right": 2}),
        "bo-again.json": hand_in(bo),
        "cut.json": hand_in(cy)[:-30],
        "copied.json": hand_in(ann).replace("s001", "s003"),
        "last-week.json": hand_in(sheets("other")[0]),
        "list.json": "[1, 2]",
        "empty.json": "",
        "mail.txt": f"Dear teacher,\n{hand_in(di)}\nRegards",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("Ed/ed.json", hand_in(ed, 1).encode("utf-16"))
    out, err = run(f"mark hw {' '.join(files)} all.zip lost.json --json")
    assert list(json.loads(out)["marks"].values()) == [1, 0.5, 0, 1, 0.5, 0]
    for kind, name in [
        *(("Repeated", "bo-again"), ("Foreign", "copied"), ("Foreign", "last-week")),
        *(("Damaged", "cut"), ("Damaged", "list"), ("Damaged", "empty")),
        *(("Missing", "lost"), ("Missing", "s003"), ("Missing", "s006")),
    ]:
        assert any(line.startswith(kind) and name in line for line in err.splitlines()), name
    assert [row["mark"] for row in rows("hw/gradebook.csv")] == ["1", "0.5", "0", "1", "0.5", "0"]


def test_a_table_of_answers_is_marked_and_its_slips_are_counted(run, tmp_path):
    run("make hw --topics gain,entropy --students 4")
    lines = ["Week 3", "Student;Question;Answer"]
    for n, student in enumerate(key(tmp_path)["students"]):
        gain, entropy = (question["answer"] for question in student["questions"])
        lines.append(
            f"{student['id'].upper()};1;{gain * (0.693147 if n else 1):.3f}".replace(".", ",")
        )
        lines.append(f"{student['id']};q2;{f'{entropy:.2f}' if n < 3 else 'dunno'}")
    (tmp_path / "a.csv").write_text("\n".join([*lines, "s001;q1;9", "s001;q7;1", "zed;q1;1"]))
    (tmp_path / "hw/gradebook.csv").write_text("mine")
    out, err = run("mark hw a.csv")
    assert "3  gain, base-e" in out
    assert all(words in err for words in ("line 11: s001 answers q1 again", "“q7”", "“zed”"))
    assert [row["mark"] for row in rows("hw/gradebook-2.csv")] == ["1", "0.5", "0.5", "0"]
    assert (tmp_path / "hw/gradebook.csv").read_text() == "mine"


def test_names_stay_text(run, tmp_path):
    assert "pdfLaTeX lacks" in make_for_odd_names(run, tmp_path).err
    (tmp_path / "a.json").write_text(hand_in(sheets()[0]), encoding="utf-8")
    run("mark hw a.json")
    for name in ("links.csv", "gradebook.csv"):
        assert [row["name"] for row in rows(f"hw/{name}")] == ["'" + NAMES[0], *NAMES[1:]]
    for name in ("worksheets.html", "key.html"):
        page = (tmp_path / "hw" / name).read_text(encoding="utf-8")
        assert "<script" not in page
        assert "&lt;script&gt;" in page


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
def test_the_worksheets_compile_to_a_page_for_each_student(run, tmp_path):
    make_for_odd_names(run, tmp_path)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "hw/worksheets.tex"]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    pages = subprocess.check_output(["pdftotext", "worksheets.pdf", "-"], text=True).split("\f")
    assert len(pages[:-1]) == len(NAMES)
    assert NAMES[2] in pages[2]


def test_moodles_file_follows_its_format_and_marks_as_the_rule_does(run, tmp_path):
    run(f"make hw --topics {','.join(TOPICS)} --students 3 --title A/B<&>")
    assert (tmp_path / "hw/moodle.xml").read_bytes().startswith(b"<?xml")
    quiz, paths = ElementTree.parse("hw/moodle.xml").getroot(), []
    assert (quiz.tag, len(quiz)) == ("quiz", 4 * len(TOPICS))
    for question in quiz:
        if question.get("type") == "category":
            paths.append(question.findtext("category/text"))
            continue
        assert question.findtext("name/text")
        assert "<table" in question.findtext("questiontext[@format='html']/text")
        answers = question.findall("answer")
        assert sorted(int(a.get("fraction")) for a in answers) == [0] * (len(answers) - 1) + [100]
        assert all(answer.findtext("feedback/text") for answer in answers)
        if question.get("type") == "multichoice":
            assert question.findtext("single") == "true"
            continue
        assert (question.get("type"), answers[-1].findtext("text")) == ("numerical", "*")
        true, tolerance = (float(answers[0].findtext(tag)) for tag in ("text", "tolerance"))
        assert all(abs(float(slip.findtext("text")) - true) > tolerance for slip in answers[1:-1])
        for typed in (f"{true + step / 100:.2f}" for step in range(-3, 4)):
            assert (abs(float(typed) - true) <= tolerance) == judge(typed, true).right
    assert [path.rpartition("/")[2] for path in paths] == list(TOPICS)
    assert paths[0].startswith("$course$/top/A//B<&>")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("make hw --topics gian --students 3", "no topic “gian”"),
        ("make hw --topics gain --students 0", "from 1 to 2,000"),
        ("make hw --topics gain --students class.csv", "class.csv cannot be read"),
        ("make hw --topics gain --students 3 --site example.org", "https://"),
        ("mark hw a.json", "key.json cannot be read"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(run, tmp_path, line, said):
    assert said in run(line, status=1).err
    assert not list(tmp_path.iterdir())
