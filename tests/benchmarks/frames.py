"""The work in a frame, for every place, in Chromium: `python -m tests.benchmarks.frames [PLACE…]`.

One visit goes through all places, so each change of place counts, with its imports. *Opening* is
the longest frame from following the link until the place is still. *Jobs* is the longest frame of
its long work. The percentiles are over the frames drawn while it is played by keyboard.
"""

import sys
from statistics import median, quantiles
from typing import NamedTuple

from tests.browser.player import playing


class Journey(NamedTuple):
    link: str
    play: str  # keys, and seconds to watch
    jobs: str = ""  # keys that start long work first


JOURNEYS = {
    "Warehouse": Journey("warehouse?seed=1", "Space Space 16s"),
    "Levels: a shift": Journey("levels?level=first-order", "1s 2 1s Space 10s"),
    "Levels: 27 sweets": Journey("levels?level=all-sweets", "1s " + "1 0.6s " * 10),
    "Levels: Rush hour": Journey("levels?level=rush&seed=1", "Space 10s"),
    "Tree Lab": Journey("trees", "Space 1s " * 10),
    "Tree Lab: deliveries": Journey("trees?table=deliveries&algorithm=cart&tab=grow", "p 8s p"),
    "Grid Lab": Journey("grid", "p 6s p"),
    "Grid Lab: a race": Journey("grid?race=cliff", "p 6s p"),
    "Learning to fly": Journey("drive", "8s", jobs="g"),
    "Chess endgame": Journey("chess", "l 0.5s 1 0.5s 2 0.5s Space 0.5s " * 4),
    "Expert system": Journey("consult", ("1 0.4s " * 7 + "Space ") * 2),
}


def act(player, script):
    for word in script.split():
        if word[0].isdigit() and word.endswith("s"):
            player.page.wait_for_timeout(float(word[:-1]) * 1000)
        else:
            player.press(word)


def longest(player):
    return max([0, *player.frame_times(), *player.frame_times(drawn=False)])


def wait_for_jobs(player):
    player.page.wait_for_timeout(500)
    player.wait_for(lambda: not {"Cancel", "Opening…"} & set(player.labels()), "the jobs to end")


def measure(player, journey):
    longest(player)
    player.page.evaluate("link => { location.hash = link }", journey.link)
    wait_for_jobs(player)
    opening = longest(player)
    act(player, journey.jobs)
    wait_for_jobs(player)
    jobs = longest(player)
    act(player, journey.play)
    frames = player.frame_times()
    high = quantiles(frames, n=20, method="inclusive")[-1]
    return len(frames), median(frames), high, max(opening, jobs, *frames)


def main(wanted):
    chosen = {n: j for n, j in JOURNEYS.items() if not wanted or j.link.startswith(tuple(wanted))}
    with playing() as player:
        print("| Place | Density | Frames | Median, ms | 95th percentile, ms | Longest, ms |")
        print("|---|---|---|---|---|---|")
        for density in (1, 2):
            player.open(density=density).wait_until_still()
            player.page.wait_for_timeout(2000)  # the other places' code arrives
            for name, journey in chosen.items():
                count, middle, high, most = measure(player, journey)
                cells = name, density, count, f"{middle:.1f}", f"{high:.1f}", f"{most:.0f}"
                print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
