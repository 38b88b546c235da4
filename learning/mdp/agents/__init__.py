"""One file for each agent. None of them is given the MDP: only states and rewards.

Passive agents follow a policy and learn its utilities: `lms`, `monte_carlo`, `td`, `batch_td` and
`adp`. Active agents look for the best policy: `q_learning`, `sarsa`, `dyna_q` and `active_adp`.
"""
