import shutil
import subprocess
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from learning.errors import InputError
from learning.exercises.solutions import sweeps_figure, sweeps_solution, tree_solution
from learning.grids.files import load_world
from learning.mdp.model import MDP
from learning.notation import COMMON
from learning.tables.builtin import builtin_table
from learning.tables.table import Table
from learning.trees.exports.svg import tree_figure
from learning.trees.growing import grow
from learning.trees.settings import CART, ID3, Settings

TENNIS = builtin_table("play-tennis")
ODD = [
    r"\input{x} $5 & 10% #1_a^b~",
    "<b>*x*</b> | [y]",
    "Иван Σοφία 李雷 محمد 🍬",
    "Nguyễn Łukasz Ħ",
]
ODD_TABLE = Table.from_rows(
    [(a, b, ODD[n % 3]) for n, a in enumerate(ODD) for b in ODD[:2]], ODD[:3]
)
ODD_MDP = MDP({ODD[0]: {ODD[1]: [(1, ODD[2], 1)], ODD[3]: [(1, ODD[0], -2)]}}, 0.5, name=ODD[0])


def solved(table, settings=ID3, form="markdown", **options):
    return tree_solution(grow(table, settings), table, form, **options)


def test_a_trees_solution_has_quinlans_numbers_node_by_node():
    text = solved(TENNIS, notation=COMMON)
    root, _, below = text.partition("## Step 2")
    assert all(gain in root for gain in ("0.9403", "0.2467", "0.0292", "0.1518", "0.0481"))
    assert all(gain in below for gain in ("0.971", "0.571", "0.02"))
    assert "log₂(" in text
    assert "ld(" not in text
    figure = ElementTree.fromstring(b64decode(text.rpartition("base64,")[2]))
    assert "gain 0.247" in figure.itertext()


def test_sweeps_have_berkeleys_numbers():
    parts = sweeps_solution(load_world("book"), 3, notation=COMMON).split("## Sweep ")
    assert "V(3,3) ← max(0.09, 0.72, 0.09, 0) = 0.72" in parts[2]
    assert all(value in parts[3] for value in ("= 0.5184", "= 0.7848", "= 0.4284"))
    assert "0.785" in str(sweeps_figure(load_world("book"), 3))
    assert ">3.5<" in str(sweeps_figure(load_world("racing").with_gamma(1), 2))
    assert "= −1.75" in sweeps_solution(load_world("sutton-4.1"), 2, policy="random")


def test_a_figure_is_on_white_with_its_counts():
    figure = ElementTree.fromstring(str(tree_figure(grow(TENNIS, ID3))))
    assert figure.find("{*}rect").get("fill") == "#FFFFFF"
    assert any(text.lower() in ("5 no, 9 yes", "9 yes, 5 no") for text in figure.itertext())


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_names_stay_text(form):
    for text in (solved(ODD_TABLE, form=form), sweeps_solution(ODD_MDP, 2, form)):
        assert "<b>*x" not in text
        assert "李雷" in text


def test_too_much_to_work_through_is_refused():
    with pytest.raises(InputError, match="the limit is 10,000"):
        sweeps_solution(load_world("book"), 10**9)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
@pytest.mark.parametrize(
    ("write", "printed"),
    [
        (lambda: solved(TENNIS, Settings("id3", "gain-ratio"), "latex", notation=COMMON), "0.1564"),
        (lambda: solved(builtin_table("hours-played"), CART, "latex"), "Variance"),
        (lambda: solved(ODD_TABLE, form="latex"), "Ivan Sofia"),
        (lambda: sweeps_solution(load_world("book"), 2, "latex"), "0.72"),
        (lambda: sweeps_solution(ODD_MDP, 2, "latex"), r"\input{x} $5 & 10%"),
    ],
)
def test_the_latex_compiles(tmp_path, write, printed):
    (tmp_path / "a.tex").write_text(write(), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    assert printed in subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path, text=True)
