"""Large files dropped on the Tree Lab in Chromium, and the longest that the page stands still.

    python -m tests.benchmarks.large_files [NAME ...]

The names are those of `table_files.py`. A freeze is the longest gap between two of the page's
frames, so it includes taking in the bytes and collecting garbage.
"""

import sys

from tests.benchmarks.table_files import FILES
from tests.browser.player import Player, chromium, serving
from web.site.release import build_site

GROWING_SECONDS = 10
FETCH = """async path => {
    window.dropped = new DataTransfer();
    dropped.items.add(new File([await (await fetch(path)).blob()], path));
}"""
DROP = """() => {
    const drop = new DragEvent('drop', {dataTransfer: dropped, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
}"""
UNTIL = """([pattern, seconds]) => new Promise(resolve => {
    const log = document.getElementById('console'), start = performance.now();
    let [before, longest] = [start, 0];
    requestAnimationFrame(function look() {
        const now = performance.now();
        [before, longest] = [now, Math.max(longest, now - before)];
        const over = log.textContent.match(pattern) || now > start + 1000 * seconds;
        if (over) resolve([(now - start) / 1000, longest]);
        else requestAnimationFrame(look);
    });
})"""


def drop(player, name):
    """Seconds and the longest freeze: until the table is open, and then while its tree grows."""
    player.open("trees")
    player.wait_for_text("Will we wait")
    player.page.evaluate(FETCH, name)
    player.wait_until_still()
    player.page.evaluate(DROP)
    reading = player.page.evaluate(UNTIL, ["Opened |Problem: |Error: ", 600])
    player.wait_for_log("Opened ", seconds=1)
    return reading, player.page.evaluate(UNTIL, ["Grown: ", GROWING_SECONDS])


def main(names):
    print(f"| File | MB | Read in | Longest freeze | In the next {GROWING_SECONDS} s, growing |")
    print("|---|---|---|---|---|")
    for name in names or FILES:
        content = FILES[name]()
        with serving(build_site() | {name: content}) as server, chromium() as browser:
            (seconds, freeze), (_, later) = drop(Player(browser, server.address), name)
        figures = f"{len(content) / 1e6:.0f} | {seconds:.1f} s | {freeze:.0f} ms | {later:.0f} ms"
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
