"""The half of a `Player` that looks at the page and waits for it."""

import io
import time

from PIL import Image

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
# After a long frame, the mirror follows a few frames later.
_CATCH_UP = """async () => {
    for (let n = 0; n < 60 && document.querySelector('#mirror[aria-busy=true]'); n++) {
        await new Promise(done => setTimeout(done, 16));
    }
}"""
_PASSIVE = ("text", "heading", "img")


class Onlooker:
    def __init__(self):
        self.context = self.page = None
        self.errors = []
        self.console = []
        self._errors_expected = False

    # Looking

    def widgets(self):
        """The mirror, as dicts: id, role, label, value, on, enabled, focused and box."""
        self.page.evaluate(_CATCH_UP)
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
        """A place in a control, once that has stopped moving, if it soon does."""
        box = self.widget(label)["box"]
        for _ in range(5):
            self.settle()
            before, box = box, self.widget(label)["box"]
            if box == before:
                break
        x, y, width, height = box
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

    def _on_console(self, message):
        self.console.append(message.text)
        if message.text.startswith("Error: ") and not self._errors_expected:
            self.errors.append(message.text)
