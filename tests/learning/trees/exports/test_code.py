import shutil
import subprocess

import pytest

from learning.tables.builtin import builtin_table
from learning.trees.exports import export
from learning.trees.growing import grow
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
        'printf("%s|", predict(rows + n)); return 0; }\n'
    )
    flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    subprocess.run(["cc", *flags, "main.c", "-o", "main"], cwd=tmp_path, check=True, timeout=60)
    printed = subprocess.check_output([tmp_path / "main"], timeout=60).decode()
    assert printed.split("|")[:-1] == [tree.predict(row) for row in rows]
