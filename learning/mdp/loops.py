"""Ways out, and loops that have none. With γ = 1 these decide whether utilities exist at all."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

from learning.mdp.model import MDP, RANDOM

Choices: TypeAlias = Mapping[int, Sequence[int]]  # the actions that are allowed in each state


def ways_out(mdp: MDP, choices: Choices) -> dict[int, int]:
    """For each state that can reach an exit, the action most likely to bring it nearer.

    The states nearest to an exit come first.
    """
    sources = sources_of(mdp, choices)
    policy: dict[int, int] = {}
    nearer = set(mdp.exits)
    ring = list(mdp.exits)
    while ring:
        ring = sorted({s for state in ring for s in sources[state] if s not in nearer})
        for state in ring:
            best, moves = 0.0, mdp.moves[state]
            for action in choices[state]:
                chance = 0.0
                for outcome in moves[action]:
                    if outcome.state in nearer:
                        chance += outcome.chance
                if chance > best:
                    best, policy[state] = chance, action
        nearer.update(ring)
    return policy


def trapped(mdp: MDP, policy: Mapping[int, int]) -> list[int]:
    """The states from which a policy never reaches an exit. With a discount, that is no trap."""
    if mdp.gamma < 1:
        return []
    leaving = leading_to(mdp, {state: [action] for state, action in policy.items()}, mdp.exits)
    return [state for state in policy if state not in leaving]


def leading_to(mdp: MDP, choices: Choices, goals: Iterable[int]) -> Collection[int]:
    """Some states, and all from which the allowed actions may lead to them."""
    found = [*goals]
    sources, seen = sources_of(mdp, choices) if found else [], {*found}
    for state in found:
        for source in sources[state]:
            if source not in seen:
                seen.add(source)
                found.append(source)
    return seen


def endless(mdp: MDP, choices: Choices) -> list[int]:
    """The states in which one can stay for ever, by picking among the allowed actions."""
    inside, sources = dict(choices), sources_of(mdp, choices)
    doubtful = [*inside]
    while doubtful:
        state = doubtful.pop()
        moves = mdp.moves[state]
        if state in inside and not any(
            all(outcome.state in inside for outcome in moves[action]) for action in inside[state]
        ):
            del inside[state]
            doubtful += sources[state]
    return [*inside]


def sources_of(mdp: MDP, choices: Choices) -> list[list[int]]:
    """For each state, those that can lead to it in one step."""
    sources: list[list[int]] = [[] for _ in mdp.labels]
    for state, actions in choices.items():
        moves = mdp.moves[state]
        for action in range(len(moves)) if RANDOM in actions else actions:
            for outcome in moves[action]:
                sources[outcome.state].append(state)
    return sources
