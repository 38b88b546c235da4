import ast

import pytest

from learning.errors import InputError
from web.site.bytecode import imports
from web.site.modules import APP, STANDARD, Import, Module
from web.site.selection import select


def modules(sources):
    def module(name, source):
        folder = APP if name.startswith(("game", "learning", "web")) else STANDARD
        found = imports(ast.parse(source), name.rpartition(".")[0])
        return Module(f"{folder}/{name}.pyc", b"", [Import(*entry) for entry in found])

    return {name: module(name, source) for name, source in sources.items()}


def test_each_module_goes_in_the_first_archive_that_needs_it():
    chosen = select(
        modules(
            {
                "game": "",
                "game.scenes.warehouse": "import heapq\nfrom . import board\ndef f(): import csv",
                "game.scenes.board": "if TYPE_CHECKING: import decimal",
                "game.scenes.trees": "import heapq, statistics\ndef read(): import openpyxl",
                "game.scenes": "",
                "heapq": "def test(): import doctest",
                "openpyxl": "import xml, statistics",
                **dict.fromkeys(["csv", "decimal", "doctest", "statistics", "wave", "xml"], ""),
            }
        )
    )
    assert chosen.start == {
        "game",
        "game.scenes",
        "game.scenes.warehouse",
        "game.scenes.board",
        "heapq",
    }
    assert chosen.places == {"game.scenes.trees", "statistics", "csv"}
    assert chosen.readers == {"openpyxl", "xml"}


@pytest.mark.parametrize(
    ("source", "missing"),
    [
        ("import numpy", "numpy"),
        ("def f():\n from sqlite3 import connect", "sqlite3"),
        ("import asyncio", "asyncio"),
    ],
)
def test_a_module_that_the_browser_lacks_stops_the_build(source, missing):
    with pytest.raises(InputError, match=f"learning.x imports {missing}, which the browser"):
        select(modules({"learning.x": source, "asyncio": ""}))


def test_built_in_and_optional_modules_pass_the_check():
    source = "import math, pygame.draw\ntry: import numpy\nexcept ImportError: pass"
    assert select(modules({"learning.x": source})).places == {"learning.x"}
