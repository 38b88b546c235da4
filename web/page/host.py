"""The browser as a `game.host.Host`. `page` is the object that `boot.js` puts together."""

import gc
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame
from pyodide.ffi import JsException

from game import events
from game.app import App
from game.events import File, Files
from game.host import BOLD_FONT, REGULAR_FONT, SAMPLE_RATE, Mirror, Viewport
from game.scenes.places import PLACES
from game.ui.surfaces import in_screen_order
from game.warmup import warming
from learning.errors import InputError
from web.page.later import LaterModules

if TYPE_CHECKING:
    from datetime import date

_BUDGET = 0.003  # seconds of a frame for input and building; painting follows
_SLICE = 0.004  # of long work between frames, which may delay the next by as much


class BrowserHost:
    fonts = Path("/fonts")
    shows_fields = True

    def __init__(self, page: Any) -> None:
        self._page = page
        self._present = page.screen.present
        self._copying: list[Callable[[bool], object]] = []
        self._later = LaterModules(page.archives)
        self._surface = pygame.Surface((0, 0))
        self._news: list[list[Any]] = []
        self._viewport = Viewport(1, 1, 1)

    def receive(self, news: Any) -> None:
        """Take in a frame's viewport and events: one piece of JSON, as text or as its bytes."""
        self._later.allow_slice()
        viewport, wiped, happened = json.loads(news if type(news) is str else news.to_bytes())
        if wiped and self._surface.width:
            self.present([self._surface.get_rect()])
        self._viewport = Viewport(*viewport)
        self._news += happened

    def viewport(self) -> Viewport:
        return self._viewport

    def surface(self, size: tuple[int, int]) -> pygame.Surface:
        """The page reads its bytes where they lie."""
        pixels = bytearray(4 * size[0] * size[1])
        self._surface = pygame.image.frombuffer(pixels, size, "RGBA")
        self._page.screen.resize(*size, pixels)
        return self._surface

    def present(self, changed: list[pygame.Rect]) -> None:
        whole = self._surface.get_rect()
        self._present(*[number for box in map(whole.clip, changed) if box for number in box])

    def events(self) -> list[events.Event]:
        news, self._news = self._news, []
        happened: list[events.Event] = []
        for kind, *fields in news:
            if kind == "Copied":
                self._copying.pop(0)(*fields)
            elif kind == "Files":
                happened.append(self._take_files(*fields))
            else:
                happened.append(getattr(events, kind)(*fields))
        return happened

    def _take_files(self, names: list[str]) -> File | Files:
        buffers = self._page.files.take()
        if len(buffers) < len(names):
            limit = f"{events.FILE_LIMIT // 1_000_000} MB"
            raise InputError(f"These {len(names)} files hold over {limit}. Open fewer at a time.")
        try:
            files = [File(name, buffers[n].to_bytes()) for n, name in enumerate(names)]
        except Exception as error:  # Past 2 GB, Pyodide's copying fails with a JavaScript error.
            advice = "Download what you want to keep, and reload the page."
            raise InputError(f"There is no memory left for {names[0]}. {advice}") from error
        return Files(files) if len(files) > 1 else files[0]

    def mirror(self, shown: Mirror) -> None:
        self._page.mirror.update(json.dumps(shown))

    def log(self, line: str) -> None:
        self._page.log(line)

    def announce(self, text: str) -> None:
        self._page.mirror.announce(text)

    def reduced_motion(self) -> bool:
        return bool(self._page.reducedMotion.matches)

    def read(self, key: str) -> str | None:
        try:
            stored = self._page.storage.read(key)
        except JsException as error:
            raise OSError("This browser blocks storage for the page.") from error
        return None if stored is None else str(stored.to_bytes(), "utf-8")

    def write(self, key: str, text: str) -> None:
        try:
            self._page.storage.write(key, text.encode(errors="replace"))
        except JsException as error:
            raise OSError("This browser's storage is blocked or full.") from error

    def lasting(self) -> bool:
        return bool(self._page.storage.lasting)

    def today(self) -> "date":
        from datetime import date  # The first screen does without this module.

        return date(*self._page.today())

    def pick_file(self, endings: tuple[str, ...], several: bool = False) -> None:
        self._page.files.pick(",".join(endings), several)

    def save_file(self, name: str, content: bytes) -> None:
        self._page.files.save(name, content)

    def link(self) -> str:
        return str(self._page.links.current())

    def set_link(self, link: str, push: bool) -> None:
        self._page.links.show(link, push)

    def address(self, link: str) -> str:
        return str(self._page.links.address(link))

    def copy(self, text: str, done: Callable[[bool], object]) -> None:
        self._copying.append(done)
        self._page.copyText(text)

    def load(self, module: str) -> bool:
        # Until the first frame there is no screen to freeze, so the game may import at once.
        starting = not self._page.screen.presented
        return self._later.has_arrived(module) and (starting or self._later.is_imported(module))

    def prepare_places(self) -> bool:
        """Import a slice of the places, or of their tabs and dialogs. True while there is more."""
        self._later.allow_slice()
        places = [place.module for place in PLACES.values()]
        return not all(map(self._later.is_imported, [*places, *self._later.scenes]))

    def play(self, samples: bytes) -> None:
        self._page.play(samples, SAMPLE_RATE)

    def lettering(self, text: str, pixels: int, colour: str, bold: bool) -> pygame.Surface | None:
        image = self._page.screen.lettering(text, pixels, colour, bold)
        size = image.width, image.height
        return in_screen_order(pygame.image.frombytes(image.data.to_bytes(), size, "RGBA"))


def start(page: Any) -> tuple[Callable[..., bool], ...]:
    """Open the game. Gives a function for each frame, one for long work, and one for idle moments.

    The page goes on calling each of them while it returns True.
    """
    pygame.init()  # Only this reads PYGAME_BLEND_ALPHA_SDL2, which makes painting far quicker.
    page.screen.addFont((BrowserHost.fonts / REGULAR_FONT).read_bytes(), "400")
    page.screen.addFont((BrowserHost.fonts / BOLD_FONT).read_bytes(), "600")
    page.files.limit = events.FILE_LIMIT
    host = BrowserHost(page)
    host.receive(page.news())
    app = App(host, _BUDGET, works_between=True)
    gc.freeze()  # The modules stay for good, so no collection need go through them.
    gc.enable()

    def frame(now: float, news: Any) -> bool:
        host.receive(news)
        behind, busy = app.behind, app.frame(now)
        if behind != app.behind:
            page.mirror.setBusy(app.behind)
        if app.working:
            page.workSoon()
        return busy

    warmup = warming(app.display)
    return frame, partial(app.work, _SLICE), lambda: host.prepare_places() or next(warmup, False)
