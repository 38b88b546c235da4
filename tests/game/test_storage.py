import pytest

from game.storage import Store
from tests.game.harness import HeadlessHost


def stars(record):
    return int(record["stars"])


@pytest.fixture
def host():
    return HeadlessHost()


@pytest.fixture
def store(host):
    return Store(host, host.log)


def test_a_read_sees_what_another_tab_wrote(host, store):
    store.write("progress", {"stars": 1})
    Store(host, host.log).write("progress", {"stars": 2})
    assert (store.read("progress", stars), host.lines) == (2, [])


@pytest.mark.parametrize("damage", ["{", "[]", '{"version":1}', '{"version":"x"}', "[" * 100_000])
def test_damaged_text_is_put_aside_before_anything_replaces_it(host, store, damage):
    host.storage |= {"progress": damage, "progress-damaged-1": "older"}
    assert store.read("progress", stars) is None
    store.write("progress", {"stars": 3})
    assert store.read("progress", stars) == 3
    assert (host.storage["progress-damaged-1"], host.storage["progress-damaged-2"]) == (
        "older",
        damage,
    )
    assert "damaged" in host.lines[0]


def test_a_newer_release_s_record_is_never_overwritten(host, store):
    host.storage["progress"] = newer = '{"version":2,"moons":4}'
    store.write("progress", {"stars": 3})
    assert (host.storage["progress"], store.read("progress", stars)) == (newer, 3)
    assert "newer release" in host.lines[0]


def test_blocked_storage_warns_once_and_lasts_for_the_visit(host, store):
    host.blocked = True
    store.write("progress", {"stars": 1})
    store.write("progress", {"stars": 2})
    assert (store.read("progress", stars), len(host.lines)) == (2, 1)
