"""The expert system's controls, and its two panels: the consultation and the rules."""

import json
from codecs import BOM_UTF8
from functools import partial
from typing import Any

from game import links
from game.events import File, Key
from game.links import Fields
from game.rules.consulting import Desk, Source
from game.scenes.consult import dialogs
from game.scenes.consult.card import TalkCard
from game.scenes.consult.rulebook import Rulebook
from game.scenes.consult.shelf import OWN, Shelf
from game.scenes.consult.talk import Talk
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import Kind, button, button_width, segments
from game.ui.control import Action
from game.ui.fields import progress
from game.ui.labels import prompt
from game.ui.layout import Box
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import LINE, MUTED, SMALL, TOUCH, XL, L, M, S
from game.views.robot import robot
from learning.applications.expert.casebook import by_name, numbered, read_lessons
from learning.applications.expert.teaching import Change
from learning.errors import InputError
from learning.tables.builtin import BUILTINS
from learning.tables.table import Table, show
from learning.trees.exports.words import counted

_EXAMPLE = "packing"
_TABS = {"talk": "Consultation", "rules": "Rules"}


class ConsultScene(Scene):
    about = (
        "The lecture's oil-platform expert system had 2,500 rules. Writing them was put at ten "
        "person-years, and learning them from cases took 100 person-days. Here ID3 learns about "
        "as many from synthetic orders at a sweet factory, or learns from any table of yours.\n"
        "Each leaf of the tree is a rule. If you don't know an answer, every branch gets a vote, "
        "in proportion to its cases. If the verdict is wrong, give the right one: the branch "
        "grows to fit your case, and you see which rules changed."
    )
    shortcuts = (
        ("1 to 9", "Choose an answer"),
        ("U", "I don't know"),
        ("W", "Why do you ask? How do you know?"),
        ("X", "That is wrong"),
        ("Backspace", "Take back an answer"),
        ("Space", "A new case, after a verdict"),
    )

    def __init__(self, shell: Shell) -> None:
        self._shell, self._shelf = shell, Shelf(shell, self._opened)
        self.desk: Desk | None = None
        self._talk: Talk | None = None
        self._rulebook = Rulebook()
        self._linked: Fields = {}  # a link whose table is on its way
        self._tab = "talk"
        self._dialog = ""
        self._shelf.open_named(_EXAMPLE)

    @property
    def _loading(self) -> bool:
        return bool(self._shelf.job and self._shelf.job.running)

    def link(self) -> Fields:
        if not self.desk or (self._loading and self._linked):
            return self._linked
        source, dialogue = self.desk.source, self.desk.dialogue
        fields = {"table": OWN if source.own else source.name}
        if (answers := dialogue.consultation.answers) and not dialogue.change:
            fields["answers"] = links.pack(json.dumps(by_name(answers, source.table)))
        return fields

    def follow(self, fields: Fields) -> None:
        name = links.choice(fields, "table", _EXAMPLE, [*BUILTINS, OWN])
        _answers(fields)
        if self.desk and not self._loading and name == self.link()["table"]:
            self._resume(self.desk, fields)
        else:
            self._shelf.open_named(name)
            self._linked = fields

    def key(self, key: Key) -> None:
        talk = self._talk
        if not (talk and self.desk) or self._loading or talk.thinking or key.repeat or key.control:
            return
        actions: dict[str, Action] = {
            "u": talk.shrug,
            "w": talk.explain,
            "x": talk.dispute,
            "backspace": talk.back,
            **{name: partial(talk.pick, number) for number, name in enumerate(talk.keys)},
        }
        if self.desk.dialogue.column is None:
            actions["space"] = talk.restart
        if key.name in actions:
            self._tab = "talk"
            actions[key.name]()

    def take_file(self, file: File) -> None:
        self._dialog, self._linked = "", {}
        if not (self.desk and file.content[:100].lstrip(BOM_UTF8 + b" \r\n").startswith(b"{")):
            self._shelf.open_file(file)
            return
        source = self.desk.source
        brought = read_lessons(file.content.decode("utf-8-sig", "replace"), source.table, file.name)
        kept = self._shelf.lessons(source)
        self._shelf.keep(source, kept + [lesson for lesson in brought if lesson not in kept])
        self._shelf.open_source(source)

    def update(self, seconds: float) -> bool:
        table = self._shell.handed.pop("consult", None)
        if isinstance(table, Table):
            self._linked = {}
            self._shelf.open_source(Source("Tree Lab table", table, own=True))
        return table is not None

    def build(self, ui: Screen, box: Box) -> None:
        gap = S if ui.narrow or box.h < 420 else M
        controls, box = box.cut_bottom(TOUCH, gap)
        padding = M if ui.narrow or box.h < 420 else XL
        if self._loading or not (self.desk and self._talk):
            self._waiting(ui, box)
        else:
            if ui.narrow:
                tabs, box = box.cut_top(TOUCH, gap)
                segments(ui, tabs, "Panel", _TABS, self._tab, partial(setattr, self, "_tab"))
                talk, rules = (box, None) if self._tab == "talk" else (None, box)
            else:
                talk, rules = box.rows((5, 4), gap) if ui.portrait else box.columns((6, 5), gap)
            if talk:
                ui.card(talk)
                inside = talk.inset(padding, min(padding, L))
                if inside.h > 260:
                    about = self._provenance(self.desk)
                    lines = min(2, len(ui.wrap(about, inside.w, SMALL)))
                    head, inside = inside.cut_top(lines * SMALL.line, 2 * S)
                    prompt(ui, head, about, SMALL, MUTED)
                    ui.rect(Box(head.x, head.bottom + S, head.w, 1), LINE)
                TalkCard(self._talk).build(ui, inside)
            if rules:
                ui.card(rules)
                build = partial(self._rulebook.build, ui, rules.inset(M), self.desk)
                ui.group("rules", rules, build)
        ui.group("controls", controls, partial(self._controls, ui, controls))
        close = partial(setattr, self, "_dialog", "")
        if self._dialog == "tables":
            build = partial(dialogs.tables, ui, self._shell, self._shelf, self.desk, close)
            dialog(ui, "Choose a table", close, build)
        elif self._dialog == "downloads" and self.desk:
            build = partial(dialogs.downloads, ui, self._shell, self.desk, self._forget)
            dialog(ui, "Rules and cases", close, build, 440)

    def _opened(self, desk: Desk) -> None:
        fields, self._linked = self._linked, {}
        self._resume(desk, {})
        self._rulebook, self._tab = Rulebook(), "talk"
        rules, cases = counted(len(desk.rules), "rule"), counted(len(desk.knowledge.cases), "case")
        self._shell.host.log(f"Learnt {rules} from {cases} of {desk.source.name}.")
        if "answers" in fields and fields.get("table", _EXAMPLE) == self.link()["table"]:
            self._resume(desk, fields)

    def _resume(self, desk: Desk, fields: Fields) -> None:
        desk.restart(numbered(_answers(fields), desk.source.table, "This link"))
        if self._talk:
            self._talk.stop()
        self.desk, self._talk = desk, Talk(self._shell, desk, self._keep)

    def _keep(self, change: Change) -> None:
        assert self.desk
        source, lesson = self.desk.source, change.knowledge.lessons[-1]
        self._shelf.keep(source, [*self._shelf.lessons(source), lesson])
        self._shell.start("Listing the rules", self.desk.listing(), lambda _: None)
        went = f"{counted(len(change.removed), 'rule')} removed, {len(change.added):,} added"
        self._shell.host.log(f"Learnt a case of {show(lesson.label)}: {went}.")

    def _forget(self) -> None:
        assert self.desk
        source, self._dialog = self.desk.source, ""
        self._shelf.keep(source, self._shelf.lessons(source)[:-1])
        self._shelf.open_source(source)

    def _provenance(self, desk: Desk) -> str:
        source, taught = desk.source, len(desk.knowledge.lessons)
        text = f"The cases of {source.name}." if source.own else BUILTINS[source.name].description
        return text + (f" You have taught {counted(taught, 'case')}." if taught else "")

    def _waiting(self, ui: Screen, card: Box) -> None:
        ui.card(card)
        face, below = card.centred(min(420, card.w - 2 * L), 156).cut_top(96, L)
        robot(ui, face, "thinking" if self._loading else "calm")
        if self._shelf.job and self._loading:
            progress(ui, below, self._shelf.job)
        else:
            prompt(ui, below, "Choose a table, and I will learn its rules.", align="centre")

    def _controls(self, ui: Screen, box: Box) -> None:
        talk = None if self._loading else self._talk
        finished = bool(talk and self.desk and self.desk.dialogue.column is None)
        kind: Kind = "primary" if finished else "plain"
        new, box = box.cut_left(box.w - 3 * (TOUCH + S) if ui.narrow else 232, S)
        restart, back = (talk.restart, talk.back) if talk else (lambda: None, lambda: None)
        key = "Space" if finished else ""
        button(ui, new, "New case", restart, kind, icon="again", key=key, enabled=bool(talk))
        table = f"Table: {self.desk.source.name[:24]}" if self.desk else "Table"
        for name, icon, press, enabled in (
            ("Back", "undo", back, bool(talk and talk.can_go_back)),
            (table, "table", partial(setattr, self, "_dialog", "tables"), True),
            ("Download", "download", partial(setattr, self, "_dialog", "downloads"), bool(talk)),
        ):
            place, box = box.cut_left(TOUCH if ui.narrow else button_width(ui, name, icon), S)
            button(ui, place, name, press, icon=icon, enabled=enabled, id=icon)


def _answers(fields: Fields) -> dict[str, Any]:
    """A link's answers, by the columns' names."""
    text = links.unpack(fields, "answers") if "answers" in fields else "{}"
    try:
        answers = json.loads(text)
    except (ValueError, RecursionError):
        answers = None
    if not isinstance(answers, dict):
        raise InputError("This link is damaged: its 'answers' cannot be read.")
    return answers
