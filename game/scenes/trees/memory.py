"""Keeping the garbage collector from freezing the page while a large table is open.

A full collection walks every node and card, which takes a few tenths of a second in a browser.
So full collections are made rare, and layouts, which are most of the garbage, do without them.
"""

import gc

from game.views.tree.plan import Plan

_USUAL = gc.get_threshold()
_RARELY = 200  # younger collections for each full one
_LARGE = 1_000  # cards


def collect_rarely(rarely: bool) -> None:
    gc.set_threshold(*_USUAL[:2], _RARELY if rarely else _USUAL[2])


class Layouts:
    """The plan of each pane. Its cards refer to each other, so an old one is taken apart."""

    def __init__(self) -> None:
        self._plans: dict[str, Plan] = {}

    def hold(self, name: str, plan: Plan) -> None:
        self._free(name)
        self._plans[name] = plan

    def clear(self) -> None:
        for name in list(self._plans):
            self._free(name)

    def _free(self, name: str) -> None:
        plan = self._plans.pop(name, None)
        if plan and plan.count > _LARGE:
            for row in plan.rows:
                for card in row:
                    card.children = []
            del plan.rows[1:]
