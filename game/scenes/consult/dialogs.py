"""The two dialogs: choosing a table, and taking the rules and the taught cases away."""

from collections.abc import Callable, Iterable
from functools import partial

from game.rules.consulting import Desk
from game.scenes.consult.shelf import OWN, Shelf
from game.shell import Shell
from game.ui.buttons import button, choices
from game.ui.control import Action
from game.ui.labels import label, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, TOUCH
from learning.applications.expert.casebook import write_lessons
from learning.applications.expert.teaching import adding_cases
from learning.tables import EXTENSIONS
from learning.tables.builtin import BUILTINS
from learning.trees.exports.words import counted
from learning.work import Work

_MOST_COLUMNS = 60


def tables(
    ui: Screen, shell: Shell, shelf: Shelf, desk: Desk | None, close: Action, stack: Stack
) -> None:
    def closing(act: Callable[[str], object]) -> Callable[[str], object]:
        return lambda value: (close(), act(value))

    source = desk.source if desk else None
    now = None if source is None else OWN if source.own else source.name
    if now in BUILTINS:
        paragraph(ui, stack, BUILTINS[now].description, SMALL, MUTED)
    names = {name: name for name in BUILTINS} | ({OWN: shelf.own.name} if shelf.own else {})
    choices(ui, stack, "Table", names, now, closing(shelf.open_named))
    label(ui, stack.take(28), "Your own cases never leave this device.", CAPTION, MUTED)
    pick = partial(shell.host.pick_file, (*EXTENSIONS, ".json"))
    button(ui, stack.take(TOUCH), "Open a file", pick, "primary", icon="upload")
    if source and source.own:
        label(ui, stack.take(28), "The column to predict", CAPTION, MUTED)
        columns = {
            name: name for name in (*source.table.names[:_MOST_COLUMNS], source.table.target)
        }
        choices(ui, stack, "Predict", columns, source.table.target, closing(shelf.choose_target))


def downloads(ui: Screen, shell: Shell, desk: Desk, forget: Action, stack: Stack) -> None:
    knowledge, stem = desk.knowledge, desk.source.name.rsplit(".", 1)[0]

    def save(ending: str, writing: Callable[[], Work[bytes]]) -> Action:
        hand_over = partial(shell.host.save_file, f"{stem}-{ending}")
        return lambda: shell.start("Writing", writing(), hand_over)

    def rules() -> Work[bytes]:
        listed = yield from knowledge.listing()
        return _text(f"{rule.text}  ({counted(rule.cases, 'case')})\n" for rule in listed)

    def taught() -> Work[bytes]:
        yield 0
        return _text([write_lessons(knowledge.lessons, desk.source.table)])

    def table() -> Work[bytes]:
        yield from shell.fetch("openpyxl")
        from learning.tables.sheet import untyping
        from learning.tables.writing import writing_csv

        cases = yield from adding_cases(desk.source.table, knowledge.lessons)
        sheet = yield from untyping(cases)
        return (yield from writing_csv(sheet)).encode("utf-8-sig", "replace")

    lessons = len(knowledge.lessons)
    kept = f"You have taught {counted(lessons, 'case')}. They are kept on this device."
    paragraph(ui, stack, kept if lessons else "When I am wrong, teach me: I keep the case.")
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
