"""Cold start and download, beside a page that only calls stock `loadPyodide()`.

    python -m tests.benchmarks.start [ROUNDS]

Each round opens both pages, in turn, in a new Chromium with empty caches, from loopback. Times are
the page's own, from navigation. Sizes are those that a host which gzips would send.
"""

import gzip
import sys
from statistics import median
from urllib.parse import urlsplit

from tests.browser.player import chromium, serving
from web.site import runtime
from web.site.release import build_site

STOCK_FILES = ("pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
STOCK_PAGE = b"""<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.js";
await loadPyodide({ indexURL: new URL(".", location).href });
performance.mark("ready");
</script>"""
WHEN_READY = """() => new Promise(resolve => new PerformanceObserver(marks => {
    const [ready] = marks.getEntriesByName("ready");
    if (!ready) return;
    const resources = performance.getEntriesByType("resource");
    const before = resources.filter(resource => resource.startTime < ready.startTime);
    resolve([ready.startTime / 1000, before.map(resource => resource.name)]);
}).observe({type: "mark", buffered: true}))"""


def stock_site():
    folder = runtime.pyodide()
    files = {name: (folder / name).read_bytes() for name in STOCK_FILES}
    return files | {"pyodide.js": (folder / "pyodide.mjs").read_bytes(), "index.html": STOCK_PAGE}


def cold_start(site):
    """Seconds to ready, seconds of the page's main thread, and the paths fetched by then."""
    with serving(site) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.wait_for_timeout(1500)  # The browser's own start is no part of either page's.
        page.goto(server.address, wait_until="commit")
        seconds, addresses = page.evaluate(WHEN_READY)
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    paths = {"index.html", *(urlsplit(address).path[1:] for address in addresses)}
    return seconds, metrics["ThreadTime"], paths & site.keys()


def gzipped_megabytes(site, paths):
    return sum(min(len(site[path]), len(gzip.compress(site[path], 6))) for path in paths) / 1e6


def main(rounds=7):
    ours, stock = build_site(), stock_site()
    runs = [(cold_start(ours), cold_start(stock)) for _ in range(rounds)]
    print(f"| Median of {rounds} | Sweet Sorter | Stock `loadPyodide()` | Ratio (range) |")
    print("|---|---|---|---|")
    for column, title in enumerate(("Cold start to ready", "Main thread's CPU time")):
        a, b = (median(run[side][column] for run in runs) for side in (0, 1))
        ratios = sorted(mine[column] / other[column] for mine, other in runs)
        spread = f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"| {title} | {a:.2f} s | {b:.2f} s | {spread} |")
    a, b = gzipped_megabytes(ours, runs[0][0][2]), gzipped_megabytes(stock, runs[0][1][2])
    print(f"| Gzipped, before ready | {a:.2f} MB | {b:.2f} MB, without pygame-ce | {a / b:.2f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
