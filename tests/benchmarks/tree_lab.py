"""The Tree Lab in Chromium: from a dropped file to its tree, and moving a 2,000-node tree.

    python -m tests.benchmarks.tree_lab [FILE.csv ...]

Each file is dropped on a newly opened lab, three times. The clock is the page's own, and stops
when the finished tree has been drawn. CPU time is that of the page's main thread, which a busy
machine disturbs less. A freeze is the work of one frame.
"""

import sys
from base64 import b64encode
from pathlib import Path
from statistics import median, quantiles

from tests.browser.player import playing

ROUNDS = 3
PREPARE = """async ([name, content]) => {
    window.dropped = new DataTransfer();
    dropped.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name));
}"""
DROP = """() => new Promise(resolve => {
    const log = document.getElementById('console'), start = performance.now();
    new MutationObserver(() => {
        if (/Grown: |Problem: |Error: /.test(log.textContent)) resolve(performance.now() - start);
    }).observe(log, {childList: true, subtree: true, characterData: true});
    const drop = new DragEvent('drop', {dataTransfer: dropped, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
})"""


def all_frames(player):
    return player.frame_times() + player.frame_times(drawn=False)


def drop(player, path):
    """Seconds to the tree, CPU seconds, the longest frame until all is still, and the tree."""
    player.open("trees")
    player.wait_for_text("Will we wait")
    player.page.evaluate(PREPARE, [path.name, b64encode(path.read_bytes()).decode()])
    session = player.context.new_cdp_session(player.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    all_frames(player)
    before = cpu()
    seconds, used = player.page.evaluate(DROP) / 1000, cpu() - before
    tree = player.wait_for_log("Grown: ", seconds=1).rpartition(": ")[2]
    player.wait_until_still()
    player.page.evaluate("localStorage.clear()")
    return seconds, used, max(all_frames(player)), tree


def moving(player):
    """Each kind of movement, and its frames' times."""
    player.open("trees?table=parity&size=10&step=end")  # 2,047 nodes
    player.wait_for_log("Grown: ")
    player.wait_until_still()
    all_frames(player)
    for notch in [-120] * 30 + [120] * 30:
        player.wheel("The growing tree", notch, at=(0.4, 0.6))
    yield "Zoom, from all of it to one node and back", player.frame_times()
    for notches, title in ((3, "Pan, from afar"), (12, "Pan, halfway in"), (9, "Pan, close up")):
        for _ in range(notches):
            player.wheel("The growing tree", -120, at=(0.4, 0.6))
        all_frames(player)
        player.drag("The growing tree", (0.8, 0.6), (0.1, 0.4), steps=40)
        yield title, player.frame_times()


def main(paths):
    with playing() as player:
        print(f"| Median of {ROUNDS} | Tree | Drop to tree | CPU time | Longest frame |")
        print("|---|---|---|---|---|")
        for path in map(Path, paths):
            runs = [drop(player, path) for _ in range(ROUNDS)]
            seconds, used, freeze = (median(run[n] for run in runs) for n in range(3))
            tree = runs[0][3].rstrip(".")
            print(f"| {path.name} | {tree} | {seconds:.2f} s | {used:.2f} s | {freeze:.0f} ms |")
        print("\n| 2,047 nodes | Median frame | 95th percentile | Longest |\n|---|---|---|---|")
        for title, times in moving(player):
            high = quantiles(times, n=20)[-1]
            print(f"| {title} | {median(times):.1f} ms | {high:.1f} ms | {max(times):.1f} ms |")


if __name__ == "__main__":
    main(sys.argv[1:])
