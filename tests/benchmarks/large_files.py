"""Large files dropped on the Tree Lab in Chromium, and the longest that the page stands still.

    python -m tests.benchmarks.large_files [NAME ...]

The names are those of `table_files.py`. After the drop comes every tab's work on that table, and
the expert system's. A freeze is the longest gap between two of the page's frames, so it includes
collecting garbage.
"""

import sys
from time import perf_counter

from tests.benchmarks.table_files import FILES
from tests.browser.player import Player, chromium, serving
from web.site.release import build_site

MOST_GROWING, MOST_WATCHING = 30, 4  # seconds; longer jobs are left for the next step
STEPS = {  # keys, and labels to click
    "Step": ["Close what was read", "Gain of", "Close", "ArrowLeft", "Home", "ArrowRight"],
    "Keep": ["k", "Download the table", "Saved tree", "SVG", "Python", "Close"],
    "Build": ["3", "Space"],
    "Classify": ["4"],
    "Prune": ["5", "Space", "Space"],
    "Evaluate": ["6", "Space", "Space", "Space", "Space"],
    "Compare": ["7"],
    "Forest": ["8"],
    "Another table": ["o", "restaurant"],
    "Expert system": ["Showcases", "Expert system", "drop", "u", "u", "w", "Search the rules", "a"],
}
WATCH = """async path => {
    window.dropped = new DataTransfer();
    dropped.items.add(new File([await (await fetch(path)).blob()], path));
    let before = performance.now();
    window.freeze = 0;
    requestAnimationFrame(function look() {
        [freeze, before] = [Math.max(freeze, performance.now() - before), performance.now()];
        requestAnimationFrame(look);
    });
}"""
DROP = """() => {
    const drop = new DragEvent('drop', {dataTransfer: dropped, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
}"""
REST = """seconds => new Promise(resolve => {
    const end = performance.now() + 1000 * seconds;
    let frames = -1;
    const timer = setInterval(() => {
        if (frames === sweetSorter.frames || performance.now() > end) resolve(clearInterval(timer));
        frames = sweetSorter.frames;
    }, 200);
})"""
OPENED = "() => /Opened |Problem: |Error: /.test(document.getElementById('console').textContent)"


def freeze(player):
    return player.page.evaluate("[freeze, freeze = 0][0]")


def act(player, word):
    if len(word) == 1 or word in ("Space", "Home", "ArrowLeft", "ArrowRight"):
        player.press(word)
    elif word == "drop":
        player.page.evaluate(DROP)
    elif any(label.startswith(word) for label in player.labels()):  # the tree may be unfinished
        player.click(word)
    player.page.evaluate(REST, MOST_GROWING if word == "drop" else MOST_WATCHING)


def tour(player, name):
    """The seconds until the table is open, and then the longest freeze in each step."""
    player.page.evaluate(WATCH, name)
    player.wait_until_still()
    freeze(player)
    began = perf_counter()
    player.page.evaluate(DROP)
    player.page.wait_for_function(OPENED, polling=100, timeout=0)
    yield f"{perf_counter() - began:.1f} s"
    player.wait_for_log("Opened ", seconds=1)
    yield f"{freeze(player):.0f}"
    player.page.evaluate(REST, MOST_GROWING)
    yield f"{freeze(player):.0f}"
    for words in STEPS.values():
        for word in words:
            act(player, word)
        yield f"{freeze(player):.0f}"


def main(names):
    print("| File | MB | Read in | Freezes, ms: Read | Grow |", " | ".join(STEPS), "|")
    print("|---" * (5 + len(STEPS)) + "|")
    for name in names or FILES:
        content = FILES[name]()
        with serving(build_site() | {name: content}) as server, chromium() as browser:
            player = Player(browser, server.address).open("trees")
            player.wait_for_text("Will we wait")
            figures = " | ".join(tour(player, name))
        print(f"| {name} | {len(content) / 1e6:.0f} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
