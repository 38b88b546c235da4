"""The campaign's frames in Chromium: `python -m tests.benchmarks.campaign [--quick]`."""

import sys

from tests.benchmarks.frames import Journey, measure
from tests.browser.player import playing

JOURNEYS = {
    "The Warehouse, to compare": Journey("warehouse?seed=1", "Space 4s"),
    "The shop": Journey("levels?level=shop", "hover"),
    "First order": Journey("levels?level=hearts&moves=s4,s7", "t 4.5s"),
    "Opening night": Journey("levels?level=opening-night", "t 3s"),
    "Three robots": Journey("levels?level=the-trio&moves=x0,x1,y2,y3,z4,z5", "t 3s"),
    "A floor": Journey("levels?level=scanner&moves=p3", "t 3s"),
    "The van": Journey("levels?level=roadworks&moves=d0,d2,d1,d1,d2,d0", "t 4s"),
    "The finale": Journey("levels?level=ribbon&moves=s0,s1,t3", "t 5.5s"),
    "Daily": Journey("levels?level=daily", "hover"),
}


def main(arguments):
    with playing() as player:
        print("| Page | Density | Frames | Median, ms | 95th percentile, ms | Longest, ms |")
        print("|---|---|---|---|---|---|")
        for density in (2,) if "--quick" in arguments else (1, 2):
            player.open(density=density).wait_until_still()
            player.page.wait_for_timeout(2000)  # the other places' code arrives
            for name, journey in JOURNEYS.items():
                count, middle, top, most = measure(player, journey)
                print(f"| {name} | {density} | {count} | {middle:.1f} | {top:.1f} | {most:.0f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
