"""The whole game with no window, played as a user would: by keys, and by controls' labels.

    game = Game("trees", size=(390, 800), density=2)
    game.press("space")
    game.click("Finish")
    game.settle()
    assert game.shows("4 questions")
    game.screenshot("phone.png")

An unexpected exception in the game is raised again here, unless `forgiving` is set.
"""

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
        self.history = [link]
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

    def mirror(self, place, widgets, focus):
        self.place, self.widgets, self.focus = place, widgets, focus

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
        self.storage[key] = text

    def pick_file(self, endings):
        self.picking = endings

    def save_file(self, name, content):
        self.saved[name] = content

    def link(self):
        return self.history[-1]

    def set_link(self, link, push):
        self.history[len(self.history) - (not push) :] = [link]

    def address(self, link):
        return f"http://localhost/#{link}"

    def copy(self, text):
        self.clipboard = text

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

    def press(self, *names, **modifiers):
        for name in names:
            self.send(events.Key(name, **modifiers), events.Key(name, down=False, **modifiers))

    def find(self, label):
        """The control with this label, or else the first whose label starts with it."""
        self.app.display.mirror(self.app.shell.place)
        widgets = sorted(self.host.widgets, key=lambda w: w.role in ("text", "heading"))
        found = [w for w in widgets if w.label == label and w.role not in ("text", "heading")]
        found = found or [w for w in widgets if w.label.startswith(label)]
        assert found, f"no {label!r} among {[w.label[:40] for w in widgets]}"
        return found[0]

    def shows(self, text):
        self.app.display.mirror(self.app.shell.place)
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
        self.click_at(*self.middle(label), touch)

    def click_at(self, x, y, touch=False):
        self.send(*(events.Pointer(phase, x, y, touch=touch) for phase in ("down", "up")))

    def drag(self, start, end, steps=4):
        self.send(events.Pointer("down", *start))
        for n in range(1, steps + 1):
            at = (a + (b - a) * n / steps for a, b in zip(start, end, strict=True))
            self.send(events.Pointer("move", *at))
        self.send(events.Pointer("up", *end))

    def type(self, label, text):
        self.click(label)
        self.send(events.Edit(self.find(label).id, text))

    def drop(self, name, content):
        self.send(events.File(name, content.encode() if isinstance(content, str) else content))

    def open(self, link):
        self.host.history.append(link)
        self.send(events.Navigate(link))

    def reload(self):
        """A new game with the same address and storage."""
        self.wait(0.5)
        return Game(self.host.link(), self.host.size, self.host.density, self.host.storage)

    def resize(self, width, height, density=None):
        self.host.size, self.host.density = (width, height), density or self.host.density
        self.frame()

    def screenshot(self, path):
        pygame.image.save(self.host.screen, path)
