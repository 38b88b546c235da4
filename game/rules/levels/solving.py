"""Solving a lesson or a level file, and measuring how often random play wins a star.

A solution is the level's moves, as a link holds them. Each is scored by playing it.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, product
from random import Random
from typing import Any, NamedTuple

from game.rules.levels.card_tree import cards_as_moves, plan_of
from game.rules.levels.examples import joined
from game.rules.levels.goals import stars
from game.rules.levels.kinds import starting
from game.rules.levels.level import Level
from game.rules.levels.play import Play
from game.rules.levels.rewards import Finale, Rewarding
from game.rules.levels.sorting import Building, Guessing, Shopping
from game.rules.levels.suppliers import VANS, Ordering
from game.rules.levels.walks import NOTCHES, Estimating
from learning.errors import InputError
from learning.trees.pruning import chi2_pruning
from learning.trees.smallest import smallest_tree
from learning.work import finish

_MOST_TRIES = 20_000
_RANDOM_PLAYS = 200
_RANDOM_PRACTICES = 40  # each trains an agent


class Proof(NamedTuple):
    par: float  # what the third star asks for
    solution: list[Any]
    random_wins: float
    stars: int  # that the solution wins: 3, unless the search found no such moves


def prove(level: Level) -> Proof:
    play, random = finish(starting(level)), Random(0)
    won, solution = -1, []
    for moves in islice(_promising(play), _MOST_TRIES):
        if (now := stars_for(play, moves)) > won:
            won, solution = now, moves
        if won == 3:
            break
    plays = _RANDOM_PRACTICES if isinstance(play, Rewarding | Finale) else _RANDOM_PLAYS
    wins = sum(stars_for(play, _random(play, random)) > 0 for _ in range(plays))
    return Proof(play.targets[-1].value, solution, wins / plays, won)


def stars_for(play: Play, moves: list[Any]) -> int:
    play.restore(moves)
    return stars(play.targets, play.outcome())


def _promising(play: Play) -> Iterator[list[Any]]:
    """Moves that may win, the likeliest first."""
    match play:
        case Building():
            yield from _small_trees(play)
        case Guessing():
            plan = plan_of(tree := smallest_tree(play.samples, size="depth"))
            address: tuple[int, ...] = ()
            while sizes := [child.size for child in tree.at(address).children]:
                address = (*address, sizes.index(max(sizes)))
            yield [cards_as_moves({a: q for a, q in plan.items() if a == address[: len(a)]})]
        case Shopping():
            for count in range(1, play.coins + 1):
                yield from map(list, combinations(range(len(play.samples)), count))
        case Estimating():
            yield from ([len(play.walks), guess] for guess in _guesses(play))
        case Rewarding():
            settings = list(islice(product(*_notches(play)), _MOST_TRIES))
            yield from map(list, Random(0).sample(settings, min(len(settings), 300)))
        case Ordering():
            yield from ([0, *[van] * play.orders] for van in VANS)
        case Finale():
            halves = product(_promising(play.driving), list(_small_trees(play.sorting)))
            yield from ([cards, dials] for dials, cards in halves)


def _small_trees(play: Building) -> Iterator[list[Any]]:
    assert play.machine
    trees = [play.machine, finish(chi2_pruning(play.machine))]
    with suppress(InputError):  # The rows contradict each other, or allow too many trees.
        if any(goal.measure == "asked" for goal in play.level.goals):
            trees.append(smallest_tree(play.samples, play.settings, "asked"))
        else:
            trees.append(smallest_tree(joined(play.samples, play.deliveries), play.settings))
    for tree in trees:
        cards = cards_as_moves(plan_of(tree))
        yield [[[at, play.samples.index(tree.columns[n].name), value] for at, n, value in cards]]


def _random(play: Play, random: Random) -> list[Any]:
    """Legal moves, made with no thought."""
    match play:
        case Building() | Guessing():
            return _random_cards(play, random)
        case Shopping():
            return random.sample(range(len(play.samples)), random.randint(1, play.coins))
        case Estimating():
            return [len(play.walks), random.choice(_guesses(play))]
        case Rewarding():
            return [random.choice(values) for values in _notches(play)]
        case Ordering():
            return [0, *(random.choice(VANS) for _ in range(play.orders))]
        case _:
            assert isinstance(play, Finale)
            return [_random(play.sorting, random), _random(play.driving, random)]


def _random_cards(play: Building | Guessing, random: Random) -> list[Any]:
    """Cards until no tray waits; or, in a tree that comes grown, a few prunings."""
    cards = play.cards
    cards.reset()
    for _ in range(random.randint(1, 3) if cards.used else 0):
        if cards.used:
            cards.select(random.choice(list(cards.history.now)))
            cards.prune()
    while not cards.history.first and cards.used < cards.most and cards.hand:
        question = random.choice(cards.hand)[0]
        if isinstance(play, Guessing):
            play.ask(question)
            continue
        cards.ask(question)
        if not cards.waiting:
            break
        cards.move_on()
    return [cards_as_moves(cards.history.now)]


def _guesses(play: Estimating) -> list[float]:
    return [round(play.low + n * (play.high - play.low) / NOTCHES, 9) for n in range(NOTCHES + 1)]


def _notches(play: Rewarding) -> list[list[float]]:
    return [
        [min(high, round(low + n * step, 9)) for n in range(round((high - low) / step) + 1)]
        for low, high, step in (dial.span for dial in play.dials)
    ]
