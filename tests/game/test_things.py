import json
import random

import pytest

from game.storage import Store
from game.things import Things
from learning.errors import InputError


class SmallHost:
    """Storage with a quota, as a browser's has."""

    def __init__(self, quota=10**9):
        self.storage, self.quota, self.lines = {}, quota, []

    def read(self, key):
        return self.storage.get(key)

    def write(self, key, text):
        if sum(map(len, (self.storage | {key: text}).values())) > self.quota:
            raise OSError("full")
        self.storage[key] = text

    def visit(self):
        return Things(Store(self, self.lines.append))


def test_a_thing_keeps_its_id_choices_and_name_through_edits_and_reloads():
    host = SmallHost()
    id = host.visit().keep("table", "cars.csv", "first", {"target": "a"}).id
    host.visit().change(id, "second", {"ignore": ["b"]})
    host.visit().rename(id, "  my   cars ")
    thing, content = host.visit().find(id, "table")
    assert (thing.name, content) == ("my cars", "second")
    assert thing.choices == {"target": "a", "ignore": ["b"]}


def test_the_same_file_is_kept_once_and_its_edited_copy_stays_apart():
    things = SmallHost().visit()
    first = things.keep("table", "a.csv", "rows", {"target": "x"})
    assert things.keep("table", "other.csv", "rows") == first
    things.change(first.id, "edited rows")
    again = things.keep("table", "a.csv", "rows")
    assert (again.name, things.find(first.id, "table")[1]) == ("a.csv (2)", "edited rows")


def test_forgetting_can_be_undone():
    host = SmallHost()
    thing = host.visit().keep("world", "maze", "S . 1", {"agent": "q"})
    undo = host.visit().forget(thing.id)
    with pytest.raises(InputError, match="world is not kept"):
        host.visit().find(thing.id, "world")
    undo()
    assert host.visit().find(thing.id, "world") == (thing, "S . 1")


def test_what_does_not_fit_lasts_for_the_visit_and_costs_nothing_else():
    host = SmallHost(quota=500_000)
    things = host.visit()
    small, large = (
        things.keep("table", "small", "s" * 250_000),
        things.keep("tree", "big", "b" * 99_000),
    )
    assert (things.is_kept(small.id), things.is_kept(large.id)) == (True, False)
    assert things.find(large.id, "tree")[1] == "b" * 99_000
    assert ["“big”" in line for line in host.lines] == [True]
    assert [thing.name for thing in host.visit().all()] == ["small"]
    assert Store(host, host.lines.append).write("progress", {"stars": "*" * 19_000})


@pytest.mark.parametrize("spare", [0, 1_000, 10**6])
def test_the_first_release_s_tables_and_trees_open_however_full_storage_is(spare):
    items = [
        {"id": f"{n:016x}", "kind": kind, "name": "pasted table", "packed": str(n) * size}
        for n, (kind, size) in enumerate([("table", 300_000), ("tree", 9), ("table", 50_000)])
    ]
    old = json.dumps({"version": 1, "items": items})
    host = SmallHost(quota=len(old) + spare)
    host.storage["tree-lab"] = old
    for _ in range(3):
        things = host.visit()
        assert [things.find(i["id"], i["kind"])[1] for i in items] == [i["packed"] for i in items]
        assert len({(thing.kind, thing.name) for thing in things.all()}) == 3


def test_the_first_release_s_things_can_be_edited_renamed_and_forgotten():
    host = SmallHost()
    items = [{"id": id, "kind": "table", "name": id, "packed": "old"} for id in "abc"]
    host.storage["tree-lab"] = json.dumps({"version": 1, "items": items})
    host.visit().change("a", "new")
    host.visit().rename("b", "bee")
    host.visit().forget("c")
    things = host.visit()
    found = {thing.name: things.find(thing.id, "table")[1] for thing in things.all()}
    assert found == {"a": "new", "bee": "old"}


def test_two_tabs_never_lose_each_other_s_things():
    host, chance, expected = SmallHost(), random.Random(0), {}
    tabs = [host.visit(), host.visit()]
    for turn in range(200):
        tab, id = chance.choice(tabs), chance.choice([*expected, None])
        if id is None or chance.random() < 0.4:
            expected[tab.keep("table", "t", f"new {turn}").id] = f"new {turn}"
        elif chance.random() < 0.5:
            expected[id] = f"edit {turn}"
            tab.change(id, expected[id])
        else:
            tab.forget(id)
            del expected[id]
    things = host.visit()
    assert {thing.id: things.find(thing.id, "table")[1] for thing in things.all()} == expected
