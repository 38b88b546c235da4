"""The best cut of a strip by Gini, found from where the rarer of two classes lies.

Take the cuts that have k of the rarer rows below them. The score is convex, so the best of these
has the fewest other rows below it, or the most: it comes just after the k-th rarer row, or just
before the next. That makes two candidates for each rarer row, however many rows and runs there
are. If equal values close a candidate, its score still limits the others with its k.
"""

from itertools import accumulate

from learning.trees.fast.sweeps import Cut
from learning.trees.impurity import ROUNDING


def around_rarer(rarer: bytes, is_open: bytes, n: int, few: int, floor: float) -> list[Cut]:
    """The best cuts, if they gain something and reach the floor. Both strings have a byte a row."""
    more, scale = n - few, 2 / n
    gaps = list(map(len, rarer.split(b"\1")))
    gaps[few::few] = [gap - more for gap in gaps[few::few]]  # each run counts from 0 again
    others = list(accumulate(gaps))  # before each rarer row of each run
    others.pop()
    candidates = []
    for k in range(few):
        rising = sorted(others[k::few])
        fewest, most = rising[0], rising[-1]
        if (excess := (k + 1) * more - fewest * few) > 0:
            size = k + 1 + fewest
            if (score := excess * excess / (size * (n - size)) * scale) >= floor:
                candidates.append((score, k + 1, k, fewest))
        if (excess := most * few - k * more) > 0:
            size = k + most
            if (score := excess * excess / (size * (n - size)) * scale) >= floor:
                candidates.append((score, k, k, most))
    candidates.sort(reverse=True)

    slack = ROUNDING * n
    cuts: list[Cut] = []
    for score, below, k, extreme in candidates:
        if score < floor:
            break
        in_runs = others[k::few]
        run, size = in_runs.index(extreme), below + extreme
        if not is_open[run * n + size]:
            run, size = _nearest_open(is_open, n, below, in_runs, after=below > k)
            excess = below * n - size * few
            if not 0 < size < n or (excess if below > k else -excess) <= 0:
                continue
            score = excess * excess / (size * (n - size)) * scale
        if score >= floor:
            if score - 2 * slack > floor:
                floor, cuts = score - slack, []
            cuts.append((score, run, size))
    return cuts


def _nearest_open(
    is_open: bytes, n: int, below: int, in_runs: list[int], after: bool
) -> tuple[int, int]:
    """The run and place of the earliest open cut after some rows, or the latest one before them.

    It may have passed more rarer rows. Then it is scored too low here, and rightly under its own k.
    """
    starts = zip(range(0, len(is_open), n), in_runs)  # noqa: B905
    if after:
        is_open += b"\1"  # the end of the last run
        places = [is_open.find(1, s + below + rows) - s for s, rows in starts]
    else:
        places = [is_open.rfind(1, s, s + below + rows + 1) - s for s, rows in starts]
    place = min(places) if after else max(places)
    return places.index(place), place
