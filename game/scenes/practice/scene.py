"""Practice has five pages, each a scene of its own. The link says which is open."""

from collections.abc import Sequence

from game.events import File, Key
from game.links import Fields, choice
from game.rules.practice.links import PLACE
from game.scenes.practice.assignment import Assignment
from game.scenes.practice.drill import Drill
from game.scenes.practice.marking import Marking
from game.scenes.practice.setting import Setting
from game.scenes.practice.topics import TopicList
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import segments
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import TOUCH, S
from learning.errors import InputError

_TABS = {"practice": "Practise", "setting": "Set homework", "marking": "Mark"}


class Practice(Scene):
    about = (
        "Endless exercises for a pencil, on trees and on reinforcement learning. Check names the "
        "usual slips, and Working shows every step. A teacher can set homework in which each "
        "student gets their own questions, and mark it here. Nothing leaves this device."
    )
    shortcuts = (("Enter", "Check the answer, or go on to the next question"),)

    def __init__(self, shell: Shell) -> None:
        self._shell, self._notation = shell, shell.notation
        self._marking = Marking(shell)
        self._setting = Setting(shell, self._marking.offer_key)
        self._page: Scene = TopicList(shell, {})
        self._tab: str | None = "practice"

    @property
    def page_title(self) -> str:
        return self._page.page_title

    def link(self) -> Fields:
        return self._page.link()

    def follow(self, fields: Fields) -> None:
        shell, tab = self._shell, choice(fields, "for", "practice", _TABS)
        if "homework" in fields:
            self._page, self._tab = Assignment(shell, fields), None
        elif "topic" in fields:
            self._page, self._tab = Drill(shell, fields), None
        elif tab == "practice":
            self._page, self._tab = TopicList(shell, fields), tab
        else:
            self._page, self._tab = self._setting if tab == "setting" else self._marking, tab
            self._page.follow(fields)
        self._notation = shell.notation

    def build(self, ui: Screen, box: Box) -> None:
        if self._notation != self._shell.notation:
            self.follow(self.link())
        if self._tab:
            row, box = box.cut_top(TOUCH, S)
            segments(ui, row.centred(min(row.w, 440), TOUCH), "Page", _TABS, self._tab, self._turn)
        self._page.build(ui, box)

    def key(self, key: Key) -> None:
        self._page.key(key)

    def take_text(self, text: str) -> None:
        self._page.take_text(text)

    def take_file(self, file: File) -> None:
        self._teachers_page().take_file(file)

    def take_files(self, files: Sequence[File]) -> None:
        self._teachers_page().take_files(files)

    def _teachers_page(self) -> Scene:
        if self._page not in (self._setting, self._marking):
            raise InputError("Open a class list under Set homework, and hand-ins under Mark.")
        return self._page

    def _turn(self, tab: str) -> None:
        self._shell.go(PLACE, self._setting.link() if tab == "setting" else {"for": tab})
