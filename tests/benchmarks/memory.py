"""Memory over a long visit, in Chromium: `python -m tests.benchmarks.memory`."""

from itertools import cycle, islice

from game.scenes.places import PLACES
from tests.browser.player import playing

ROUNDS, DELIVERIES, CHANGES = 5, 400, 40


def main(player):
    player.open("warehouse?seed=1")
    session = player.context.new_cdp_session(player.page)
    session.send("Performance.enable")
    print("| Deliveries | Changes of place | Python objects | WebAssembly, MB | Script, MB | DOM |")
    print("|---|---|---|---|---|---|")
    for done in range(1, ROUNDS + 1):
        for place in [*islice(cycle(PLACES), 1, CHANGES), "warehouse"]:
            player.page.evaluate("link => { location.hash = link }", place)
            player.wait_for_scene(place)
            player.wait_until_still()
        for _ in range(DELIVERIES):
            player.page.keyboard.press("Space")
            player.press("Enter")
        player.wait_for_text(f"{done * DELIVERIES} shelved")
        session.send("HeapProfiler.collectGarbage")
        page = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        objects = player.python("import gc; gc.collect(); len(gc.get_objects())")
        heap = player.page.evaluate("sweetSorter.python._module.HEAP8.length")
        print(
            f"| {done * DELIVERIES:,} | {done * CHANGES} | {objects:,} | {heap / 1e6:.0f} "
            f"| {page['JSHeapUsedSize'] / 1e6:.1f} | {page['Nodes']:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    with playing() as player:
        main(player)
