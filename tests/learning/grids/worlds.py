"""Worlds for tests, and an oracle that shares no code with the library's model or solvers."""

import numpy as np

from learning.grids.files import load_world
from learning.grids.text import read_world
from learning.grids.world import World

ACTIONS = ("up", "right", "down", "left")


def model_of(source):
    """A built-in world by name, or a world's text."""
    return (read_world(source) if "S" in source else load_world(source)).mdp


def random_world(random, gammas=(0.5, 0.9, 0.99, 1.0)):
    columns, rows = random.randint(2, 7), random.randint(2, 6)
    cells = [(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
    random.shuffle(cells)

    def some(most):
        return [cells.pop() for _ in range(min(len(cells), random.randint(0, most)))]

    return World(
        columns,
        rows,
        start=cells.pop(),
        exits={cell: random.uniform(-5, 5) for cell in [cells.pop(), *some(2)]},
        walls=frozenset(some(len(cells) // 4)),
        cliffs=frozenset(some(2)),
        rewards={cell: random.uniform(-2, -0.1) for cell in some(3)},
        walk=random.random() < 0.3,
        slip=random.choice([0, 0.2, 0.5, 1]),
        step_reward=random.uniform(-0.5, -0.01),
        cliff_reward=random.uniform(-9, -1),
        gamma=random.choice(gammas),
    )


def matrices(world, cells):
    """P[action, from, to] and R[action, from], straight from the rules."""
    P, R = np.zeros((4, len(cells), len(cells))), np.zeros((4, len(cells)))
    for i, (x, y) in enumerate(cells):
        if (x, y) in world.exits:
            R[:, i] = world.exits[x, y]
            continue
        targets = [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]
        free = [t in cells or t in world.cliffs for t in targets]
        for action in range(4):
            chances = np.roll([1 - world.slip, world.slip / 2, 0, world.slip / 2], action)
            if world.walk:
                chances = np.array(free) / sum(free) if any(free) else np.full(4, 0.25)
            for target, is_free, chance in zip(targets, free, chances, strict=True):
                fell = target in world.cliffs
                end = world.start if fell else target if is_free else (x, y)
                usual = world.rewards.get((x, y), world.step_reward)
                P[action, i, cells.index(end)] += chance
                R[action, i] += chance * (world.cliff_reward if fell else usual)
    return P, R


def linear_solve(world, cells, policy):
    """A policy's utilities, and the best that one step of any action makes of them."""
    P, R = matrices(world, cells)
    chosen = ([ACTIONS.index(policy.get(cell, "up")) for cell in cells], range(len(cells)))
    utilities = np.linalg.solve(np.eye(len(cells)) - world.gamma * P[chosen], R[chosen])
    return utilities, (R + world.gamma * P @ utilities).max(axis=0)
