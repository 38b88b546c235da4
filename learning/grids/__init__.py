"""Grid worlds, their exact answers, and agents that learn them.

    cell       a place on the map: (column, row), from (1, 1) at the bottom left
    state      a cell on which the robot can stand, by its number
    exit       a terminal state: the episode ends there, with the exit's own reward
    utility    U(s), the reward that is still to come from a state, on average
    Q-value    Q(s, a), the same when the first action is given
    policy     an action for each state
    episode    one trip, from the start to an exit or to the step limit

Read `world`, `model` and `exact` for the problem and its answer, then `agent`, `passive`,
`active` and `run` for the learning.
"""
