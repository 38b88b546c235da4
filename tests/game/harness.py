"""The whole game with no window, played as a user would: by keys, and by controls' labels.

    game = Game("trees", size=(390, 800), density=2)
    game.press("space")
    game.click("Finish")
    game.settle()
    assert game.shows("4 questions")
    game.screenshot("phone.png")

An unexpected exception in the game is raised again here, unless `forgiving` is set.
"""

from datetime import date
from importlib.resources import files
from math import inf
from pathlib import Path

import pygame

from game import events
from game.app import App
from game.host import Viewport

FRAME = 1 / 30


class HeadlessHost:
    fonts = Path(str(files("font_source_sans_pro") / "files"))
    shows_fields = False

    def __init__(self, link="", size=(1280, 676), density=1, storage=None):
        self.size, self.density = size, density
        self.storage = {} if storage is None else storage
        self.blocked = self.calm = False
        self.history, self.ahead = [link], []
        self.lasts, self.may_copy, self.date, self.quota = True, True, date(2027, 1, 4), inf
        self.title = self.dialog = ""
        self.picking_several = False
        self.queue, self.lines, self.announced, self.widgets, self.sounds = [], [], [], [], []
        self.saved, self.unloaded = {}, set()
        self.screen = self.place = self.focus = self.clipboard = self.picking = None
        self.presented = 0

    def viewport(self):
        return Viewport(*self.size, self.density)

    def surface(self, size):
        self.screen = pygame.Surface(size, depth=32)
        return self.screen

    def present(self, changed):
        self.presented += 1

    def events(self):
        arrived, self.queue = self.queue, []
        return arrived

    def mirror(self, shown):
        self.place, self.title, self.dialog, self.widgets, self.focus = shown

    def log(self, line):
        self.lines.append(line)

    def announce(self, text):
        self.announced.append(text)

    def reduced_motion(self):
        return self.calm

    def read(self, key):
        if self.blocked:
            raise OSError("storage is blocked")
        return self.storage.get(key)

    def write(self, key, text):
        if self.blocked:
            raise OSError("storage is blocked")
        others = sum(len(value) for name, value in self.storage.items() if name != key)
        if not text:
            self.storage.pop(key, None)
        elif others + len(text) > self.quota:
            raise OSError("storage is full")
        else:
            self.storage[key] = text

    def lasting(self):
        return self.lasts

    def today(self):
        return self.date

    def pick_file(self, endings, several=False):
        self.picking, self.picking_several = endings, several

    def save_file(self, name, content):
        self.saved[name] = content

    def link(self):
        return self.history[-1]

    def set_link(self, link, push):
        self.history[len(self.history) - (not push) :] = [link]
        if push:
            self.ahead = []

    def address(self, link):
        return f"http://localhost/#{link}"

    def copy(self, text, done):
        if self.may_copy:
            self.clipboard = text
        done(self.may_copy)

    def load(self, module):
        return module not in self.unloaded

    def play(self, samples):
        self.sounds.append(len(samples))

    def lettering(self, text, pixels, colour, bold):
        return None


class Game:
    def __init__(self, link="", size=(1280, 676), density=1, storage=None, host=None, budget=inf):
        self.host = host or HeadlessHost(link, size, density, storage)
        self.app = App(self.host, budget)
        self.now, self.busy, self.forgiving = 0.0, True, False
        self.frame()

    @property
    def scene(self):
        return self.app.navigation.scene

    @property
    def log(self):
        return self.host.lines

    def frame(self, seconds=FRAME):
        self.now += seconds
        self.busy = self.app.frame(self.now)
        error, self.app.last_error = self.app.last_error, None
        if error and not self.forgiving:
            raise error

    def send(self, *sent):
        self.host.queue += sent
        self.frame()

    def wait(self, seconds, step=FRAME):
        for _ in range(round(seconds / step)):
            self.frame(step)

    def until(self, done, most=120, step=0.1):
        """Let the game's time pass until `done()`, and give the seconds that it took."""
        start = self.now
        while not done():
            assert self.now - start < most, f"still waiting; the log ends {self.log[-3:]}"
            self.frame(step)
        return self.now - start

    def settle(self, most=600):
        """Wait until nothing moves and no job runs."""
        return self.until(lambda: not self.busy, most)

    def look(self):
        """Wait out the moment in which a fresh result ignores presses. `press` and `click` do."""
        while self.now < self.app.shell.presses_from:
            self.frame(0.1)

    def press(self, *names, **modifiers):
        for name in names:
            self.look()
            self.send(events.Key(name, **modifiers), events.Key(name, down=False, **modifiers))

    def mirror(self):
        """Bring the host's `widgets`, `title` and `dialog` up to date."""
        self.app.display.mirror(self.app.shell.place, self.app.navigation.title)

    def find(self, label):
        """The control with this label, or else the first whose label starts with it."""
        self.mirror()
        widgets = sorted(self.host.widgets, key=lambda w: w.role in ("text", "heading"))
        found = [w for w in widgets if w.label == label and w.role not in ("text", "heading")]
        found = found or [w for w in widgets if w.label.startswith(label)]
        assert found, f"no {label!r} among {[w.label[:40] for w in widgets]}"
        return found[0]

    def shows(self, text):
        self.mirror()
        return any(text in w.label or text in w.value for w in self.host.widgets)

    def middle(self, label):
        """The middle of a control, after scrolling it into view."""
        control = self.app.display.toolkit.input.controls[self.find(label).id]
        if control.seen.h < control.box.h - 1 or control.seen.w < control.box.w - 1:
            self.send(events.Focus(control.id))
        x, y, w, h = self.find(label).box
        assert min(w, h) > 0, f"{label!r} is out of sight"
        return x + w / 2, y + h / 2

    def click(self, label, touch=False):
        self.look()
        self.click_at(*self.middle(label), touch)

    def double_tap(self, label):
        """The second tap lands on whatever has come to be at that spot."""
        self.look()
        spot = self.middle(label)
        self.click_at(*spot, touch=True)
        self.wait(0.15)
        self.click_at(*spot, touch=True)

    def click_at(self, x, y, touch=False):
        self.send(*(events.Pointer(phase, x, y, touch=touch) for phase in ("down", "up")))

    def drag(self, start, end, steps=4, touch=False):
        self.send(events.Pointer("down", *start, touch=touch))
        for n in range(1, steps + 1):
            at = (a + (b - a) * n / steps for a, b in zip(start, end, strict=True))
            self.send(events.Pointer("move", *at, touch=touch))
        self.send(events.Pointer("up", *end, touch=touch))

    def swipe(self, start, dx=0, dy=-120):
        """With a finger, from a point or from the middle of a control. By default, upwards."""
        x, y = self.middle(start) if isinstance(start, str) else start
        self.drag((x, y), (x + dx, y + dy), steps=6, touch=True)

    def pinch(self, at, factor=2, stroke=0):
        """Spread two fingers about a point or control. The first moves by `stroke` on its own."""
        x, y = self.middle(at) if isinstance(at, str) else at

        def finger(number, phase, away):
            self.send(events.Pointer(phase, x + (away if number else -away), y, number, True))

        finger(0, "down", 30 + stroke)
        finger(0, "move", 30)
        finger(1, "down", 30)
        for phase in ("move", "up"):
            finger(0, phase, 30 * factor)
            finger(1, phase, 30 * factor)

    def type(self, label, text):
        self.click(label)
        self.send(events.Edit(self.find(label).id, text))

    def drop(self, name, content):
        self.send(events.File(name, content.encode() if isinstance(content, str) else content))

    def drop_all(self, files):
        """Several at once: a mapping from name to bytes."""
        self.send(events.Files([events.File(*file) for file in files.items()]))

    def open(self, link):
        self.host.set_link(link, push=True)
        self.send(events.Navigate(link))

    def back(self):
        """The browser's Back."""
        self.wait(0.5)
        self.host.ahead.append(self.host.history.pop())
        self.send(events.Navigate(self.host.link(), returning=True))

    def forward(self):
        self.wait(0.5)
        self.host.history.append(self.host.ahead.pop())
        self.send(events.Navigate(self.host.link(), returning=True))

    def hide(self):
        """Turn to another tab."""
        self.send(events.Hidden())

    def reload(self):
        """A new game with the same address and storage."""
        self.wait(0.5)
        link = self.host.link()
        self.hide()
        host = HeadlessHost(link, self.host.size, self.host.density, self.host.storage)
        host.date, host.quota, host.history[:0] = (
            self.host.date,
            self.host.quota,
            self.host.history[:-1],
        )
        return Game(host=host)

    def resize(self, width, height, density=None):
        self.host.size, self.host.density = (width, height), density or self.host.density
        self.frame()

    def screenshot(self, path):
        pygame.image.save(self.host.screen, path)
