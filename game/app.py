"""The game's frame: input, then time, then drawing. It does nothing while nothing changes."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from time import perf_counter

from game import events
from game.dispatch import FILES, Dispatcher
from game.display import Display
from game.host import Host
from game.links import place_of
from game.messages import Message
from game.navigation import Navigation
from game.scenes.menu import Menu
from game.shell import Shell
from game.ui.motion import clamp
from game.ui.notices import Notices
from game.ui.screen import Screen
from game.ui.theme import CREAM, TOUCH, L, S
from learning.errors import InputError

_LONGEST_STEP = 0.25  # seconds; after a longer pause, motion goes on from where it was
_JOB_SLICE = 0.012
_PROGRESS_EVERY = 0.1
_SYNC_EVERY = 0.35  # for the mirror and the address bar, while things move
_SYNC_WAITS = 0.15  # at most, for a frame with time to spare


class App:
    def __init__(self, host: Host, budget: float = inf, works_between: bool = False) -> None:
        """After `budget` seconds of a frame, what can wait is left for the next.

        A platform that `works_between` frames calls `work` itself, so that no frame waits for jobs.
        """
        self.host, self._budget, self._until = host, budget, inf
        self._works_between = works_between
        self.shell = Shell(host)
        self.display = Display(host)
        self.navigation = Navigation(self.shell)
        self.last_error: Exception | None = None
        self._menu = Menu(self.shell)
        self._dispatcher = Dispatcher(
            self.shell, self.display, self.navigation, self._menu, self._open
        )
        self._input = self.display.toolkit.input
        self._events: deque[events.Event] = deque()
        self._before: float | None = None
        self._drawn = self._linked = self._address_changed = -1.0
        self._mirror_due = self._link_due = -inf
        self._stale, self._unpainted = True, False
        self._notices = Notices(self.shell.messages)
        self._messages, self._preferences = self.shell.messages.shown, self.shell.preferences
        self.navigation.open(host.link(), push=False)

    @property
    def behind(self) -> bool:
        """The mirror does not yet show all that the last input did, or presses must wait."""
        return self._mirror_due <= self._drawn or self.shell.now < self.shell.presses_from

    @property
    def working(self) -> bool:
        return bool(self.shell.jobs.get(self.shell.place))

    def work(self, seconds: float) -> bool:
        """Give the open place's jobs about so long. True if they want more."""
        jobs, until = self.shell.jobs.get(self.shell.place, []), perf_counter() + seconds
        for job in list(jobs):
            with self._guard():
                job.advance(until)
            if not job.running:
                jobs.remove(job)
                self._changed()
        return self.working

    def frame(self, now: float) -> bool:
        """Run one frame at a time in seconds. True if another is needed even without input."""
        seconds = 0 if self._before is None else clamp(now - self._before, 0, _LONGEST_STEP)
        self._until, focus = perf_counter() + self._budget, self._input.focus
        self.shell.now, self.shell.brief_until = now, perf_counter() + self._budget / 2
        touched = self._fit()
        self._travel()
        actions = self._input.actions
        touched |= self._take_events()
        if self._input.actions != actions:  # A reload or Back may follow at once.
            self._link_due = min(self._link_due, max(now, self._address_changed + _SYNC_EVERY))
        self._fit()  # projector mode may have just changed
        moving, dialog = False, self.display.dialog
        with self._guard(fatal=True):
            if dialog is None or dialog.live:
                moving = self.navigation.scene.update(seconds)
            elif self._stale and not self._menu.open:  # It follows its dialog, but no time passes.
                self.navigation.scene.update(0)
        working = self._tend_jobs(now)
        self._travel()
        waiting = self._tend_messages(now)
        if self._stale or moving or self.display.behind:
            self._describe(self._until)
        if drawing := self._unpainted:
            with self._guard(fatal=True):
                self.display.paint()
            self._unpainted, self._drawn = False, now
            self._mirror_due = min(self._mirror_due, now + _SYNC_EVERY)
            # Browsers refuse to change the address many times a second.
            self._link_due = min(self._link_due, max(now, self._linked + _SYNC_EVERY))
        if self._mirror_due < inf and (touched or not (moving or working)):
            self._mirror_due = min(self._mirror_due, now)
        self._sync(now, focused=focus != self._input.focus)
        # Drawing may set a view in motion, so one more frame always follows it.
        waiting |= min(self._mirror_due, self._link_due) < inf or now < self.shell.presses_from
        busy = drawing or working or waiting or self.navigation.awaited is not None
        self._before = now if busy else None
        return busy

    def _fit(self) -> bool:
        resized = self.display.fit(self.shell.preferences.projector)
        if self._preferences.notation != self.shell.preferences.notation:
            self.display.toolkit.groups = {}
        self._stale, self._preferences = self._stale or resized, self.shell.preferences
        return resized

    def _take_events(self) -> bool:
        with self._guard():
            self._events += self.host.events()
        touched = acted = False
        # What is pressed while a place is still loading waits for it, unless it leads away.
        loading = self.navigation.awaited is not None
        waiting: list[events.Event] = []
        while self._events:
            event = self._events.popleft()
            if loading and (isinstance(event, FILES) or event == events.Key("space")):
                waiting.append(event)
                continue
            if self._dispatcher.is_ignored(event):
                continue
            if isinstance(event, events.Key) and not event.down:
                self._input.key(event)
                continue
            moved = isinstance(event, events.Pointer) and event.phase == "move"
            gliding = moved or isinstance(event, events.Wheel)
            if acted or (self._stale and not touched) or (self.display.behind and not gliding):
                # Each event must meet the controls as the one before it left them.
                self._describe(self._until if gliding else inf)
            hover = self._input.hover
            with self._guard():
                self._dispatcher.deliver(event)
            self._travel()
            held = self._input.held
            over = self._input.controls.get(held or self._input.hover or "")
            if gliding and over and over.aloof:
                self._stale = True
            elif not moved or held:
                touched = True
                self._changed()
            elif hover != self._input.hover or (over and over.drag):
                self._stale = True  # a picture may light what is under the pointer
            acted = not gliding and not isinstance(event, events.Edit)
        self._events += waiting
        return touched

    def _open(self, link: str, push: bool, returning: bool = False) -> None:
        self.shell.messages.clear()
        self._menu.show(None)
        with self._guard():
            self._input.release_all()
            if place_of(link) != self.shell.place:
                self.navigation.scene.pause()
        self.display.toolkit.groups = {}
        self.navigation.open(link, push, returning)
        self._changed()

    def _travel(self) -> None:
        link, self.shell.destination = self.shell.destination, None
        if link is not None:
            with self._guard():
                self.navigation.show_link()  # so that Back returns to the very same state
            self._open(link, push=True)
        if self.navigation.awaited is not None:
            with self._guard(fatal=True):
                if self.navigation.arrive():
                    self._changed()

    def _tend_jobs(self, now: float) -> bool:
        """Show how the open place's jobs are getting on. True if there are any."""
        if not self.working:
            return False
        if not self._works_between:
            self.work(_JOB_SLICE)
        if now - self._drawn >= _PROGRESS_EVERY:
            self._changed()
        return True

    def _tend_messages(self, now: float) -> bool:
        """Let messages go when their time or cause does. True while one is waiting to."""
        messages, waiting = self.shell.messages, False
        with self._guard():
            waiting = messages.expire(now)
        self._stale |= messages.shown != self._messages
        self._messages = messages.shown
        return waiting

    def _changed(self) -> None:
        self._stale = True
        self.display.toolkit.inputs += 1

    def _describe(self, until: float) -> None:
        self._stale = False
        with self._guard(fatal=True):
            self.display.describe(self._build, until)
        if self._stale:  # the place failed, so show the message
            self.display.describe(self._build, inf)
        self._stale, self._unpainted = False, True

    def _build(self, ui: Screen) -> None:
        scene, margin = self.navigation.scene, S if ui.narrow or ui.box.h < 480 else L
        ui.rect(ui.box, CREAM)
        ui.room = self._notices.room(ui)
        bar, body = ui.room.inset(margin, margin / 2).cut_top(TOUCH, margin / 2)
        state = bar, self.shell.place, self.shell.preferences
        ui.group("menu", state, partial(self._menu.build_bar, ui, bar), sealed=True)
        scene.build(ui, body._replace(h=max(0, body.h - margin / 4)))
        self._menu.build_dialogs(ui, scene)
        for overlay in ui.overlays:
            overlay()
        self._notices.build(ui)

    def _sync(self, now: float, focused: bool) -> None:
        """Bring the mirror and the address bar up to date, if possible when there is time."""

        def is_time(due: float) -> bool:
            spare = not self.display.behind and perf_counter() < self._until + self._budget / 3
            return now >= due + (0 if spare else _SYNC_WAITS)

        if focused or is_time(self._mirror_due):
            self._mirror_due = inf
            with self._guard():
                self.display.mirror(self.shell.place, self.navigation.title)
        if is_time(self._link_due):
            self._link_due, self._linked = inf, now
            before = self.shell.shown_link
            with self._guard():
                self.navigation.show_link()
            if self.shell.shown_link != before:
                self._address_changed = now

    @contextmanager
    def _guard(self, fatal: bool = False) -> Iterator[None]:
        """Turn an exception into a message. After a `fatal` one, the place cannot be shown."""
        try:
            yield
        except Exception as error:
            self._changed()
            if isinstance(error, InputError):
                reason = str(error)
                self.shell.complain(reason)
            else:
                reason, self.last_error = f"{type(error).__name__}: {error}"[:300], error
                self.host.log(f"Error: {reason}{_where(error)}")
                if not fatal:
                    text = f"That did not work, through a fault in the game. {reason}"
                    self.shell.messages.show(Message(text, "problem"))
            if fatal:
                self.navigation.fail(reason)


def _where(error: Exception) -> str:
    place, trace = "", error.__traceback__
    while trace:
        place = f" ({trace.tb_frame.f_globals.get('__name__')}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return place
