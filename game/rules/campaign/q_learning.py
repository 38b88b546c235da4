"""The library's Q-learning, with no dice.

The robot practises every move from every square, round after round, until its Q-values stop
changing. Nothing slips and nothing is discounted, so they are exact, and no seed has a say.
"""

from learning.grids.model import Model
from learning.grids.world import Cell, World
from learning.mdp.agents.q_learning import QLearning
from learning.mdp.settings import Settings
from learning.work import Work

_MOST_ROUNDS = 60  # if some loop pays, the values never settle; by now it outbids every exit
_ROUNDS_A_SLICE = 5


def practising(world: World) -> Work[dict[Cell, list[Cell]]]:
    """For each square but the exits, where the actions with the highest Q-value lead."""
    model = Model(world)
    agent = QLearning([*map(len, model.moves)], world.gamma, Settings("q", alpha=1), 0)
    for state, reward in model.exits.items():
        agent.see_exit(state, reward)
    steps = [
        (state, action, outcome.reward, outcome.state)
        for state, moves in enumerate(model.moves)
        for action, (outcome,) in enumerate(moves)
    ]
    for done in range(1, _MOST_ROUNDS + 1):
        before = [row[:] for row in agent.Q]
        for step in steps:
            agent.learn(*step)
        if before == agent.Q:
            break
        if done % _ROUNDS_A_SLICE == 0:
            yield done / _MOST_ROUNDS
        steps.reverse()  # so that news travels quickly in both directions
    return {
        cell: sorted(
            {model.cells[to[0].state] for to, q in zip(moves, row, strict=True) if q == max(row)}
        )
        for cell, moves, row in zip(model.cells, model.moves, agent.Q, strict=True)
        if cell not in world.exits
    }
