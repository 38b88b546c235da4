"""Transition tables for tests and benchmarks, and an oracle with no code of the library's."""


def scattered(size, random, actions=4, outcomes=3):
    """Each action leads to a few states from anywhere, so the equations have no neat order."""

    def results():
        weights = [random.randint(1, 7) for _ in range(outcomes - 1)]
        chances = [weight / 8 / outcomes for weight in weights]
        return [(p, random.randrange(size), random.random()) for p in (*chances, 1 - sum(chances))]

    return {state: {action: results() for action in range(actions)} for state in range(size)}


def open_floor(side):
    """A square with noise 0.2, on which each step costs 1 until the far corner."""
    goal, ways = side * side - 1, [(0, 1), (1, 0), (0, -1), (-1, 0)]

    def after(state, way):
        x, y = state % side + ways[way % 4][0], state // side + ways[way % 4][1]
        return y * side + x if 0 <= x < side and 0 <= y < side else state

    slips = ((0.8, 0), (0.1, 1), (0.1, -1))
    return {
        state: {a: [(p, after(state, a + turn), -1) for p, turn in slips] for a in range(4)}
        for state in range(goal)
    } | {goal: {action: [(1, goal, 0)] for action in range(4)}}


def bellman_gap(table, gamma, utilities):
    """How far utilities are from satisfying the Bellman equation."""

    def best(moves):
        return max(sum(p * (r + gamma * utilities[s]) for p, s, r in m) for m in moves.values())

    return max(abs(best(moves) - utilities[state]) for state, moves in table.items())
