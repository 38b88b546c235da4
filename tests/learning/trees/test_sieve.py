"""The sieve's rounded grades never hide the best question."""

from fractions import Fraction
from random import Random

import pytest

from learning.trees.fast.sieve import Sieve, sift_runs


def score(count, size, few, n):
    return Fraction((count * n - size * few) ** 2, size * (n - size))


def best_of(sides, few, n):
    """The places of the sides that score best and split most evenly."""
    marks = [(score(a, s, few, n), s * (n - s)) if 0 < s < n else (-1, 0) for a, s in sides]
    return [place for place, mark in enumerate(marks) if mark == max(marks) and mark[1]]


def test_close_rivals_are_told_apart_at_every_size():
    random, sieve = Random(0), Sieve(())
    for n in range(2, 256):
        for few in {1, n // 2, *[random.randint(1, n // 2) for _ in range(3)]}:
            counts = [(random.randint(0, few), random.randint(0, n - few)) for _ in range(40)]
            edges = [(0, 1), (1, 0), (few, n - few - 1), (few - 1, n - few), (few, 0), (0, 0)]
            sides = [(a, a + b) for a, b in counts + edges]
            sides.sort(key=lambda side: 0 < side[1] < n and score(*side, few, n))
            start = random.randrange(len(sides))
            sides = random.sample(rivals := sides[start : start + 6], len(rivals))
            rarer = int.from_bytes(bytes(a for a, _ in sides), "little")
            _, tied = sieve.sift(rarer, bytes(size for _, size in sides), few, n)
            expected = best_of(sides, few, n)
            assert set(tied) <= set(expected)
            assert sorted(tied)[:1] == expected[:1]


@pytest.mark.parametrize("n", [2, 9, 256, 257, 600, 2039, 2040])
def test_runs_give_their_best_cuts_or_say_that_they_cannot(n):
    random = Random(n)
    for few in {1, 2, 63, 64, 127, 128, 129, n // 3, n // 2} & set(range(1, n // 2 + 1)):
        for lean in 0, 0.2, -0.2, 9, -9:  # how far the rarer class is drawn to one end
            labels = [1] * few + [0] * (n - few)
            runs = [sorted(labels, key=lambda rare: random.random() + lean * rare) for _ in "ab"]
            is_open = bytes(random.random() < 0.7 for _ in range(2 * n))
            scores = {}
            for number, run in enumerate(runs):
                count = 0
                for size in range(1, n):
                    count += run[size - 1]
                    if is_open[number * n + size]:
                        scores[number, size] = (count * n - size * few) ** 2 / (size * (n - size))
            cuts = sift_runs(bytes(runs[0] + runs[1]), is_open, n, few, 0.0)
            if cuts is None:
                assert lean
                assert few >= 128
            else:
                best = max(scores.values(), default=0)
                assert {cut[1:] for cut in cuts} == {at for at in scores if scores[at] == best}
