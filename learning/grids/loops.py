"""Ways out, and loops that have none. With γ = 1 these decide whether utilities exist at all."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from learning.grids.model import Model
from learning.work import Work

Choices: TypeAlias = Mapping[int, Sequence[int]]  # the actions that are allowed in each state


def ways_out(model: Model, choices: Choices) -> Work[dict[int, int]]:
    """For each state that can reach an exit, the action most likely to bring it nearer."""
    sources: dict[int, list[int]] = {}
    for state, actions in choices.items():
        for action in actions:
            for outcome in model.moves[state][action]:
                sources.setdefault(outcome.state, []).append(state)
        if state % 400 == 399:
            yield 0.0
    policy: dict[int, int] = {}
    nearer = set(model.exits)
    ring = list(model.exits)
    while ring:
        ring = sorted({s for state in ring for s in sources.get(state, ()) if s not in nearer})
        for state in ring:
            best = 0.0
            for action in choices[state]:
                chance = 0.0
                for outcome in model.moves[state][action]:
                    if outcome.state in nearer:
                        chance += outcome.chance
                if chance > best:
                    best, policy[state] = chance, action
        nearer.update(ring)
        yield len(nearer) / len(model.cells)
    return policy


def endless(model: Model, choices: Choices) -> Work[list[int]]:
    """The states in which the robot can stay for ever, by picking among the allowed actions."""
    inside = dict(choices)
    while True:
        size = len(inside)
        for state in [*inside]:
            moves = model.moves[state]
            if not any(all(o.state in inside for o in moves[a]) for a in inside[state]):
                del inside[state]
        if len(inside) == size:
            return [*inside]
        yield 0.0
