"""The textbooks' problems that are not grids. `learning.grids.catalogue` has their credits."""

from itertools import product

from learning.mdp.model import END, MDP


def racing() -> MDP:
    """Driving fast pays double, and may overheat the car."""
    cool = {"slow": [(1, "cool", 1)], "fast": [(0.5, "cool", 2), (0.5, "warm", 2)]}
    warm = {"slow": [(0.5, "cool", 1), (0.5, "warm", 1)], "fast": [(1, "overheated", -10)]}
    return MDP({"cool": cool, "warm": warm}, gamma=0.5, name="Racing car")


def cs188_episodes() -> MDP:
    """A cross of five cells, with C in the middle.

    The course gives episodes and no model, so this is the usual one: a move goes to each side one
    time in ten, and stays put where there is no cell.
    """
    ways = ("north", "east", "south", "west")
    neighbours = {"B": "BCBB", "C": "ADEB", "E": "CEEE"}

    def outcomes(state: str, way: int) -> list[tuple[float, str, float]]:
        tenths = [neighbours[state][turn % 4] for turn in (*[way] * 8, way - 1, way + 1)]
        return [(tenths.count(after) / 10, after, -1) for after in dict.fromkeys(tenths)]

    b, c, e = ({name: outcomes(s, way) for way, name in enumerate(ways)} for s in neighbours)
    a, d = ({"exit": [(1, END, reward)]} for reward in (-10, 10))
    return MDP({"A": a, "B": b, "C": c, "D": d, "E": e}, start="B", name="Four episodes")


def gambler() -> MDP:
    """Stake any part of your capital on a coin that wins four times in ten, up to 100 or ruin."""
    transitions = {
        capital: {
            stake: [(0.4, capital + stake, capital + stake == 100), (0.6, capital - stake, 0)]
            for stake in range(1, min(capital, 100 - capital) + 1)
        }
        for capital in range(1, 100)
    }
    return MDP(transitions, start=50, name="Gambler")


def five_states() -> MDP:
    """A random walk from A to E, which pays 1 for leaving on the right."""
    line = ["left end", *"ABCDE", "right end"]
    transitions = {
        state: {"walk": [(0.5, left, 0), (0.5, right, right == line[-1])]}
        for left, state, right in zip(line, line[1:], line[2:], strict=False)
    }
    return MDP(transitions, start="C", name="Five states")


def predictor() -> MDP:
    """The model that the book's eight episodes suggest."""
    transitions = {"A": {"go": [(1, "B", 0)]}, "B": {"go": [(0.75, END, 1), (0.25, END, 0)]}}
    return MDP(transitions, name="You are the predictor")


def forest() -> MDP:
    """Cut the wood, or let it grow older at the risk of a fire."""
    transitions = {
        age: {"wait": [(0.1, 0, wait), (0.9, min(age + 1, 2), wait)], "cut": [(1, 0, age)]}
        for age, wait in enumerate((0, 0, 4))
    }
    return MDP(transitions, gamma=0.9, name="Forest")


def taxi() -> MDP:
    """Fetch a passenger from one of four stands to another. States have Gymnasium's numbers."""
    stands, aboard = [(0, 0), (0, 4), (4, 0), (4, 3)], 4
    wall_to_the_east = {(0, 1), (1, 1), (3, 0), (4, 0), (3, 2), (4, 2)}

    def number(row: int, column: int, passenger: int, goal: int) -> int:
        return ((row * 5 + column) * 5 + passenger) * 4 + goal

    transitions, starts = {}, []
    for row, column, passenger, goal in product(range(5), range(5), range(5), range(4)):
        here, state = (row, column), number(row, column, passenger, goal)
        east = column + (column < 4 and here not in wall_to_the_east)
        west = column - (column > 0 and (row, column - 1) not in wall_to_the_east)
        places = {
            "south": (min(row + 1, 4), column),
            "north": (max(row - 1, 0), column),
            "east": (row, east),
            "west": (row, west),
        }
        results: dict[str, tuple[int | None, int]] = {
            way: (number(*place, passenger, goal), -1) for way, place in places.items()
        }
        results["pick up"] = results["drop off"] = (state, -10)
        if passenger != aboard and here == stands[passenger]:
            results["pick up"] = (number(*here, aboard, goal), -1)
        elif passenger == aboard and here in stands:
            left = number(*here, stands.index(here), goal)
            results["drop off"] = (END, 20) if here == stands[goal] else (left, -1)
        transitions[state] = {action: [(1, *result)] for action, result in results.items()}
        starts += [state] * (passenger not in (aboard, goal))
    return MDP(transitions, 0.99, dict.fromkeys(starts, 1 / len(starts)), "Taxi")


EXAMPLES = {
    "racing": racing,
    "cs188-episodes": cs188_episodes,
    "gambler": gambler,
    "five-states": five_states,
    "predictor": predictor,
    "forest": forest,
    "taxi": taxi,
}
