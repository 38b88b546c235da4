"""The Tree Lab's frame: its header, the open tab, progress and the open dialog."""

from functools import cached_property, partial
from importlib import import_module
from typing import Any

from game.events import File, Key
from game.links import Fields
from game.scenes.scene import Scene
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.opening import Opener
from game.scenes.trees.tab import Tab, panels
from game.shell import Shell
from game.ui.buttons import button, button_width, segments
from game.ui.choosers import Option, option_cards, picker
from game.ui.fields import progress
from game.ui.labels import label, paragraph
from game.ui.layout import Box, Stack
from game.ui.motion import clamp
from game.ui.panels import dialog, scroll_to
from game.ui.screen import Screen
from game.ui.theme import (
    CARD_RADIUS,
    LEAD,
    STRONG,
    TOFFEE,
    TOUCH,
    XL,
    XS,
    L,
    M,
    S,
)
from game.ui.toolbar import gap
from learning.trees.settings import Settings

_TABS = {
    "data": ("Data", "See and edit the examples."),
    "grow": ("Grow", "Step through the algorithm, and open its sums."),
    "build": ("Build", "Pick the questions yourself."),
    "classify": ("Classify", "Follow one row down the tree."),
    "prune": ("Prune", "Cut back what is only chance."),
    "evaluate": ("Evaluate", "Test on rows that the tree has not seen."),
    "compare": ("Compare", "Set two trees side by side."),
    "forest": ("Forest", "Let many trees vote."),
}
_LARGE = 5_000  # rows
_PATIENCE = 0.3  # seconds of work before its progress shows


class TreeLab(Scene):
    about = (
        "Watch ID3 or CART grow a decision tree, one node at a time. Press any gain to see its "
        "sums, or to check your own.\nTable opens the built-in tables, your own file or a "
        "pasted table. You can also drop a file here: it never leaves this device. Drag a tree to "
        "look around, and scroll or pinch to zoom."
    )
    shortcuts = (
        ("Space", "The main button: in Grow, one more node"),
        ("1 to 8", "Go to a tab"),
        ("← →", "A step back or on, in Grow, Classify and Forest"),
        ("Home End", "The first step, or the finished tree"),
        ("P", "Play or pause the growth"),
        ("U", "Undo, in Data and Build"),
        ("O S K", "Table, method, keep"),
        ("Arrows", "Walk a tree or a table that has the focus"),
        ("Enter", "Fold that tree's node, or open that table's row"),
    )

    def __init__(self, shell: Shell) -> None:
        self.lab = Lab(shell)
        self.opener = Opener(self.lab)
        self._tabs: dict[str, Tab] = {}
        self._data = self.lab.data
        self._working = False
        self._dialog: Dialog | None = None
        self._began = 0.0  # when the present work began

    @property
    def tab(self) -> Tab:
        """Each tab's code is loaded when it is first opened. A new table starts them afresh."""
        name = self.lab.setup.tab
        if self._data is not self.lab.data:
            self._data = self.lab.data
            self._tabs = {key: tab for key, tab in self._tabs.items() if key == name == "data"}
        if name not in self._tabs:
            if len(self._data) > _LARGE:  # keep only one tab's layouts
                self._tabs.clear()
                self.lab.tasks.clear(sparing=("tree ", "holdout", "folds", "forest"))
            self._tabs[name] = _part(name).open_tab(self.lab)
        return self._tabs[name]

    @property
    def page_title(self) -> str:
        return f"{self.lab.setup.source.name}: {_TABS[self.lab.setup.tab][0]}"

    def link(self) -> Fields:
        return self.opener.link()

    def follow(self, fields: Fields) -> None:
        self.opener.follow(fields)

    def take_file(self, file: File) -> None:
        shown = self.lab.dialog
        if shown and shown.take_file:
            shown.take_file(file)
        else:
            self.opener.file(file, may_test=not shown and self.lab.setup.tab == "evaluate")

    def take_text(self, text: str) -> None:
        shown = self.lab.dialog
        (shown.take_text if shown and shown.take_text else self.opener.text)(text)

    def key(self, key: Key) -> None:
        dialogs = {"o": "tables", "s": "method", "k": "keep"}
        tabs = {str(number): name for number, name in enumerate(_TABS, 1)}
        if key.name in tabs and not key.control:
            self._go(tabs[key.name])
        elif key.name in dialogs and not key.control:
            self._open(dialogs[key.name])
        elif self._usable and key.name == "space":
            self.lab.tasks.stopped = False
            self.tab.advance()
        elif self._usable and (not key.control or key.name == "z"):
            self.tab.key(Key("u") if key.control else key)

    def update(self, seconds: float) -> bool:
        tasks = self.lab.tasks
        tasks.begin()
        if self._described:
            self._description.update()
        moving = self._usable and self.tab.update(seconds)
        news = tasks.end()
        request = self.lab.request
        working = tasks.job or (request and request.running)
        if not (working and self._working):
            self._began = self.lab.shell.now
        ended, self._working = self._working and not working, bool(working)
        return moving or news or ended

    def build(self, ui: Screen, box: Box) -> None:
        bar, box = box.cut_bottom(TOUCH, gap(ui))
        if box.h < 300 and box.w > 640:  # a phone on its side has no height for a header
            header, bar = bar.cut_right(min(356, bar.w * 0.45), S)
        else:
            header, box = box.cut_top(TOUCH, gap(ui))
        if self.lab.dialog:  # the list in which things are renamed
            self.lab.take_new_names()
        setup = self.lab.setup
        state = header, ui.narrow, setup.tab, setup.source.name, setup.settings
        ui.group("header", state, partial(self._header, ui, header), sealed=True)
        if self._described:
            box, side = panels(ui, box, 0.44)
            self.tab.build_picture(ui, box, bar)
            self._description.build(ui, side)
        elif self._usable:
            self.tab.build(ui, box, bar)
        else:
            self._no_table(ui, box)
        shown = self.lab.dialog
        if shown:
            if not self._dialog or self._dialog.title != shown.title:
                scroll_to(ui, shown.title, 0)
            close = shown.close or self.lab.show
            dialog(ui, shown.title, close, partial(shown.build, ui), shown.width, live=shown.live)
        self._dialog = shown
        ui.overlays.append(partial(self._progress, ui, box))  # over the dialog that started it

    @property
    def _usable(self) -> bool:
        return self.lab.data.table is not None or not self.tab.needs_table

    @property
    def _described(self) -> bool:
        return self.lab.setup.described and self.lab.setup.tab in ("data", "grow") and self._usable

    @cached_property
    def _description(self) -> Any:
        """Its code is loaded when it is first wanted."""
        return _part("description").DescriptionPanel(self.lab, self.opener.worksheet)

    def _go(self, tab: str) -> None:
        self.lab.show()
        if tab != self.lab.setup.tab:
            self.lab.change(tab=tab)

    def _open(self, name: str) -> None:
        self.lab.show(_part(name).open_dialog(self))

    def _header(self, ui: Screen, box: Box) -> None:
        """The pickers are at the far right, where a message about a bad file leaves them free."""
        setup, between = self.lab.setup, XS if box.w < 640 else S
        roomy, named, tabbed = box.w > 920, box.w > 1150, box.w >= 800
        method, box = box.cut_right(124 if roomy else TOUCH, between)
        tools = ("cards", "Read on", "hint"), ("keep", "Keep", "download")
        widths = [button_width(ui, text, icon) if named else TOUCH for _, text, icon in tools]
        free = box.w - sum(widths) - 3 * between
        table, box = box.cut_right(clamp(free - 600, 112, 190) if tabbed else free * 0.55, between)
        right, left = box.cut_right(sum(widths) + between, between)
        if tabbed:
            titles = {name: title for name, (title, _) in _TABS.items()}
            segments(ui, left._replace(w=min(left.w, 680)), "Tab", titles, setup.tab, self._go)
        else:
            choose = partial(self.lab.show, Dialog("What would you like to do?", self._tab_list))
            picker(ui, left, "Tab", _TABS[setup.tab][0], choose)
        for (name, text, icon), place in zip(tools, right.columns(widths, between), strict=True):
            button(ui, place, text, partial(self._open, name), icon=icon)
        picker(ui, table, "Table", setup.source.name, partial(self._open, "tables"))
        choose = partial(self._open, "method")
        if roomy:
            picker(ui, method, "Method", _method(setup.settings), choose)
        else:
            button(ui, method, f"Method: {_method(setup.settings)}", choose, icon="settings")

    def _tab_list(self, ui: Screen, stack: Stack) -> None:
        options = [
            Option(title, words, name == self.lab.setup.tab, partial(self._go, name))
            for name, (title, words) in _TABS.items()
        ]
        option_cards(ui, stack, options, 250, "Go to")

    def _no_table(self, ui: Screen, box: Box) -> None:
        ui.card(box)
        stack = Stack(box.centred(min(520, max(1, box.w - 2 * XL)), min(box.h, 180)), L)
        paragraph(ui, stack, f"There is no tree yet. {self.lab.data.problem}", LEAD, align="centre")
        place = stack.take(TOUCH).centred(200, TOUCH)
        button(
            ui,
            place,
            "Go to the table",
            partial(self.lab.change, tab="data", described=True),
            "primary",
        )

    def _progress(self, ui: Screen, box: Box) -> None:
        tasks, request = self.lab.tasks, self.lab.request
        job = request if request and request.running else tasks.job
        if not (tasks.stopped or (job and self.lab.shell.now - self._began > _PATIENCE)):
            return
        card = Box(box.x + M, box.bottom - 60 - M, min(400, box.w - 2 * M), 60)
        ui.card(card)
        ui.rect(card, None, CARD_RADIUS, TOFFEE)
        if job:
            progress(ui, card.inset(M, S), job, job.cancel if job is request else tasks.stop)
            return
        resume, words = card.inset(M, S).cut_right(96, M)
        label(ui, words, "Cancelled.", STRONG)
        button(ui, resume, "Go on", self.lab.change)


def _method(settings: Settings) -> str:
    """The algorithm, and a reminder if its tree is not the whole one."""
    limited = settings.max_depth is not None or settings.max_leaves or settings.min_leaf > 1
    limited = limited or settings.stop_at_zero_gain
    state = ", pruned" if settings.prune != "none" else ", limited" if limited else ""
    return settings.algorithm.upper() + state


def _part(name: str) -> Any:
    return import_module(f"{__package__}.{name}")
