"""The built-in problems, by book, with their credits. Most are files in data/worlds."""

from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    book: str
    credit: str


_KERBER = "Kerber's lecture"
_AIMA = "Russell and Norvig"
_CS188 = "Berkeley CS188"
_SUTTON = "Sutton and Barto"
_GYMNASIUM = "Gymnasium"
_OWN = "Sweet Sorter"

_FROM_AIMA = "Russell and Norvig, Artificial Intelligence: A Modern Approach"
_FROM_CS188 = "Klein, Abbeel and DeNero, Berkeley CS188"
_FROM_SUTTON = "Sutton and Barto, Reinforcement Learning: An Introduction, 2nd edition"
_FROM_GYMNASIUM = "Gymnasium, by the Farama Foundation"

CATALOGUE = {
    "random-walk": Entry("Random walk", _KERBER, "Kerber's lecture, after Russell and Norvig"),
    "slippery": Entry("Slippery", _AIMA, f"{_FROM_AIMA}, 3rd edition, Figure 17.3"),
    "slippery-4e": Entry("Slippery, 4th edition", _AIMA, f"{_FROM_AIMA}, 4th edition, Figure 17.3"),
    "discounted": Entry("Discounted", _AIMA, f"{_FROM_AIMA}: the 4×3 world, with a discount"),
    "book": Entry("Book grid", _CS188, f"{_FROM_CS188}: BookGrid"),
    "bridge": Entry("Bridge grid", _CS188, f"{_FROM_CS188}: BridgeGrid"),
    "discount-grid": Entry("Discount grid", _CS188, f"{_FROM_CS188}: DiscountGrid"),
    "racing": Entry("Racing car", _CS188, f"{_FROM_CS188}: the racing car, with the notes' γ"),
    "cs188-episodes": Entry("Four episodes", _CS188, f"{_FROM_CS188}: learning from episodes"),
    "sutton-3.5": Entry("Gridworld 3.5", _SUTTON, f"{_FROM_SUTTON}, Example 3.5"),
    "sutton-4.1": Entry("Gridworld 4.1", _SUTTON, f"{_FROM_SUTTON}, Example 4.1"),
    "gambler": Entry("Gambler", _SUTTON, f"{_FROM_SUTTON}, Example 4.3"),
    "five-states": Entry("Five states", _SUTTON, f"{_FROM_SUTTON}, Example 6.2"),
    "predictor": Entry("You are the predictor", _SUTTON, f"{_FROM_SUTTON}, Example 6.4"),
    "windy": Entry("Windy", _SUTTON, f"{_FROM_SUTTON}, Example 6.5"),
    "cliff": Entry("Cliff", _SUTTON, f"{_FROM_SUTTON}, Example 6.6"),
    "dyna-maze": Entry("Dyna maze", _SUTTON, f"{_FROM_SUTTON}, Example 8.1"),
    "frozen-lake": Entry("Frozen lake", _GYMNASIUM, f"{_FROM_GYMNASIUM}: FrozenLake-v1"),
    "frozen-lake-8x8": Entry("Frozen lake 8×8", _GYMNASIUM, f"{_FROM_GYMNASIUM}: FrozenLake8x8-v1"),
    "taxi": Entry("Taxi", _GYMNASIUM, f"Dietterich's problem, as in {_FROM_GYMNASIUM}: Taxi-v4"),
    "mitchell": Entry("Six cells", "Mitchell", "Mitchell, Machine Learning, Figure 13.2"),
    "forest": Entry("Forest", "MDP Toolbox", "Chadès and others; pymdptoolbox, by Cordwell"),
    "maze": Entry("Maze", _OWN, _OWN),
    "warehouse": Entry("Warehouse", _OWN, _OWN),
}

# The episodes that a book gives with its problem.
EPISODES = {
    "random-walk": """\
(1,1)→(1,2)→(1,3)→(2,3)→(1,3)→(2,3)→(3,3)→(4,3) reward +1
(1,1)→(2,1)→(1,1)→(2,1)→(3,1)→(3,2)→(4,2) reward −1
""",
    "cs188-episodes": """\
B east -1 C east -1 D exit +10
B east -1 C east -1 D exit +10
E north -1 C east -1 D exit +10
E north -1 C east -1 A exit -10
""",
    "predictor": "A, 0, B, 0\n" + "B, 1\n" * 6 + "B, 0\n",
}
