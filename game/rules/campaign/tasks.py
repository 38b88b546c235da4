"""From a puzzle's keys to its rules. The keys that it has decide its kind."""

from collections.abc import Mapping
from typing import Any

from game.rules.campaign.dispatch import Dispatch
from game.rules.campaign.driving import Driving, read_road
from game.rules.campaign.floor import Floor
from game.rules.campaign.sorting import Sorting, sensors_for
from game.rules.campaign.sweets import BOX, JAR, Sweet, read_order, read_sweet
from game.rules.campaign.task import Task
from game.rules.campaign.voting import Voting


def make_task(keys: Mapping[str, Any]) -> Task:
    if "yard" in keys:
        return Driving(read_road(keys["yard"]), read_road(keys["road"]))
    if "floor" not in keys:
        return _sorting(keys)
    numbers = {name: keys[name] for name in ("treats", "tolls", "toll", "sofa") if name in keys}
    floor = Floor(keys["floor"], **numbers)
    return Dispatch(_sorting(keys), floor, keys["budget"]) if "order" in keys else floor


def _sorting(keys: Mapping[str, Any]) -> Sorting:
    def sweets(name: str) -> list[Sweet]:
        return [read_sweet(text) for text in keys.get(name, "").split(",") if text.strip()]

    order, counter, later = read_order(keys["order"]), sweets("counter"), sweets("later")
    samples = [
        (s, label) for name, label in (("boxed", BOX), ("jarred", JAR)) for s in sweets(name)
    ]
    sensors = keys.get("sensors") or sensors_for([*counter, *later, *(s for s, _ in samples)])
    if keys.get("vote"):
        return Voting(order, sensors, counter, later)
    limit, removals, covers = (keys.get(name, 0) for name in ("examples", "removals", "covers"))
    return Sorting(order, sensors, counter, limit, samples, removals, covers, later)
