"""The game in a native window."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from importlib.resources import files
from itertools import count
from pathlib import Path
from time import perf_counter

import pygame
from platformdirs import user_data_path, user_downloads_path

from game.app import App
from game.events import (
    FILE_LIMIT,
    Blur,
    Edit,
    Event,
    File,
    Files,
    Hidden,
    Key,
    Paste,
    Pointer,
    Wheel,
)
from game.host import SAMPLE_RATE, Mirror, Viewport, Widget

_KEYS = {"return": "enter", "page up": "pageup", "page down": "pagedown"}


class DesktopHost:
    fonts = Path(str(files("font_source_sans_pro") / "files"))
    shows_fields = False

    def __init__(self, link: str = "") -> None:
        pygame.display.init()
        pygame.key.set_repeat(400, 40)
        self._window = pygame.Window(
            "Sweet Sorter", (1280, 720), resizable=True, allow_high_dpi=True
        )
        self._window.minimum_size = (360, 360)
        self._link = link
        self._field: Widget | None = None
        self._down: set[int] = set()
        self._storage = user_data_path("sweet-sorter", appauthor=False)
        self.pending: list[pygame.Event] = []
        self.closed = False

    def viewport(self) -> Viewport:
        width, height = self._window.size
        return Viewport(width, height, self._window.get_surface().get_width() / width)

    def surface(self, size: tuple[int, int]) -> pygame.Surface:
        return self._window.get_surface()

    def present(self, changed: list[pygame.Rect]) -> None:
        self._window.flip()

    def events(self) -> list[Event]:
        arrived, self.pending = self.pending + pygame.event.get(), []
        happened = [event for event in map(self._translate, arrived) if event is not None]
        dropped = [event for event in happened if isinstance(event, File)]
        if len(dropped) < 2:
            return happened
        return [*(event for event in happened if not isinstance(event, File)), Files(dropped)]

    def mirror(self, shown: Mirror) -> None:
        fields = (widget for widget in shown.widgets if widget.role in ("textbox", "textarea"))
        self._field = next((field for field in fields if field.id == shown.focus), None)
        self._window.title = shown.title

    def log(self, line: str) -> None:
        print(line, flush=True)  # noqa: T201

    def announce(self, text: str) -> None:
        """SDL has no way to a screen reader: that needs the browser."""

    def reduced_motion(self) -> bool:
        return False

    def read(self, key: str) -> str | None:
        path = self._storage / f"{key}.json"
        return path.read_text("utf-8", "surrogateescape") if path.exists() else None

    def write(self, key: str, text: str) -> None:
        if not text:
            (self._storage / f"{key}.json").unlink(missing_ok=True)
            return
        self._storage.mkdir(parents=True, exist_ok=True)
        draft = self._storage / f"{key}.{os.getpid()}.draft"
        draft.write_text(text, "utf-8", "surrogateescape")
        draft.replace(self._storage / f"{key}.json")

    def lasting(self) -> bool:
        return True

    def today(self) -> date:
        return date.today()

    def pick_file(self, endings: tuple[str, ...], several: bool = False) -> None:
        text = f"Drag a file ({', '.join(endings)}) onto the game's window."
        pygame.display.message_box("Open a file", text, parent_window=self._window)

    def save_file(self, name: str, content: bytes) -> None:
        folder, wanted = user_downloads_path(), Path(re.sub(r'[\\/:*?"<>|]', "-", name))
        folder.mkdir(parents=True, exist_ok=True)
        names = (f"{wanted.stem} ({n}){wanted.suffix}" if n else wanted for n in count())
        path = next(folder / name for name in names if not (folder / name).exists())
        path.write_bytes(content)
        self.log(f"Saved {path}")

    def link(self) -> str:
        return self._link

    def set_link(self, link: str, push: bool) -> None:
        """A window has no address bar."""

    def address(self, link: str) -> str:
        return f"#{link}"

    def copy(self, text: str, done: Callable[[bool], object]) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            done(False)
        else:
            done(True)

    def load(self, module: str) -> bool:
        return True

    def play(self, samples: bytes) -> None:
        with suppress(pygame.error):  # a machine with no sound plays in silence
            pygame.mixer.init(SAMPLE_RATE, -16, 1, allowedchanges=0)
            pygame.mixer.Sound(buffer=samples).play()

    def lettering(self, text: str, pixels: int, colour: str, bold: bool) -> pygame.Surface | None:
        wide = "Noto Sans CJK SC,Microsoft YaHei,PingFang SC,Arial Unicode MS,DejaVu Sans"
        path = pygame.font.match_font(wide, bold)
        return pygame.font.Font(path, pixels).render(f"{text} ", True, colour) if path else None

    def _translate(self, event: pygame.Event) -> Event | None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.closed = True
                return Hidden()
            case pygame.WINDOWEXPOSED:
                self._window.flip()
            case pygame.WINDOWMINIMIZED:
                return Hidden()
            case pygame.WINDOWFOCUSLOST:
                return Blur()
            case pygame.MOUSEMOTION:
                return Pointer("move", event.pos[0], event.pos[1])
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return Pointer("down", event.pos[0], event.pos[1])
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return Pointer("up", event.pos[0], event.pos[1])
            case pygame.MOUSEWHEEL:
                return Wheel(*pygame.mouse.get_pos(), event.x * 100, -event.y * 100)
            case pygame.DROPFILE if Path(event.file).is_file():
                with open(event.file, "rb") as file:
                    return File(Path(event.file).name, file.read(FILE_LIMIT + 1))
            case pygame.TEXTINPUT if self._field:
                return self._edit(self._field, self._field.value + event.text)
            case pygame.KEYDOWN | pygame.KEYUP:
                return self._key(event)
        return None

    def _key(self, event: pygame.Event) -> Event | None:
        down, repeat = event.type == pygame.KEYDOWN, event.key in self._down
        (self._down.add if down else self._down.discard)(event.key)
        control = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))
        typed = getattr(event, "unicode", "").strip().lower()
        name = typed if typed and typed.isprintable() else pygame.key.name(event.key)
        name, field = _KEYS.get(name, name), self._field
        if down and control and name == "v":
            text = pygame.scrap.get_text()
            return self._edit(field, field.value + text) if field else Paste(text)
        if down and field and name == "backspace":
            return self._edit(field, "" if control else field.value[:-1])
        if down and field and name == "enter" and field.role == "textarea":
            return self._edit(field, field.value + "\n")
        if field and name not in ("enter", "escape", "tab"):
            return None
        return Key(name, down, bool(event.mod & pygame.KMOD_SHIFT), control, down and repeat)

    def _edit(self, field: Widget, text: str) -> Edit:
        self._field = field._replace(value=text)
        return Edit(field.id, text)


def run(link: str = "") -> None:
    """Play until the window is closed."""
    host = DesktopHost(link)
    app, clock = App(host), pygame.Clock()
    while not host.closed:
        if not app.frame(perf_counter()) and not host.closed:
            host.pending.append(pygame.event.wait())
        clock.tick(60)
    pygame.quit()
