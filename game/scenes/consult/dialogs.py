"""The two dialogs: choosing a table, and taking the rules and the taught cases away."""

from collections.abc import Callable, Iterable
from functools import partial

from game.rules.consulting import Expert
from game.rules.trees.source import Data
from game.scenes.consult.opening import Opener
from game.scenes.thing_list import ThingList
from game.shell import Shell
from game.things import Thing
from game.ui.buttons import button, choices
from game.ui.control import Action
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH
from learning.applications.expert.casebook import write_lessons
from learning.applications.expert.teaching import with_cases
from learning.errors import InputError
from learning.tables import EXTENSIONS
from learning.tables.builtin import BUILTINS
from learning.tables.writing import to_csv
from learning.trees.exports.words import counted

_MOST_COLUMNS = 60
_OF_NUMBERS = ("hours-played",)  # built-in tables with no classes
_NOT_KEPT = "This browser could not store the latest, so download them before you leave."


class TableChooser:
    def __init__(self, shell: Shell, opener: Opener, data: Data | None, leave: Action) -> None:
        """`leave` is called just before another table opens."""
        self._shell, self._opener, self._data, self._leave = shell, opener, data, leave
        self._id = data.source.own.id if data and data.source.own else ""
        self._things = ThingList(shell, ("table", "cases"), self._open_thing, self._id)

    def build(self, ui: Screen, stack: Stack) -> None:
        data = self._data
        if data and self._id:
            label(
                ui, stack.take(28), f"The column of {data.source.name} to predict", CAPTION, MUTED
            )
            columns = {name: name for name in (*data.names[:_MOST_COLUMNS], data.target)}
            choices(ui, stack, "Predict", columns, data.target, partial(self._open_kept, self._id))
        label(ui, stack.take(28), "Your own cases never leave this device.", CAPTION, MUTED)
        pick = partial(self._shell.host.pick_file, (*EXTENSIONS, ".json"))
        button(ui, stack.take(TOUCH), "Open a file", pick, "primary", icon="upload")
        self._things.build(ui, stack)
        label(ui, stack.take(28), "Built in", CAPTION, MUTED)
        names = {name: name for name in BUILTINS if name not in _OF_NUMBERS}
        choices(
            ui, stack, "Table", names, data.source.builtin if data else None, self._open_built_in
        )

    def _open_built_in(self, name: str) -> None:
        self._leave()
        self._opener.built_in(name)

    def _open_kept(self, id: str, target: str = "") -> None:
        self._leave()
        self._opener.kept(id, target)

    def _open_thing(self, thing: Thing) -> None:
        """Taught cases open with their table."""
        table = str(thing.choices.get("table"))
        if thing.kind == "table":
            self._open_kept(thing.id)
        elif table in BUILTINS:
            self._open_built_in(table)
        elif self._shell.things.get(table):
            self._open_kept(table, str(thing.choices.get("target")))
        else:
            raise InputError("The table of these cases is not kept here. Open its file.")


def downloads(ui: Screen, shell: Shell, expert: Expert, forget: Action, stack: Stack) -> None:
    knowledge, stem = expert.knowledge, expert.data.source.name.rsplit(".", 1)[0]

    def save(ending: str, write: Callable[[], bytes]) -> Action:
        return lambda: shell.host.save_file(f"{stem}-{ending}", write())

    def rules() -> bytes:
        return _text(f"{rule.text}  ({counted(rule.cases, 'case')})\n" for rule in expert.rules)

    def taught() -> bytes:
        return _text([write_lessons(knowledge.lessons, expert.table)])

    def table() -> bytes:
        return to_csv(with_cases(expert.table, knowledge.lessons)).encode("utf-8-sig", "replace")

    lessons = len(knowledge.lessons)
    kept = "Kept on this device." if expert.taught.are_kept else _NOT_KEPT
    said = f"You have taught {counted(lessons, 'case')}. {kept}"
    paragraph(ui, stack, said if lessons else "When I am wrong, teach me, and I learn the case.")
    for name, press, enabled in (
        ("The rules, as text", save("rules.txt", rules), True),
        ("All the cases, as CSV", save("cases.csv", table), True),
        ("Taught cases, to open again", save("taught.json", taught), bool(lessons)),
    ):
        button(ui, stack.take(TOUCH), name, press, icon="download", enabled=enabled)
    last = "Forget the last taught case"
    button(ui, stack.take(TOUCH), last, forget, "quiet", icon="undo", enabled=bool(lessons))


def _text(lines: Iterable[str]) -> bytes:
    return "".join(lines).encode(errors="replace")
