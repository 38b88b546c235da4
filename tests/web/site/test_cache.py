import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from learning.errors import InputError
from web.site.cache import cached, digest, is_cached, run_tool


def test_a_folder_is_filled_once():
    cached("thing", lambda folder: (folder / "a").write_text("first"))
    again = cached("thing", lambda folder: (folder / "a").write_text("second"))
    assert (again / "a").read_text() == "first"


def test_an_interrupted_fill_leaves_nothing_that_counts():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", interrupted)
    assert not is_cached("thing")
    folder = cached("thing", lambda folder: (folder / "whole").touch())
    assert [file.name for file in folder.glob("[!.]*")] == ["whole"]


def test_builds_at_the_same_time_share_one_fill():
    fills = []

    def slow(folder):
        fills.append(folder)
        time.sleep(0.2)
        (folder / "a").write_text("whole")

    with ThreadPoolExecutor(3) as pool:
        seen = list(pool.map(lambda _: (cached("thing", slow) / "a").read_text(), range(3)))
    assert (seen, len(fills)) == (["whole"] * 3, 1)


def test_a_digest_sees_where_its_parts_end():
    assert digest("ab", "c") != digest("a", "bc")


def test_a_tool_that_fails_or_is_missing_is_explained(tmp_path):
    with pytest.raises(InputError, match="out of toffee"):
        run_tool([sys.executable, "-c", "raise SystemExit('out of toffee')"], tmp_path)
    with pytest.raises(InputError, match="Could not run"):
        run_tool([tmp_path / "absent"], tmp_path)
