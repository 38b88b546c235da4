"""Grid worlds: a map and its rules as a Markov decision process, with its text and its picture.

    cell       a place on the map: (column, row), from (1, 1) at the bottom left
    state      a cell on which the robot can stand
    exit       a cell at which the episode ends, with the exit's own reward
    noise      the chance that a move goes sideways; also called slip

Read `world` for the rules, and `model` for the MDP that they make. `learning.mdp` solves it.
"""
