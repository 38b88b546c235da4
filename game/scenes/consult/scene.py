"""The expert system's controls, and its two panels: the consultation and the rules."""

from codecs import BOM_UTF8
from functools import partial

from game import links
from game.events import File, Key
from game.links import Fields
from game.rules.consulting import Expert
from game.rules.trees.source import Data
from game.scenes.consult import dialogs
from game.scenes.consult.card import TalkCard
from game.scenes.consult.link import resumed_talk, turn_fields
from game.scenes.consult.opening import Opener
from game.scenes.consult.rulebook import Rulebook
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
from learning.applications.expert.casebook import read_lessons
from learning.applications.expert.teaching import Change
from learning.errors import InputError
from learning.tables.builtin import BUILTINS
from learning.tables.table import show
from learning.trees.exports.words import counted

_EXAMPLE, _OWN = "packing", "own"
_TABS = {"talk": "Consultation", "rules": "Rules"}


class ConsultScene(Scene):
    about = (
        "Kerber tells of an oil rig's expert system with 2,500 rules. Writing them was put at ten "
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
        self._shell, self._opener = shell, Opener(shell, self._opened)
        self.expert: Expert | None = None
        self._talk: Talk | None = None
        self._rulebook = Rulebook()
        self._linked: Fields = {}  # a link whose table is on its way
        self._tab = "talk"
        self._chooser: dialogs.TableChooser | None = None
        self._downloading = False
        self._opener.built_in(_EXAMPLE)

    @property
    def page_title(self) -> str:
        return self.expert.data.source.name if self.expert else ""

    @property
    def _loading(self) -> bool:
        return bool(self._opener.job and self._opener.job.running)

    def link(self) -> Fields:
        if self._loading and (self._linked or not self.expert):
            return self._linked
        if not (self.expert and self._talk):  # The first table was cancelled.
            return {"table": ""}
        view = {"panel": "rules" * (self._tab == "rules"), "search": self._rulebook.query}
        fields = {**self._table_fields(), **turn_fields(self._talk, self.expert.table), **view}
        return {name: value for name, value in fields.items() if value}

    def follow(self, fields: Fields) -> None:
        if fields.get("table") == "" and self._opener.job:
            self._opener.job.cancel()
            return
        name = links.choice(fields, "table", _EXAMPLE, [*BUILTINS, _OWN])
        wanted = {"table": name}
        if name == _OWN:
            latest = next((thing.id for thing in self._shell.things.all("table")), "")
            thing, _ = self._shell.things.find(fields.get("kept", latest), "table")
            wanted |= {"kept": thing.id, "predict": fields.get("predict", "")}
        if self.expert and not self._loading and wanted == self._table_fields():
            self._resume(self.expert, fields)
            return
        if name == _OWN:
            self._opener.kept(wanted["kept"], wanted["predict"])
        else:
            self._opener.built_in(name)
        self._linked = fields

    def _table_fields(self) -> Fields:
        assert self.expert
        source, target = self.expert.data.source, self.expert.table.target
        if source.own:
            return {"table": _OWN, "kept": source.own.id, "predict": target}
        return {"table": source.builtin}

    def key(self, key: Key) -> None:
        talk = self._talk
        if not (talk and self.expert) or self._loading or key.repeat or key.control:
            return
        actions: dict[str, Action] = {
            "u": talk.shrug,
            "w": talk.explain,
            "x": talk.dispute,
            "backspace": talk.back,
            **{name: partial(talk.pick, number) for number, name in enumerate(talk.keys)},
        }
        if self.expert.dialogue.column is None:
            actions["space"] = talk.restart
        if key.name in actions:
            self._tab = "talk"
            actions[key.name]()

    def take_file(self, file: File) -> None:
        if not (self.expert and file.content[:100].lstrip(BOM_UTF8 + b" \r\n").startswith(b"{")):
            self._leave_table()
            self._opener.file(file)
            return
        expert, self._chooser = self.expert, None
        brought = read_lessons(file.content.decode("utf-8-sig", "replace"), expert.table, file.name)
        kept = expert.taught.lessons()
        expert.taught.add([lesson for lesson in brought if lesson not in kept])
        self._relearn()

    def take_text(self, text: str) -> None:
        if "\n" in text.strip():
            self._leave_table()
            self._opener.text(text)

    def update(self, seconds: float) -> bool:
        if data := self._opener.undecided:
            self._opener.undecided = None
            self._choose_table(data)
        return data is not None

    def _leave_table(self) -> None:
        """Another table is a new step in the browser's history, so Back returns to this one."""
        self._shell.new_step(self.link())
        self._chooser, self._downloading, self._linked = None, False, {}

    def _choose_table(self, data: Data | None) -> None:
        self._chooser = dialogs.TableChooser(self._shell, self._opener, data, self._leave_table)

    def _close_chooser(self) -> None:
        """Its list may have been used to forget this table's cases, or to bring them back."""
        self._chooser = None
        if self.expert and self.expert.taught.lessons() != list(self.expert.knowledge.lessons):
            self._relearn()

    def build(self, ui: Screen, box: Box) -> None:
        gap = S if ui.narrow or box.h < 420 else M
        controls, box = box.cut_bottom(TOUCH, gap)
        padding = M if ui.narrow or box.h < 420 else XL
        if self._loading or not (self.expert and self._talk):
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
                    about = self._provenance(self.expert)
                    lines = min(2, len(ui.wrap(about, inside.w, SMALL)))
                    head, inside = inside.cut_top(lines * SMALL.line, 2 * S)
                    prompt(ui, head, about, SMALL, MUTED)
                    ui.rect(Box(head.x, head.bottom + S, head.w, 1), LINE)
                TalkCard(self._talk).build(ui, inside)
            if rules:
                ui.card(rules)
                build = partial(self._rulebook.build, ui, rules.inset(M), self.expert)
                ui.group("rules", rules, build)
        ui.group("controls", controls, partial(self._controls, ui, controls))
        if self._chooser:
            dialog(ui, "Choose a table", self._close_chooser, partial(self._chooser.build, ui), 640)
        elif self._downloading and self.expert:
            build = partial(dialogs.downloads, ui, self._shell, self.expert, self._forget)
            dialog(ui, "Rules and cases", partial(setattr, self, "_downloading", False), build, 440)

    def _opened(self, expert: Expert) -> None:
        fields, self._linked = self._linked, {}
        rules = counted(len(expert.rules), "rule")
        cases = counted(len(expert.knowledge.cases), "case")
        self._shell.host.log(f"Learnt {rules} from {cases} of {expert.data.source.name}.")
        self._resume(expert, fields)

    def _resume(self, expert: Expert, fields: Fields) -> None:
        self.expert, self._rulebook = expert, Rulebook(fields.get("search", ""))
        self._tab = "rules" if fields.get("panel") == "rules" else "talk"
        try:
            self._talk = resumed_talk(self._shell, expert, self._keep, fields)
        except InputError as error:
            self._talk = resumed_talk(self._shell, expert, self._keep, {})
            self._shell.complain(f"{error} The table is open, with no answers.")

    def _keep(self, change: Change) -> None:
        assert self.expert
        lesson = change.knowledge.lessons[-1]
        self.expert.taught.add([lesson])
        self._shell.start("Listing the rules", self.expert.listing(), lambda _: None)
        went = f"{counted(len(change.removed), 'rule')} removed, {len(change.added):,} added"
        self._shell.host.log(f"Learnt a case of {show(lesson.label)}: {went}.")

    def _forget(self) -> None:
        assert self.expert
        bring_back, self._downloading = self.expert.taught.forget_last(), False

        def undo() -> None:
            bring_back()
            self._relearn()

        self._shell.offer_undo("Forgot the last case.", undo)
        self._relearn()

    def _relearn(self) -> None:
        assert self.expert
        self._linked = self._table_fields()
        self._opener.again(self.expert.data)

    def _provenance(self, expert: Expert) -> str:
        source, taught = expert.data.source, len(expert.knowledge.lessons)
        text = f"The cases of {source.name}." if source.own else BUILTINS[source.name].description
        return text + (f" You have taught {counted(taught, 'case')}." if taught else "")

    def _waiting(self, ui: Screen, card: Box) -> None:
        ui.card(card)
        face, below = card.centred(min(420, card.w - 2 * L), 156).cut_top(96, L)
        robot(ui, face, "thinking" if self._loading else "calm")
        if self._opener.job and self._loading:
            progress(ui, below, self._opener.job)
        else:
            prompt(ui, below, "Choose a table, and I will learn its rules.", align="centre")

    def _controls(self, ui: Screen, box: Box) -> None:
        talk = None if self._loading else self._talk
        finished = bool(talk and self.expert and self.expert.dialogue.column is None)
        kind: Kind = "primary" if finished else "plain"
        new, box = box.cut_left(box.w - 3 * (TOUCH + S) if ui.narrow else 232, S)
        restart, back = (talk.restart, talk.back) if talk else (lambda: None, lambda: None)
        key = "Space" if finished else ""
        button(ui, new, "New case", restart, kind, icon="again", key=key, enabled=bool(talk))
        table = f"Table: {self.page_title[:24]}" if self.expert else "Table"
        for name, icon, press, enabled in (
            ("Back", "undo", back, bool(talk and talk.can_go_back)),
            (
                table,
                "table",
                partial(self._choose_table, self.expert.data if self.expert else None),
                True,
            ),
            ("Download", "download", partial(setattr, self, "_downloading", True), bool(talk)),
        ):
            place, box = box.cut_left(TOUCH if ui.narrow else button_width(ui, name, icon), S)
            button(ui, place, name, press, icon=icon, enabled=enabled, id=icon)
