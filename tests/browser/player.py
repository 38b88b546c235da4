"""Play the built game in Chromium, with real keys, clicks and touches.

In a test (`pytest --browser`), ask for the `player` fixture. In a script, run from the repository's
root with `PYTHONPATH=.`:

    from tests.browser.player import playing

    with playing() as player:
        player.open("trees?v=1&table=dice", size=(390, 844), density=2, touch=True)
        player.press("Space")                  # Playwright's names: "Tab", "ArrowLeft", "Control+z"
        player.click("Next")                   # a control's label, or the start or a part of it
        player.tap("The tree", at=(0.5, 0.1))  # `at` is a fraction of the control's box
        player.drag("Speed", (0.1, 0.5), (0.9, 0.5))
        player.type("Seed", "42")
        player.upload("Open a file", "a.csv", b"x,y\\n")
        player.drop("a.csv", b"x,y\\n")
        name, content = player.download("Save")
        player.wait_for_log("Recognised: ")    # returns the line
        player.wait_for_text("12 shelved")     # in any mirrored label, value or announcement
        player.screenshot("/tmp/shot.png")

Controls are found in the accessibility mirror, and pressed at their place on the canvas. `labels()`
lists them. Each action returns once the game has had a frame in which to answer it. `onlooker.py`
has all the ways to look and to wait.

An `Error: …` line in the log, an exception in the page or a request to another origin fails the
next wait, and the end of the test. Call `expect_errors()` first if that is the point.
"""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.onlooker import PATIENCE, Onlooker
from web.site.release import build_site
from web.site.server import SiteServer

# Tests never try Pyodide's download site, unless they are told to.
os.environ.setdefault("SWEET_SORTER_PYGAME", "source")

_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drop = new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
}"""


class Player(Onlooker):
    """One visitor, with storage of their own. `page` is Playwright's, for anything else."""

    def __init__(self, browser, address):
        super().__init__()
        self.browser = browser
        self.address = address
        self._device = None

    def open(self, link="", size=(1280, 720), density=1, touch=False, wait=True, **options):
        """Load the page afresh. Storage is kept unless the density, touch or `options` change.

        `options` are those of Playwright's `new_context`. Service workers are blocked by default.
        """
        self.prepare(size, density, touch, **options)
        self.page.goto("about:blank")
        self.page.goto(self.address + (f"#{link.lstrip('#')}" if link else ""), wait_until="commit")
        if wait:
            self.wait_until_ready()
        return self

    def prepare(self, size=(1280, 720), density=1, touch=False, **options):
        """Make `page` without loading anything, so that a test can add routes or scripts first."""
        device = {"device_scale_factor": density, "has_touch": touch, "service_workers": "block"}
        if device | options != self._device:
            if self.context:
                self.context.close()
            self._device = device | options
            self.context = self.browser.new_context(**self._device)
            self.context.set_default_timeout(PATIENCE * 1000)
            self.context.on("request", self._on_request)
            self.page = self.context.new_page()
            self.page.on("console", self._on_console)
            self.page.on("pageerror", lambda error: self.errors.append(f"In the page: {error}"))
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def reload(self):
        self.page.reload(wait_until="commit")
        self.wait_until_ready()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()  # the page learns of its size only at the end of a frame
        self.settle()

    def close(self):
        if self.context:
            self.context.close()
        self.check()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, label, at=(0.5, 0.5)):
        self.page.mouse.click(*self.point(label, at))
        self.settle()

    def tap(self, label, at=(0.5, 0.5)):
        """Needs `open(touch=True)`."""
        self.page.touchscreen.tap(*self.point(label, at))
        self.settle()

    def hover(self, label, at=(0.5, 0.5)):
        self.page.mouse.move(*self.point(label, at))
        self.settle()

    def wheel(self, label, dy, at=(0.5, 0.5)):
        self.hover(label, at)
        self.page.mouse.wheel(0, dy)
        self.settle()

    def drag(self, label, start=(0.5, 0.5), end=(0.5, 0.5), to=None, steps=6):
        """From `start` in one control to `end` in it, or in `to`. By finger on a touch screen."""
        (x0, y0), (x1, y1) = self.point(label, start), self.point(to or label, end)
        path = [(x0 + (x1 - x0) * n / steps, y0 + (y1 - y0) * n / steps) for n in range(steps + 1)]
        if self._device["has_touch"]:
            session = self.context.new_cdp_session(self.page)
            kinds = ["touchStart", *["touchMove"] * steps, "touchEnd"]
            for kind, points in zip(
                kinds, [[{"x": x, "y": y}] for x, y in path] + [[]], strict=True
            ):
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
                self.settle()
            session.detach()
            return
        self.page.mouse.move(x0, y0)
        self.page.mouse.down()
        for point in path:
            self.page.mouse.move(*point)
            self.settle()
        self.page.mouse.up()
        self.settle()

    def type(self, label, text):
        """Replace what a text field holds."""
        self._touch_or_click(label)
        self.page.keyboard.press("ControlOrMeta+a")
        if text:
            self.page.keyboard.insert_text(text)
        else:
            self.page.keyboard.press("Delete")
        self.settle()

    def paste(self, text):
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def upload(self, label, name, content):
        """Press the control that asks for a file, and choose one."""
        with self.page.expect_file_chooser() as chooser:
            self._touch_or_click(label)
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
        self.settle()

    def drop(self, name, content):
        self.page.evaluate(_DROP, [name, list(content)])
        self.settle()

    def download(self, label):
        """Press a control, and return the name and contents of the file that it gives."""
        with self.page.expect_download() as download:
            self._touch_or_click(label)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def _touch_or_click(self, label):
        (self.tap if self._device["has_touch"] else self.click)(label)

    def _on_request(self, request):
        origin = "/".join(self.address.split("/")[:3]) + "/"
        if not request.url.startswith((origin, "data:", "blob:", "file:")):
            self.errors.append(f"A request to another origin: {request.url}")


@contextmanager
def serving(site):
    """Serve a site on a free loopback port, and give the server."""
    with SiteServer(site) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "The browser tests need chromium on PATH: `sh tests/run` installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def playing():
    """Build and serve the game as it is now, and give a `Player` who has yet to `open` it."""
    with serving(build_site()) as server, chromium() as browser:
        player = Player(browser, server.address)
        yield player
        player.close()
