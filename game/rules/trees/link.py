"""The lab's setup as a link, and back. docs/tree-lab.md lists the fields."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from io import StringIO
from sys import float_info
from typing import Any

from game import links
from game.links import Fields
from game.rules.trees.moves import read_moves, write_moves
from game.rules.trees.setup import CHARTS, END, MOST_INPUTS, MOST_TREES, TABS, USING, VERSUS, Setup
from game.rules.trees.source import DATE_ORDERS, Source
from learning.errors import InputError
from learning.tables.builtin import BUILTINS
from learning.tables.task import TASKS
from learning.trees.settings import ALGORITHMS, CRITERIA, NUMBER_CRITERIA, PRUNERS, Settings
from learning.trees.tree import Address

_LATER_TABLES = ("play-tennis", "hours-played", "iris", "penguins")
LONGEST_SHEET = 12_000  # packed characters, so that the other fields fit in the link too


def write_fields(setup: Setup) -> dict[str, str]:
    """The table, and whatever else is not at its default."""
    plain, fields = _values(Setup()), _values(setup)
    fields = {name: text for name, text in fields.items() if text and text != plain[name]}
    own = setup.source.own
    if own is None:
        return {"table": setup.source.builtin, **fields}
    small = {"sheet": own.packed} if 0 < len(own.packed) <= LONGEST_SHEET else {}
    return {**(small or {"kept": own.id}), **fields}


def read_fields(fields: Fields) -> Setup:
    """A link's setup, still without the user's own table, test file and saved tree."""

    def optional(name: str, low: int, high: int) -> int | None:
        return links.whole(fields, name, 0, low, high) if name in fields else None

    def chosen(name: str, default: str | None, allowed: Sequence[str]) -> Any:
        return links.choice(fields, name, "", allowed) if name in fields else default

    seed, prune = links.whole(fields, "seed", 0), chosen("prune", "none", PRUNERS)
    costed = "leaf-cost" in fields and prune == "cost-complexity"
    settings = Settings(
        algorithm=chosen("algorithm", "id3", ALGORITHMS),
        criterion=chosen("criterion", None, CRITERIA + NUMBER_CRITERIA),
        max_depth=optional("max-depth", 0, 10**6),
        min_leaf=links.whole(fields, "min-leaf", 1, 1, 10**6),
        stop_at_zero_gain=bool(optional("stop-at-zero-gain", 0, 1)),
        prune=prune,
        significance=links.number(fields, "significance", 0.05, 0, 1),
        leaf_cost=links.number(fields, "leaf-cost", 0, 0, float_info.max) if costed else None,
        seed=seed,
        max_leaves=optional("max-leaves", 1, 10**6),
        confidence=links.number(fields, "confidence", 0.25, 1e-6, 0.5),
    )
    is_own = not fields.keys().isdisjoint(("sheet", "data", "kept"))
    source = Source(
        "" if is_own else chosen("table", "restaurant", tuple(BUILTINS)),
        None if is_own else optional("size", 1, 10**6),
        target=fields.get("target"),
        ignore=_read_list(fields, "ignore"),
        categorical=_read_list(fields, "categorical"),
        dates=chosen("dates", None, DATE_ORDERS),
        left_out=_read_list(fields, "left-out"),
        new=bool(optional("new", 0, 1)),
    )
    task = chosen("task", _unnamed_task(source), (*TASKS, "auto"))
    source = replace(source, task=None if task == "auto" else task)
    hold = optional("hold", 0, 1)
    setup = Setup(
        source,
        settings,
        tab=chosen("tab", "grow" if "step" in fields else "data", TABS),
        step=END if fields.get("step") == "end" else links.whole(fields, "step", 0, 0, END),
        node=_read_address(fields),
        editing=_read_list(fields, "edit"),
        using=chosen("using", "saved" if "tree" in fields else "learnt", USING),
        described=bool(optional("read", 0, 1)),
        covered=bool(optional("cover", 0, 1)),
        moves=read_moves(fields, "moves"),
        hold=None if hold is None else bool(hold),
        row=links.whole(fields, "row", 1, 1, 10**7),
        case=_read_list(fields, "case"),
        chart=chosen("chart", "depth", CHARTS),
        share=optional("share", 5, 95),
        folds=links.whole(fields, "folds", 10, 2, 20),
        axes=_read_list(fields, "axes"),
        versus=chosen("versus", "algorithms", VERSUS),
        trees=links.whole(fields, "trees", Setup.trees, 1, MOST_TREES),
        member=links.whole(fields, "member", 1, 1, MOST_TREES),
        bagging=bool(optional("bagging", 0, 1)),
        inputs=links.whole(fields, "inputs", 4, 1, MOST_INPUTS),
    )
    return setup.with_seed(seed)


def _values(setup: Setup) -> dict[str, str]:
    source, settings = setup.source, setup.settings
    task = source.task or "auto"
    values = {
        "size": source.size,
        "seed": settings.seed,
        "target": source.target,
        "ignore": _write_list(source.ignore),
        "categorical": _write_list(source.categorical),
        "task": task if task != _unnamed_task(source) else None,
        "dates": source.dates,
        "left-out": _write_list(source.left_out),
        "new": int(source.new),
        "algorithm": settings.algorithm,
        "criterion": settings.criterion,
        "max-depth": settings.max_depth,
        "max-leaves": settings.max_leaves,
        "confidence": settings.confidence,
        "min-leaf": settings.min_leaf,
        "stop-at-zero-gain": int(settings.stop_at_zero_gain),
        "prune": settings.prune,
        "significance": settings.significance,
        "leaf-cost": settings.leaf_cost,
        # A link with a step and no tab opens Grow.
        "tab": setup.tab if setup.step or setup.tab != "data" else None,
        "step": "end" if setup.step == END else setup.step,
        "node": None if setup.node is None else ".".join(["root", *map(str, setup.node)]),
        "edit": _write_list(setup.editing),
        # A link with a saved tree classifies by it, unless it says otherwise.
        "using": setup.using if setup.saved or setup.using != "learnt" else None,
        "read": int(setup.described),
        "cover": int(setup.covered),
        "moves": write_moves(setup.moves) if setup.moves else None,
        "hold": None if setup.hold is None else int(setup.hold),
        "row": setup.row,
        "case": _write_list(setup.case),
        "chart": setup.chart,
        "share": setup.share,
        "folds": setup.folds,
        "axes": _write_list(setup.axes),
        "versus": setup.versus,
        "trees": setup.trees,
        "member": setup.member,
        "bagging": int(setup.bagging),
        "inputs": setup.inputs,
        "test": setup.test and setup.test.id,
        "tree": setup.saved and setup.saved.id,
    }
    return {name: "" if value is None else str(value) for name, value in values.items()}


def _unnamed_task(source: Source) -> str:
    """The first release's links named no task, and always classified."""
    is_usual = source.builtin and (source.target is None or source.builtin in _LATER_TABLES)
    return "auto" if is_usual else "classify"


def _read_address(fields: Fields) -> Address | None:
    """Such as `root.2.0`."""
    if "node" not in fields:
        return None
    branches = fields["node"].split(".")[1:]
    return tuple(links.whole({"node": branch}, "node", 0) for branch in branches)


def _write_list(texts: Sequence[str]) -> str:
    """With commas between them, and quoted as in CSV."""
    line = StringIO()
    csv.writer(line).writerow(texts)
    return line.getvalue().removesuffix("\r\n")


def _read_list(fields: Fields, name: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader(StringIO(fields.get(name, ""), newline="")), ()))
    except csv.Error:
        raise InputError(f"This link is damaged: its '{name}' should be a list.") from None
