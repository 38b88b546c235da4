import subprocess
import sys

import pytest

from web.page.slicing import SlicedImporter


@pytest.fixture
def importer(tmp_path, monkeypatch):
    importer = SlicedImporter()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [importer, *sys.meta_path])
    yield importer
    for name in [name for name in sys.modules if name.startswith("shop")]:
        del sys.modules[name]


def write_shop(folder, **modules):
    (folder / "shop").mkdir()
    for name, source in modules.items():
        (folder / "shop" / f"{name}.py").write_text(source)


def slices(importer):
    return next(count for count in range(1, 20) if importer.advance("shop", 0))


def test_a_package_comes_in_slices_and_stays_one_object(importer, tmp_path):
    write_shop(
        tmp_path,
        __init__="import shop.mint, shop.fudge, shop.toffee\nboth = shop.mint.n + shop.fudge.n",
        mint="import shop\nn = 1",
        fudge="n = 2",
        toffee="",
    )
    assert slices(importer) == 3
    shop = sys.modules["shop"]
    assert (shop.both, shop.mint.shop) == (3, shop)


def test_a_module_that_has_done_real_work_is_never_run_twice(importer, tmp_path):
    write_shop(
        tmp_path,
        __init__="shelf = []\nimport shop.mint, shop.fudge",
        mint="from shop import shelf\nshelf.append('mint')",
        fudge="",
    )
    assert slices(importer) == 1
    assert sys.modules["shop"].shelf == ["mint"]


def test_openpyxl_works_after_being_imported_in_the_smallest_slices():
    script = """
import io, sys
sys.modules["numpy"] = sys.modules["PIL"] = None
from web.page.slicing import SlicedImporter
sys.meta_path.insert(0, importer := SlicedImporter())
count = next(count for count in range(999) if importer.advance("openpyxl", 0))
import openpyxl
book, stream = openpyxl.Workbook(), io.BytesIO()
book.active.append(["mint"])
book.save(stream)
print(count > 50, openpyxl.load_workbook(stream).active["A1"].value)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True mint\n"
