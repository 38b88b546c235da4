"""The work in a frame, for every place, in Chromium: `python -m tests.benchmarks.frames [PLACE…]`.

One visit goes through all places, so each change of place counts, with its imports. The longest
frame includes opening the place and its long jobs. The median is over the frames drawn in play.
Some work is left for a frame that draws nothing, or is done between frames. So the 95th percentile
is taken over the frames drawn, and again with all such work that took a millisecond or more; the
higher one counts.

`--more` plays other tabs and levels instead, also with the mouse and by typing.
"""

import sys
from statistics import median, quantiles
from typing import NamedTuple

from tests.browser.player import playing


class Journey(NamedTuple):
    link: str
    play: str  # keys, seconds to watch, and gestures such as "wheel:The_rules"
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
MORE = {
    "Warehouse: mouse": Journey(
        "warehouse?seed=2&numbers=1", "hover Space drag:The_robot's wheel:The_robot's"
    ),
    "Levels: the map": Journey("levels?level=map", "hover"),
    "Levels: a threshold": Journey("levels?level=scales", "hover 2 1s drag:Cut Space 4s"),
    "Levels: pruning": Journey("levels?level=noisy-scale", "hover " + "ArrowDown 0.4s " * 8),
    "Levels: rewards": Journey("levels?level=spill", "hover Space 6s"),
    "Practice: the working": Journey("practice?topic=id3-tree&n=1&working=1", "hover wheel:Answer"),
    "Tree Lab: data": Journey("trees?table=deliveries&tab=data", "hover wheel:The_table"),
    "Tree Lab: build": Journey("trees?table=restaurant&tab=build", "hover " + "Space 0.7s " * 6),
    "Tree Lab: classify": Journey("trees?table=deliveries&tab=classify", "Space 1.5s " * 4),
    "Tree Lab: prune": Journey("trees?table=deliveries&tab=prune", "hover drag:Significance 1s"),
    "Tree Lab: evaluate": Journey("trees?table=deliveries&tab=evaluate", "hover Space 2s hover"),
    "Tree Lab: compare": Journey("trees?table=sweets&tab=compare", "hover Space 1s Space 1s"),
    "Tree Lab: a dialog": Journey("trees?table=restaurant&tab=grow", "o 0.5s hover Escape"),
    "Chess: mouse": Journey("chess?tab=tree", "hover l 1s drag:The_features wheel:The_features"),
    "Expert system: mouse": Journey("consult", "hover wheel:The_rules type:Search"),
}


def hover(player, _):
    for n in range(80):
        player.page.mouse.move(30 + n * 47 % 1220, 20 + n * 8)
        player.settle()


def drag(player, label):
    player.drag(label, (0.8, 0.6), (0.2, 0.5), steps=40)


def wheel(player, label):
    for notch in [100] * 15 + [-100] * 25:
        player.wheel(label, notch)


def type_in(player, label):
    player.click(label)
    player.page.keyboard.type("box = tin and size", delay=120)


GESTURES = {"hover": hover, "drag": drag, "wheel": wheel, "type": type_in}


def high(drawn, undrawn):
    busy = drawn + [time for time in undrawn if time >= 1]
    return max(quantiles(times, n=20, method="inclusive")[-1] for times in (drawn, busy))


def act(player, script):
    for word in script.split():
        gesture, _, label = word.partition(":")
        if gesture in GESTURES:
            GESTURES[gesture](player, label.replace("_", " "))
        elif word[0].isdigit() and word.endswith("s"):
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
    frames, undrawn = player.frame_times(), player.frame_times(drawn=False)
    return len(frames), median(frames), high(frames, undrawn), max(opening, jobs, *frames, *undrawn)


def main(arguments):
    journeys = MORE if "--more" in arguments else JOURNEYS
    wanted = tuple(word for word in arguments if word != "--more")
    chosen = {n: j for n, j in journeys.items() if not wanted or j.link.startswith(wanted)}
    with playing() as player:
        print("| Place | Density | Frames | Median, ms | 95th percentile, ms | Longest, ms |")
        print("|---|---|---|---|---|---|")
        for density in (1, 2):
            player.open(density=density).wait_until_still()
            player.page.wait_for_timeout(2000)  # the other places' code arrives
            for name, journey in chosen.items():
                count, middle, top, most = measure(player, journey)
                cells = name, density, count, f"{middle:.1f}", f"{top:.1f}", f"{most:.0f}"
                print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
