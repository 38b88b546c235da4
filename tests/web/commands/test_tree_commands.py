import errno
import io
import json
import multiprocessing
import os
import subprocess
import sys
from contextlib import redirect_stdout
from xml.etree import ElementTree

import pytest

from learning.tables.builtin import builtin_table
from learning.tables.readers import read_table
from learning.tables.writing import to_csv
from learning.trees.evaluation import holding_out
from learning.trees.settings import CART
from learning.work import finish
from tests.learning.tables.samples import workbook
from web.commands import main, terminal

MAIN = "import sys; from web.commands import main; code = main(sys.argv[1:]); "
CODES = "id,code,mass,kind\n1,1,5,a\n2,2,6,b\n3,3,7,a\n4,1,8,a\n5,2,9,b\n6,3,10,a\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "codes.csv").write_text(CODES)
    return tmp_path


@pytest.fixture
def run(capsys):
    def run(command):
        assert main(command.split()) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in command else printed

    return run


def test_the_restaurants_gains(run):
    small, middle = 0.020721, 0.195710
    values = [0, 0, small, middle, 0.540852, middle, small, small, 0, 0.207519]
    expected = dict(zip(builtin_table("restaurant").names, values, strict=True))
    assert run("gains restaurant --json")["gains"] == pytest.approx(expected, abs=1e-6)


def test_where_goes_down_to_a_node(run):
    full = run("gains restaurant --where Patrons=Full --json")["gains"]
    assert [round(gain, 6) for gain in full.values()].count(0.251629) == 5
    for path in ("patrons=full,Type=Thai", "Patrons=Full --where Type=Thai"):
        thai = run(f"gains restaurant --where {path} --json")["gains"]
        assert list(thai.values()).count(1) == 3
    assert run("gains restaurant --where WaitEstimate=>60 --json")["rows"] == 2
    assert run("gains codes.csv --where mass>=7 --where code!=3 --json")["rows"] == 2


def test_working_shows_the_sums(run):
    assert "Gain = 1 − 0.459148 = 0.540852" in run("gains restaurant --working")


def test_choosing_columns(run):
    assert run("gains codes.csv --json")["gains"]["code"] == pytest.approx(0.251629, abs=1e-6)
    gains = run("gains codes.csv --categorical code --ignore id,mass --json")["gains"]
    assert gains == pytest.approx({"code": 0.918296}, abs=1e-6)
    assert "WillWait" in run("gains restaurant --target Patrons --json")["gains"]


def test_a_saved_tree_predicts_by_column_name(run, folder):
    run("tree codes.csv --categorical code --algorithm id3 --output tree.json")
    (folder / "new.csv").write_text("note;CODE\nx;2\n=1+1;3\ny;9\n")
    assert run("predict tree.json new.csv --json")["predictions"] == ["b", "a", "a"]
    assert run("predict tree.json new.csv") == "b\na\na\n"
    assert run("predict tree.json codes.csv --json")["accuracy"] == 1
    run("predict tree.json new.csv --output out.csv")
    assert read_table("out.csv").rows[1] == ("=1+1", 3, "a")
    assert "'=1+1" in (folder / "out.csv").read_text("utf-8-sig")


def test_json_is_the_saved_tree(run, folder):
    (folder / "tree.json").write_text(json.dumps(run("tree sweets --json")))
    predictions = run("predict tree.json sweets --json")["predictions"]
    assert predictions == list(builtin_table("sweets").labels)


@pytest.mark.parametrize(
    ("ending", "start"), [("svg", "<svg"), ("C", "/*"), ("py", '"""'), ("gv", "digraph")]
)
def test_the_ending_picks_the_format(run, folder, ending, start):
    assert run(f"tree restaurant --output t.{ending}") == ""
    assert (folder / f"t.{ending}").read_text("utf-8").startswith(start)


def test_learning_options_reach_the_tree(run):
    assert run("tree restaurant --algorithm id3 --prune chi2 --format rules").count("\n") == 3
    tree = run("tree deliveries --criterion gain_ratio --max-depth 2 --min-leaf 50 --json")
    assert tree["settings"]["criterion"] == "gain-ratio"
    assert 3 <= len(tree["nodes"]) <= 7
    assert min(sum(count for _, count in node["counts"]) for node in tree["nodes"]) >= 50


def test_cross_validation(run):
    result = run("evaluate deliveries --folds 5 --json")
    assert len(result["fold_accuracies"]) == 5
    assert sum(map(sum, result["confusion"])) == 540
    assert result["accuracy"] == sum(result["confusion"][n][n] for n in range(27)) / 540
    assert result == run("evaluate deliveries --folds 5 --json")
    assert result != run("evaluate deliveries --folds 5 --seed 1 --json")
    assert "6-fold" in run("evaluate codes.csv")
    assert run("evaluate deliveries --hold-out 0.25 --json")["rows"] == 135


def test_a_test_table_has_rows_of_its_own(run, folder):
    assert run("evaluate dice --test dice --json")["accuracy"] < 0.3
    (folder / "same.csv").write_text(to_csv(builtin_table("dice")))
    assert run("evaluate dice --test same.csv --json")["accuracy"] == 1


def test_a_great_many_classes_give_a_short_report(run, folder):
    (folder / "many.csv").write_text("x,y\n" + "".join(f"{n},c{n // 2}\n" for n in range(400)))
    assert len(run("evaluate many.csv").splitlines()) < 30


def test_the_curve_rises(run, folder):
    curve = run("curve restaurant-sampled --size 200 --sizes 2,150 --output c.svg --json")
    assert curve["sizes"] == [2, 150]
    assert curve["accuracy"][0] < 0.7 < 0.9 < curve["accuracy"][1]
    assert "Training rows" in ElementTree.parse(folder / "c.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("gains nothing.csv", "nothing.csv is not a file, nor a built-in table: restaurant"),
        ("gains .", "cannot be read"),
        ("gains codes.csv --target colour", 'codes.csv has no column "colour"'),
        ("gains codes.csv --size 3", "--size is for generated tables"),
        ("gains restaurant --where Patrons=Many", "Its values are: Some, Full, None."),
        ("gains restaurant --where Patrons", "is not a condition"),
        ("gains restaurant --where Patrons>Full", "holds categories"),
        ("gains codes.csv --where mass>99", "No row has mass>99"),
        ("tree codes.csv --output codes.csv", "would overwrite codes.csv"),
        ("tree codes.csv --output no/tree.json", "its folder is not there"),
        ("tree codes.csv --output tree.pdf", "one of: .txt, .rules, .svg"),
        ("tree sweets --output codes.csv", "one of: .txt, .rules, .svg"),
        ("tree sweets --format text --output codes.csv", "one of: .txt."),
        ("tree sweets --output a.tex", "one of: .txt, .rules, .svg"),
        ("tree sweets --working --output a.svg", "one of: .md, .html, .tex"),
        ("tree sweets --trees 3 --format c", "only as text"),
        ("tree sweets --format png", "needs an --output"),
        ("tree sweets --task regress", "can only be classified"),
        ("tree hours-played --prune chi2", "is for classes"),
        ("predict t.json codes.csv --output o.xlsx", "one of: .csv"),
        ("tree codes.csv --json --format c", "needs an --output"),
        ("tree codes.csv --min-leaf 0", "1 or more"),
        ("tree codes.csv --significance 0.1", "needs --prune chi2"),
        ("predict codes.csv codes.csv", "codes.csv is not a saved tree"),
        ("evaluate codes.csv --folds 1", "folds"),
        ("evaluate codes.csv --hold-out nan", "nan"),
        ("evaluate restaurant --test codes.csv", 'no column "WillWait"'),
        ("curve codes.csv --sizes 9", "from 1 to 5"),
    ],
)
def test_a_mistake_gets_one_line(command, message, capsys, folder):
    assert main(command.split()) == 1
    printed, complaint = capsys.readouterr()
    assert (printed, complaint.count("\n")) == ("", 1)
    assert message in complaint
    assert (folder / "codes.csv").read_text() == CODES


def test_progress_shows_only_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(terminal, "_PATIENCE", 0)
    for watched in (False, True):
        screen = io.StringIO()
        screen.isatty = lambda watched=watched: watched
        monkeypatch.setattr(sys, "stderr", screen)
        run("evaluate deliveries --json")
        assert ("Cross-validating" in screen.getvalue()) == watched
    assert screen.getvalue().endswith(" \r")


def test_a_pipe_in_any_locale():
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", MAIN, "tree", "-", "--format", "rules"]
    printed = subprocess.check_output(command, input=b"x,y\n1,a\n2,b", env=environment, timeout=60)
    assert printed.decode().splitlines() == ["x ≥ 1.5 → b", "x < 1.5 → a"]


def test_gains_loads_nothing_heavy():
    check = "sys.exit(code or bool({'pygame', 'openpyxl', 'chardet'} & {*sys.modules}))"
    command = [sys.executable, "-c", MAIN + check, "gains", "restaurant"]
    assert subprocess.run(command, capture_output=True, timeout=60).returncode == 0


def test_worksheets_are_chosen_by_name(run, folder, capsys):
    rows = [["x", "y"], [1, "a"], [2, "b"]]
    (folder / "book.xlsx").write_bytes(workbook(rows, [["x", "y"], [1, "b"], [2, "a"]]))
    assert "yes → a" in run("tree book.xlsx --sheet sheet1")
    assert run("evaluate book.xlsx --test book.xlsx --test-sheet Sheet1 --json")["accuracy"] == 0
    assert main(["tree", "book.xlsx", "--sheet", "Data"]) == 1
    assert 'no worksheet "Data". It has: "Sheet", "Sheet1".' in capsys.readouterr().err
    assert main(["tree", "codes.csv", "--sheet", "Data"]) == 1


def test_the_tree_shows_where_missing_numbers_go(run, folder):
    (folder / "gaps.csv").write_text("age,ok\n1,no\n2,no\n8,yes\n?,yes\n")
    assert "├─ yes or missing → yes (2 rows)" in run("tree gaps.csv")
    assert "missing" not in run("tree codes.csv")


def test_describe_shows_what_was_read(run, folder):
    text = "Log\n\nId;day;mass;ok\n1;13/5/24;5,5 g;a\n2;;6 g;b\n3;2/6/24;?;a\n"
    (folder / "log.csv").write_text(text)
    facts = run("describe log.csv --json")
    assert (facts["rows"], facts["target"], facts["header"]) == (3, "ok", 3)
    assert [(c["name"], c["kind"], c["used"], c["missing"]) for c in facts["columns"]] == [
        ("Id", "number", False, 0),
        ("day", "date", True, 1),
        ("mass", "number", True, 1),
        ("ok", "category", True, 0),
    ]
    printed = run("describe log.csv")
    assert all(s in printed for s in ("on line 3", "2024-05-13 to 2024-06-02", "5.5 to 6 g"))
    (folder / "words.csv").write_text("red,round\ngreen,flat\n")
    assert run("describe words.csv --no-header --json")["rows"] == 2
    assert "Fisher" in run("describe iris")


def test_an_id_is_left_out_until_it_is_kept(run, capsys):
    assert main(["gains", "codes.csv"]) == 0
    assert "left out. --keep id brings it back." in capsys.readouterr().err
    assert "id" not in run("gains codes.csv --json")["gains"]
    assert "id" in run("gains codes.csv --keep id --json")["gains"]


def test_predict_gives_one_answer_a_row_and_names_new_values(run, folder):
    run("tree codes.csv --categorical code --output tree.json")
    (folder / "new.csv").write_text("code,mass\n2,1\n,\n7,1\n7,2\n")
    facts = run("predict tree.json new.csv --json")
    assert (facts["predictions"], facts["unseen"]) == (list("baaa"), {"code": {"7": 2}})


def test_a_number_is_predicted_unless_the_task_says_otherwise(run, capsys, folder):
    (folder / "line.csv").write_text("x,y\n" + "".join(f"{n / 2},{3 * n}\n" for n in range(60)))
    assert main(["tree", "line.csv", "--max-leaves", "2", "--output", "t.json"]) == 0
    assert "regression" in capsys.readouterr().err
    facts = run("predict t.json line.csv --json")
    assert facts["predictions"] == [43.5] * 30 + [133.5] * 30
    assert facts["r2"] == pytest.approx(1 - 899 / 3599)
    scores = run("evaluate line.csv --json")
    assert scores["r2"] == pytest.approx(1 - (scores["rmse"] / scores["baseline"]) ** 2)
    assert scores["r2"] > 0.99
    assert run("evaluate line.csv --task classify --json")["accuracy"] == 0
    assert len(run("curve line.csv --sizes 5,30 --json")["r2"]) == 2


def test_the_textbooks_gains(run):
    for criterion, outlook in [("entropy", 0.2467), ("gain-ratio", 0.1564), ("gini", 0.1163)]:
        gains = run(f"gains play-tennis --criterion {criterion} --json")["gains"]
        assert gains["Outlook"] == pytest.approx(outlook, abs=1e-4)
    drops = run("gains hours-played --criterion standard-deviation --json")["gains"]
    assert list(drops.values()) == pytest.approx([1.6622, 0.4797, 0.2723, 0.2821], abs=1e-4)
    assert "H(9/14, 5/14)" in run("gains play-tennis --working --notation common").replace(
        "5/14, 9/14", "9/14, 5/14"
    )


def test_the_working_lists_every_threshold(run, folder):
    (folder / "t.csv").write_text("heat,play\n40,N\n48,N\n60,Y\n72,Y\n80,Y\n90,N\n")
    found = {
        c["threshold"]: c["gain"] for c in run("gains t.csv --working --json")["candidates"]["heat"]
    }
    assert (found[54], found[85]) == pytest.approx((0.4591, 0.1909), abs=1e-4)
    assert "heat ≥ 85: 0.1908" in run("gains t.csv --working")


def test_scores_do_not_flatter(run, folder):
    rows = "".join(f"{n / 2},{'rare' if n % 10 == 3 else 'usual'}\n" for n in range(50))
    (folder / "twice.csv").write_text("x,y\n" + rows * 2)
    facts = run("evaluate twice.csv --json")
    (usual, wrongly_rare), (_, rare) = facts["confusion"]
    assert facts["baseline"] == 0.9
    assert facts["precision"]["rare"] == rare / (rare + wrongly_rare)
    assert facts["recall"]["usual"] == usual / 90
    assert 70 < facts["repeated"] <= 100
    assert "had a copy in training" in run("evaluate twice.csv")


def test_a_forest_is_saved_and_predicts(run):
    saved = run("tree iris --trees 9 --output forest.json --json")
    assert (len(saved["trees"]), sum(saved["importances"].values())) == (9, pytest.approx(1))
    assert 0.85 < saved["out_of_bag"] < 1
    assert run("predict forest.json iris --json") == run("predict iris iris --trees 9 --json")
    first = run("predict forest.json iris --trees 1 --json")
    assert first == run("predict iris iris --trees 1 --json")
    assert "Out-of-bag R²" in run("tree hours-played --trees 9")


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn", "forkserver"} & {*multiprocessing.get_all_start_methods()})
)
@pytest.mark.parametrize("command", ["evaluate penguins --folds 3", "tree iris --trees 4"])
def test_several_cores_give_what_one_does(run, method, command):
    program = f"import multiprocessing; multiprocessing.set_start_method({method!r}); {MAIN}"
    words = [sys.executable, "-c", program, *command.split(), "--jobs", "2", "--json"]
    printed = subprocess.check_output(words, timeout=120)
    assert json.loads(printed) == run(f"{command} --jobs 1 --json")


@pytest.mark.parametrize(
    ("cause", "status", "lines"), [(errno.ENOSPC, 1, 1), (errno.EINVAL, 141, 0)]
)
def test_output_that_cannot_be_written(cause, status, lines, capsys):
    class Broken(io.StringIO):
        def write(self, text):
            raise OSError(cause, os.strerror(cause))

    with redirect_stdout(Broken()):
        assert main(["tree", "sweets"]) == status
    assert capsys.readouterr().err.count("\n") == lines


def test_a_forest_on_held_out_rows_is_the_librarys(run):
    expected = finish(holding_out(builtin_table("penguins"), CART, 0.3, 3))
    facts = run("evaluate penguins --hold-out 0.3 --trees 3 --json")
    assert (facts["confusion"], facts["leaves"]) == (expected.matrix, expected.leaves)


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("--working --output w.md", b"# A decision tree"),
        ("--working --format html --output w.html", b"<!doctype html"),
        ("--working --notation common --output w.tex", b"\\documentclass"),
        ("--output w.png", b"\x89PNG"),
    ],
)
def test_worked_solutions_and_pictures(run, folder, options, start):
    assert run(f"tree play-tennis {options}") == ""
    assert start.lower() in (folder / options.split()[-1]).read_bytes()[:300].lower()
