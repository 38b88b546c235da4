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
DROP = """seconds => new Promise(resolve => {
    const log = document.getElementById('console'), start = performance.now();
    let [before, opened, reading, growing] = [start, 0, 0, 0];
    const drop = new DragEvent('drop', {dataTransfer: dropped, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
    requestAnimationFrame(function look() {
        const now = performance.now();
        if (opened) growing = Math.max(growing, now - before);
        else reading = Math.max(reading, now - before);
        if (/Opened |Problem: |Error: /.test(log.textContent)) opened ||= now;
        before = now;
        if (!opened || now < opened + 1000 * seconds) requestAnimationFrame(look);
        else resolve([(opened - start) / 1000, reading, growing]);
    });
})"""


def drop(player, name):
    """Seconds until the table is open, the longest freeze by then, and the longest after it."""
    player.open("trees")
    player.wait_for_text("Will we wait")
    player.page.evaluate(FETCH, name)
    player.wait_until_still()
    figures = player.page.evaluate(DROP, GROWING_SECONDS)
    player.wait_for_log("Opened ", seconds=1)
    return figures


def main(names):
    print(f"| File | MB | Read in | Longest freeze | In the next {GROWING_SECONDS} s, growing |")
    print("|---|---|---|---|---|")
    for name in names or FILES:
        content = FILES[name]()
        with serving(build_site() | {name: content}) as server, chromium() as browser:
            seconds, freeze, later = drop(Player(browser, server.address), name)
        figures = f"{len(content) / 1e6:.0f} | {seconds:.1f} s | {freeze:.0f} ms | {later:.0f} ms"
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
