"""Runs the examples in the README and docs/*.md, and checks what they print.

A page's examples run in order, in one empty folder, and its Python blocks share their names.

    ```python     With `>>>`, a doctest. Otherwise a script, whose output is in a ```text block
                  straight after it, or else in comments: `print(1 + 1)  # 2`.
    ```console    Each `$ ` line is run by the shell; the lines below it are all that it prints.
    ```csv NAME   A block of any language whose NAME has a dot is saved as that file.

In any output, `...` stands for anything. Blocks of other kinds, such as ```sh, are not run.
"""

import doctest
import os
import re
import subprocess
import sys
import sysconfig
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*) *(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)


def check_page(text, place):
    """Run a page's examples in the current folder, and say how many there were."""
    names, count = vars(sys.modules["example"]), 0
    blocks = list(BLOCK.finditer(text))
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        language, name, body = block[2], block[3].strip(), dedent(block[4])
        where = f"{place}, line {text.count(chr(10), 0, block.start()) + 1}"
        if "." in name:
            Path(name).write_text(body, encoding="utf-8")
        elif language == "console":
            check_console(body, where)
        elif language in ("python", "pycon") and ">>>" in body:
            check_doctest(body, names, where)
        elif language == "python":
            next_to = following and not text[block.end() : following.start()].strip()
            shown = dedent(following[4]) if next_to and following[2] == "text" else None
            if shown is None:
                comments = re.findall(r"^ *print\(.*\)  # (.*)", body, re.MULTILINE)
                shown = "...".join(["", *comments, ""]).replace("…", "...")
            with redirect_stdout(StringIO()) as printed:
                exec(compile(body, where, "exec"), names)
            check_output(shown, printed.getvalue(), where)
        count += language in ("console", "python", "pycon")
    return count


def check_console(body, where):
    before, *steps = re.split(r"^\$ ((?:.*\\\n)*.*)\n", body, flags=re.MULTILINE)
    assert not before, f"{where}: a console block starts with `$ `"
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for command, shown in zip(steps[::2], steps[1::2], strict=True):
        done = subprocess.run(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path, "SWEET_SORTER_PYGAME": "source"},
            timeout=120,
        )
        check_output(shown, done.stdout, f"{where}: {command}")
        shows_error = "sweet-sorter: " in shown
        assert bool(done.returncode) == shows_error, f"{where}: {command}\n{done.stdout}"


def check_doctest(body, names, where):
    test = doctest.DocTestParser().get_doctest(body, names, where, where, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
    report = []
    runner.run(test, out=report.append, clear_globs=False)
    names.update(test.globs)
    assert not runner.failures, "".join(report)


def check_output(shown, printed, where):
    shown, printed = (
        re.sub(r" +$", "", t, flags=re.MULTILINE).strip("\n") for t in (shown, printed)
    )
    same = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
    assert same, f"{where}\nshows:\n{shown}\nbut prints:\n{printed}"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "example", ModuleType("example"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(page):
    text = page.read_text(encoding="utf-8")
    assert check_page(text, page.name) == len(re.findall(r"```(python|pycon|console)\b", text))


@pytest.mark.parametrize(
    "example",
    [
        "```python\n>>> 1 + 1\n{}\n```",
        "```python\nprint(1 + 1)\n```\n\n```text\n{}\n```",
        "```python\nprint(1 + 1)  # {}\n```",
        "```csv two.csv\n2\n```\n```console\n$ cat two.csv\n{}\n```",
    ],
)
def test_a_wrong_example_is_caught(example):
    assert check_page(example.format(2), "right") == 1
    with pytest.raises(AssertionError, match="wrong"):
        check_page(example.format(3), "wrong")
