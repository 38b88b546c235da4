"""The Grid Lab in Chromium: `python -m tests.benchmarks.grid_lab [DENSITY]`."""

import sys
from time import perf_counter

from game.links import pack
from learning.grids.text import world_text
from learning.grids.world import World
from tests.benchmarks.frames import high, longest
from tests.browser.player import playing

WALLS = frozenset((10, row) for row in range(1, 22))
LARGE = World(30, 30, walls=WALLS, exits={(30, 30): 1, (30, 1): -1}, slip=0.2, step_reward=-0.01)


def visit(player, link):
    """Follow a link, and give the longest frame on the way."""
    player.frame_times()
    player.page.evaluate("link => { location.hash = link }", link)
    player.settle()
    player.wait_until_still()
    return longest(player)


def playing_time(player):
    player.press("p")
    player.page.wait_for_timeout(4000)
    return high(player.frame_times(), player.frame_times(drawn=False))


def main(player, density=1):
    player.open("grid", density=density).wait_until_still()
    session = player.context.new_cdp_session(player.page)
    session.send("Performance.enable")

    def busy():
        """The page's own processor time, which other work on the machine does not stretch."""
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    print("| 10,000 `random-walk` episodes | Seconds | Processor seconds | Longest frame, ms |")
    print("|---|---|---|---|")
    for agent in ("lms", "td", "adp"):
        visit(player, f"grid?agent={agent}&seed=1")
        began, used = perf_counter(), busy()
        player.press("f")
        player.wait_for_log(f"{agent.upper()}: 10,000 episodes")
        seconds, used = perf_counter() - began, busy() - used
        print(f"| {agent} | {seconds:.2f} | {used:.2f} | {longest(player):.0f} |")

    print("\n| Milliseconds | Opening | Play, p95 | Longest at full speed | Play after it, p95 |")
    print("|---|---|---|---|---|")
    large = f"map={pack(world_text(LARGE))}"
    for name, link in {
        "LMS": "agent=lms",
        "Q-learning, with wedges": "agent=q&layer=q",
        "The cliff race": "race=cliff",
        "30×30, Q-learning": f"agent=q&{large}",
        "30×30, a race of three": f"race=explore&gamma=0.99&{large}",
    }.items():
        opening = visit(player, f"grid?{link}")
        fresh = playing_time(player)
        player.press("f")
        player.page.wait_for_timeout(2000)
        full = longest(player)
        player.press("Space")  # which stops it
        player.wait_until_still()
        full, later = max(full, longest(player)), playing_time(player)
        player.press("r")
        print(f"| {name} | {opening:.0f} | {fresh:.1f} | {full:.0f} | {later:.1f} |")

    visit(player, f"grid?mode=solve&{large}")
    print(f"\nPlaying value iteration on 30×30: p95 {playing_time(player):.1f}")

    visit(player, f"grid?mode=edit&{large}")
    player.drag("The world", (0.45, 0.2), (0.9, 0.7), steps=60)
    player.wait_until_still()
    frames, undrawn = player.frame_times(), player.frame_times(drawn=False)
    print(f"\nPainting walls on 30×30: p95 {high(frames, undrawn):.1f}, longest {max(frames):.0f}")


if __name__ == "__main__":
    with playing() as player:
        main(player, *map(int, sys.argv[1:]))
