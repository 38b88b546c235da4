import io
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from learning.tables.builtin import builtin_table
from learning.tables.readers import read_table
from learning.tables.writing import to_csv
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
        ("tree codes.csv --output tree.png", "end --output in .svg"),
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
    check = "sys.exit(code or bool({'pygame', 'openpyxl', 'charset_normalizer'} & {*sys.modules}))"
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
