import shutil
import subprocess
import sys

import pytest

from learning.tables.builtin import builtin_table
from learning.trees.exports import export
from learning.trees.growing import grow
from tests.learning.tables.samples import table_of
from tests.learning.trees.exports.trees import HARD


def python_predict(tree):
    module = {}
    exec(export(tree, "python"), module)
    return module["predict"]


@pytest.mark.parametrize("which", HARD)
def test_python_predicts_as_the_tree_does(which):
    tree, rows = HARD[which]()
    predict, names = python_predict(tree), [column.name for column in tree.columns]
    expected = [tree.predict(row) for row in rows]
    assert [predict(row) for row in rows] == expected
    assert [predict(dict(zip(names, row, strict=False))) for row in rows] == expected


def test_python_takes_a_csv_readers_text():
    sweets = builtin_table("sweets")
    predict = python_predict(grow(sweets))
    assert [predict(list(map(str, row))) for row in sweets.rows] == list(sweets.labels)


def test_python_takes_the_files_own_cells(tmp_path):
    text = "Id;code;mass;colour;day;ok\n" + "".join(
        f"{n};{n % 3};{n % 4},5 g;{'gold' if n % 5 else 'red'};{13 + n % 2}/5/24;c{n}\n"
        for n in range(1, 61)
    )
    table = table_of(text, categorical=["code"])
    (tmp_path / "sorter.py").write_text(export(grow(table), "python"), "utf-8")
    program = "import sorter; print(sorter.predict([1, '1,5', 'Gold', '2024-05-14']))"
    alone = [sys.executable, "-S", "-E", "-c", program]
    assert subprocess.check_output(alone, cwd=tmp_path, text=True, timeout=60) == "c1\n"

    predict = python_predict(grow(table))
    expected = grow(table).predict_table(table)
    assert [predict(line.split(";")) for line in text.splitlines()[1:]] == expected
    with pytest.raises(ValueError, match='"2 kg" is in kg, but column "mass" is in g'):
        predict([1, "2 kg", "gold", "14/5/24"])
    with pytest.raises(ValueError, match="a cell too many"):
        predict([7, 1, "2 g", "gold", "14/5/24"])
    with pytest.raises(ValueError, match="has 2 cells"):
        predict([1, 2])


def c_cell(cell, numeric):
    if numeric:
        return "NAN" if cell is None else float(cell).hex().replace("inf", "INFINITY")
    return "NULL" if cell is None else '"' + "".join(f"\\x{b:02x}" for b in cell.encode()) + '"'


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("which", HARD)
def test_c_predicts_as_the_tree_does(which, tmp_path):
    tree, rows = HARD[which]()
    numeric = [column.numeric for column in tree.columns]
    listed = ",\n".join("{" + ", ".join(map(c_cell, row, numeric)) + "}" for row in rows)
    (tmp_path / "tree.c").write_text(export(tree, "c"), encoding="utf-8")
    (tmp_path / "main.c").write_text(
        f'#include <stdio.h>\n#include "tree.c"\nstruct row rows[] = {{{listed}}};\n'
        f"int main(void) {{ for (int n = 0; n < {len(rows)}; n++) "
        f'printf("{"%.17g" if tree.regression else "%s"}|", predict(rows + n)); return 0; }}\n'
    )
    flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    subprocess.run(["cc", *flags, "main.c", "-o", "main"], cwd=tmp_path, check=True, timeout=60)
    printed = subprocess.check_output([tmp_path / "main"], timeout=60).decode()
    answers = list(map(float if tree.regression else str, printed.split("|")[:-1]))
    assert answers == [tree.predict(row) for row in rows]
