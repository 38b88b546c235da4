"""Proving a puzzle, by trying every legal play."""

from collections import Counter
from itertools import product
from typing import Any, NamedTuple

from game.rules.campaign.dispatch import Dispatch
from game.rules.campaign.task import Move, Play, Task
from learning.work import Work


class Proof(NamedTuple):
    plays: int  # how many are legal
    wins: dict[tuple[int, int], int]  # how many of them win, by their cost and their size
    solution: Play  # one of the cheapest, and among those of the smallest

    @property
    def par(self) -> int:
        return min(self.wins)[0]

    @property
    def random_wins(self) -> float:
        return sum(self.wins.values()) / self.plays

    def stars(self, cost: int, size: int) -> int:
        """Three for the best that can be done, two for par or one over, one for any other win."""
        return 3 if (cost, size) <= min(self.wins) else 2 if cost <= self.par + 1 else 1

    def record(self) -> dict[str, Any]:
        wins = [[*score, count] for score, count in sorted(self.wins.items())]
        return {"plays": self.plays, "wins": wins, "solution": write_play(self.solution)}


def read_proof(record: dict[str, Any]) -> Proof:
    wins = {(cost, size): count for cost, size, count in record["wins"]}
    solution = tuple(Move(text[0], int(text[1:])) for text in record["solution"].split(","))
    return Proof(record["plays"], wins, solution)


def write_play(play: Play) -> str:
    return ",".join(map(str, play))


def proving(task: Task) -> Work[Proof]:
    if isinstance(task, Dispatch):
        return (yield from _proving_halves(task))
    plays = [*task.plays()]
    wins: Counter[tuple[int, int]] = Counter()
    examples: dict[tuple[int, int], Play] = {}
    for done, play in enumerate(plays):
        if (outcome := task.judge(play)).won:
            score = len(play), outcome.size
            wins[score] += 1
            examples.setdefault(score, play)
        if done % 100 == 0:
            yield done / len(plays)
    return Proof(len(plays), dict(wins), examples[min(wins)] if wins else ())


def _proving_halves(task: Dispatch) -> Work[Proof]:
    """Each win of one half goes with each win of the other that the shared limit allows."""
    sorting, floor = (yield from proving(task.sorting)), (yield from proving(task.floor))
    wins: Counter[tuple[int, int]] = Counter()
    for (examples, size), (tokens, steps) in product(sorting.wins, floor.wins):
        if examples + tokens <= task.limit:
            wins[examples + tokens, size] += (
                sorting.wins[examples, size] * floor.wins[tokens, steps]
            )
    first, second = (Counter(map(len, half.plays())) for half in (task.sorting, task.floor))
    plays = sum(first[a] * second[b] for a, b in product(first, second) if a + b <= task.limit)
    return Proof(plays, dict(wins), sorting.solution + floor.solution)
