"""Finite Markov decision processes, their exact answers, and agents that learn them.

    state      a situation. Users know it by a label, such as "cool" or (1, 3); code, by a number
    action     a choice in a state. It too has a label, and a number within its state
    outcome    one thing that may follow an action: its chance, the next state and the reward
    exit       a terminal state: the episode ends there
    utility    U(s), or V(s): the reward that is still to come from a state, on average
    Q-value    Q(s, a), the same when the first action is given
    policy     an action for each state
    sweep      one update of every state's utility
    episode    one trip, from the start to an exit or to the step limit

Read `model` for the problem, `sweeps` for value iteration and `exact` for policy iteration. Then
read any file in `agents`, and `run`, which lets an agent loose.
"""
