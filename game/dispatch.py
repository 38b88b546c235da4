"""Who gets each event: a control, the menu, a message or the open place."""

from collections.abc import Callable

from game import events
from game.display import Display
from game.navigation import Navigation
from game.scenes.menu import Menu
from game.shell import Shell

FILES = (events.File, events.Files)


class Dispatcher:
    def __init__(
        self,
        shell: Shell,
        display: Display,
        navigation: Navigation,
        menu: Menu,
        open_link: Callable[[str, bool, bool], None],
    ) -> None:
        self._shell, self._display, self._navigation = shell, display, navigation
        self._menu, self._open, self._input = menu, open_link, display.toolkit.input
        self._key_too_early = False

    def is_ignored(self, event: events.Event) -> bool:
        """A fresh result takes no presses, nor any from a key that has been held ever since."""
        fresh = self._shell.now < self._shell.presses_from
        match event:
            case events.Key(name="space" | "enter", down=True):
                self._key_too_early = fresh or (self._key_too_early and event.repeat)
                return self._key_too_early
            case events.Activate() | events.Pointer(phase="down"):
                return fresh
        return False

    def deliver(self, event: events.Event) -> None:
        """Handle an event. If it was an action, the answer to the action before it goes."""
        messages, actions, menu = self._shell.messages, self._input.actions, self._menu.open
        answers = messages.outdated_by_action(self._shell.now)
        if isinstance(event, (*FILES, events.Paste)):
            messages.dismiss(*answers, *messages.of("warning"))
        try:
            self._handle(event)
        finally:
            if self._input.actions != actions:
                messages.dismiss(*answers)
        if self._menu.open and not menu:
            self._navigation.scene.pause()

    def _handle(self, event: events.Event) -> None:
        input, zoom = self._input, self._display.zoom
        match event:
            case events.Key():
                self._key(event)
            case events.Pointer():
                input.point(event._replace(x=event.x / zoom, y=event.y / zoom))
            case events.Wheel():
                input.wheel(event._replace(x=event.x / zoom, y=event.y / zoom))
            case events.Focus(id):
                input.move_focus(id)
            case events.Activate(id):
                input.by_keyboard = True
                input.activate(id)
            case events.Edit(id, text):
                input.edit(id, text)
            case events.Paste(text):
                self._navigation.scene.take_text(text)
            case events.File():
                self._navigation.scene.take_file(event)
            case events.Files(files):
                self._navigation.scene.take_files(files)
            case events.Navigate(link, returning):
                self._open(link, False, returning)
            case events.Blur():
                input.release_all()
            case events.Hidden():
                input.release_all()
                self._navigation.scene.pause()
                self._navigation.show_link()

    def _key(self, key: events.Key) -> None:
        if self._input.key(key):
            return
        messages = self._shell.messages
        if key.name == "z" and key.control and not key.shift and messages.undo():
            return
        if key.name == "escape" and (problems := messages.of("problem", "warning")):
            messages.dismiss(*problems)
        elif key.name == "?":
            self._menu.show(None if self._menu.open == "help" else "help")
        elif self._display.dialog:
            if key.name == "escape":
                self._display.dialog.close()
        else:
            if key.name == "escape":
                self._input.focus = None
            self._input.actions += 1
            self._navigation.scene.key(key)
