import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache folder, in place of the user's."""
    monkeypatch.setenv("SWEET_SORTER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
