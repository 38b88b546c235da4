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
lists them. Each action returns once the game has had a frame in which to answer it.

An `Error: …` line in the log, an exception in the page or a request to another origin fails the
next wait, and the end of the test. Call `expect_errors()` first if that is the point.
"""

import io
import os
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from web.site.release import build_site
from web.site.server import SiteServer

# Tests never try Pyodide's download site, unless they are told to.
os.environ.setdefault("SWEET_SORTER_PYGAME", "source")

PATIENCE = 120
"""Seconds. Waits end as soon as they can, and a busy machine can be very slow."""

_WIDGETS = """() => [...document.querySelectorAll('#mirror [data-id]')].map(element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    const get = name => element.getAttribute(name);
    return {
        id: element.dataset.id, role: element.dataset.role, label: element.dataset.label,
        value: element.value ?? get('aria-valuetext') ?? get('aria-description')
            ?? element.nextSibling?.textContent
            ?? element.textContent.slice(element.dataset.label.length).trim(),
        on: ['true', 'page'].includes(
            get('aria-checked') ?? get('aria-pressed') ?? get('aria-current')),
        enabled: !get('aria-disabled'), focused: element === document.activeElement,
        box: [x, y, width, height],
    };
})"""
_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drop = new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true});
    document.getElementById('canvas').dispatchEvent(drop);
}"""
_PASSIVE = ("text", "heading", "img")


class Player:
    """One visitor, with storage of their own. `page` is Playwright's, for anything else."""

    def __init__(self, browser, address):
        self.browser = browser
        self.address = address
        self.context = self.page = self._device = None
        self.errors = []
        self.console = []
        self._errors_expected = False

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
        self.settle()

    def close(self):
        if self.context:
            self.context.close()
        self.check()

    # Doing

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

    # Looking

    def widgets(self):
        """The mirror, as dicts: id, role, label, value, on, enabled, focused and box."""
        return self.page.evaluate(_WIDGETS)

    def labels(self):
        return [widget["label"] for widget in self.widgets()]

    def widget(self, label):
        """Wait for the best match: the whole label or id, its start, or a part. Controls first."""

        def best():
            widgets = sorted(self.widgets(), key=lambda widget: widget["role"] in _PASSIVE)
            matches = [widget for widget in widgets if label in (widget["label"], widget["id"])]
            matches += [widget for widget in widgets if widget["label"].startswith(label)]
            matches += [widget for widget in widgets if label in widget["label"]]
            return matches[0] if matches else None

        return self.wait_for(best, f"a control called {label!r}", PATIENCE / 4)

    def point(self, label, at=(0.5, 0.5)):
        x, y, width, height = self.widget(label)["box"]
        return x + width * at[0], y + height * at[1]

    def text(self):
        """All that a screen reader could read of the game."""
        lines = [f"{widget['label']} {widget['value']}".strip() for widget in self.widgets()]
        return "\n".join(lines + self.page.locator("#announcements p").all_text_contents())

    def log(self):
        return self.page.locator("#console").text_content().splitlines()

    def state(self, name="state"):
        """One of the body's data attributes: state, scene or offline."""
        return self.page.locator("body").get_attribute(f"data-{name}")

    def link(self):
        """The address bar's link, without its `#`. It can lag a change by a third of a second."""
        return self.page.evaluate("location.hash.slice(1)")

    def clipboard(self):
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        return self.page.evaluate("navigator.clipboard.readText()")

    def screenshot(self, path=None):
        """The whole page, as a Pillow image."""
        return Image.open(io.BytesIO(self.page.screenshot(path=path))).convert("RGB")

    def frame_times(self, drawn=True):
        """Milliseconds of work in each frame since the last call (at most the latest 4,096)."""
        return self.page.evaluate(f"sweetSorter.{'drawn' if drawn else 'undrawn'}.splice(0)")

    def python(self, code):
        """Run Python inside the page, and return its last expression: a number or a string."""
        return self.page.evaluate("code => sweetSorter.python.runPython(code)", code)

    # Waiting

    def settle(self):
        self.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def wait_for(self, condition, what="the condition", seconds=PATIENCE):
        """Return `condition()` once it is true."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            self.check()
            if time.monotonic() > deadline:
                seen = f"Log: {self.log()[-5:]}\nOn screen:\n{self.text()[:3000]}"
                raise AssertionError(f"Waited {seconds} s for {what}.\n{seen}")
            self.page.wait_for_timeout(100)
        self.check()
        return result

    def wait_until_ready(self):
        self.wait_for(lambda: self.state() != "loading", "the game to start")
        assert self.state() == "ready", self.page.locator("#failure").inner_text()
        self.settle()

    def wait_for_log(self, text, count=1, seconds=PATIENCE):
        """Return the `count`th line of the log that holds `text`."""

        def lines():
            return [line for line in self.log() if text in line][count - 1 :]

        return self.wait_for(lines, f"{text!r} in the log", seconds)[0]

    def wait_for_text(self, text, seconds=PATIENCE):
        self.wait_for(lambda: text in self.text(), f"the text {text!r}", seconds)

    def wait_for_scene(self, name):
        def arrived():
            return self.state("scene") == name and "Opening…" not in self.labels()

        self.wait_for(arrived, f"the place {name!r}")

    def wait_until_still(self, seconds=PATIENCE):
        """Wait until the game has stopped asking for frames."""

        def still():
            before = self.page.evaluate("sweetSorter.frames")
            self.settle()
            self.settle()
            return self.page.evaluate("sweetSorter.frames") == before

        self.wait_for(still, "a still screen", seconds)

    def expect_errors(self):
        """Let `Error: …` lines pass. Requests to other origins never do."""
        self._errors_expected = True

    def check(self):
        errors, self.errors = self.errors, []
        assert not errors, "\n".join([*errors, "The browser's console:", *self.console[-40:]])

    def _touch_or_click(self, label):
        (self.tap if self._device["has_touch"] else self.click)(label)

    def _on_console(self, message):
        self.console.append(message.text)
        if message.text.startswith("Error: ") and not self._errors_expected:
            self.errors.append(message.text)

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
