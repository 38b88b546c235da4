import marshal
import sys
from importlib import import_module

import pytest

from learning.errors import InputError
from web.page import bundles
from web.site.bundling import bundle
from web.site.modules import Module


@pytest.fixture
def install(monkeypatch):
    def module(path, source):
        return Module(f"{path}.pyc", bytes(16) + marshal.dumps(compile(source, path, "exec")), [])

    def install(**sources):
        modules = {name: module(*found) for name, found in sources.items()}
        importer = bundles.BundleImporter(marshal.loads(bundle(modules, modules)))
        monkeypatch.setattr(sys, "meta_path", [importer, *sys.meta_path])

    yield install
    for name in [name for name in sys.modules if name.startswith("toffee")]:
        del sys.modules[name]


def test_a_bundled_package_finds_the_rest_of_itself_in_its_folder(install, tmp_path):
    (tmp_path / "late.py").write_text("from toffee import price\ntotal = price * 2")
    install(toffee=(f"{tmp_path.relative_to(tmp_path.anchor)}/__init__", "price = 4"))
    assert import_module("toffee.late").total == 8


def test_a_deferred_module_runs_once_when_it_is_first_used(install, monkeypatch, capsys):
    monkeypatch.setattr(bundles, "_DEFERRED", ("toffee",))
    install(toffee=("toffee", "print('ran'); price = 4"))
    toffee = import_module("toffee")
    assert capsys.readouterr().out == ""
    assert (toffee.price, toffee.price, hasattr(toffee, "colour")) == (4, 4, False)
    assert capsys.readouterr().out == "ran\n"


def test_a_syntax_error_in_the_opening_screen_stops_the_build():
    with pytest.raises(InputError, match=r"game\.app has a syntax error"):
        bundle({"game.app": Module("assets/game/app.py", b"def", [])}, ["game.app"])
