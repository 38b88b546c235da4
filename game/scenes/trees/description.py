"""The panel that shows what was read from a table, with switches for what a file leaves open."""

from collections.abc import Callable
from functools import partial

from game.rules.trees.source import Data, Source
from game.scenes.trees.lab import Lab
from game.scenes.trees.tab import caption, near_view, panel
from game.scenes.trees.tasks import at_once
from game.ui.buttons import button, choices, segments, switch
from game.ui.control import Control
from game.ui.labels import heading, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import (
    AMBER,
    AMBER_TINT,
    BODY,
    CAPTION,
    COCOA,
    CREAM,
    MUTED,
    RASPBERRY,
    SMALL,
    TOUCH,
    S,
    Style,
)
from game.views.wording import shortened
from learning.tables.builtin import BUILTINS
from learning.tables.description import ColumnFacts, Description, describe
from learning.tables.notes import Advice, counted
from learning.tables.sheet import Sheet
from learning.tables.task import Task

_TASKS: dict[Task, str] = {"classify": "Classify", "regress": "Regress"}
_DATES: dict[str | None, str] = {"dmy": "Day first", "mdy": "Month first"}
_MOST_NOTES = 40


class DescriptionPanel:
    """`open_worksheet` reads another worksheet of the file that was opened last."""

    def __init__(self, lab: Lab, open_worksheet: Callable[[str], object]) -> None:
        self._lab, self._open_worksheet = lab, open_worksheet
        self._facts: Description | None = None

    def update(self) -> None:
        data, self._facts = self._lab.data, None
        if data.table:
            self._facts = self._lab.tasks.call("facts", describe, data.table, data.sheet)

    def build(self, ui: Screen, box: Box) -> None:
        state = box, self._lab.data, self._facts
        ui.group("description", state, partial(self._build, ui, box))

    def _build(self, ui: Screen, box: Box) -> None:
        data, facts = self._lab.data, self._facts
        with panel(ui, box, "What was read") as stack:
            cross, title = stack.take(TOUCH).cut_right(TOUCH)
            heading(ui, title, "What was read", Style(18, bold=True))
            close = partial(self._lab.change, described=False)
            button(ui, cross, "Close what was read", close, "quiet", icon="close")
            size = f"{counted(len(data), 'row')} of {counted(len(data.names), 'column')}."
            paragraph(
                ui, stack, f"{size} {facts.header if facts and data.source.own else ''}", BODY
            )
            self._open_points(ui, stack, data)
            if facts:
                paragraph(ui, stack, facts.task, BODY)
                if data.table and data.has_either_task:
                    segments(
                        ui, stack.take(TOUCH), "Task", _TASKS, data.table.task, self._lab.set_task
                    )
            self._file_switches(ui, stack, data)
            for column in facts.columns if facts else ():
                if near_view(ui, line := stack.take(TOUCH)):
                    _column(ui, line, column, column.name == data.target)
            for text in data.notes[:_MOST_NOTES]:
                note(ui, stack, text)
            if data.source.builtin and (credit := BUILTINS[data.source.builtin].credit):
                paragraph(ui, stack, f"Source: {credit}", SMALL, MUTED)

    def _open_points(self, ui: Screen, stack: Stack, data: Data) -> None:
        """What stops the table, or was left out of it, each with its remedy."""
        source, problem = data.source, data.problem
        if problem and len(data):
            note(ui, stack, problem, tint=AMBER_TINT, ink=AMBER)
        wanted = problem.choice if isinstance(problem, Advice) else ""
        if isinstance(problem, Advice) and wanted == "categorical":
            mark = partial(self._lab.choose, categorical=(*source.categorical, problem.column))
            button(ui, stack.take(TOUCH), "Read it as categories", mark)
        if wanted == "task":
            button(ui, stack.take(TOUCH), "Classify it", partial(self._lab.set_task, "classify"))
        if wanted == "dates" or source.dates:
            place = stack.take(TOUCH)
            segments(
                ui, place, "Dates", _DATES, source.dates, lambda to: self._lab.choose(dates=to)
            )
        for name in source.left_out[:_MOST_NOTES]:
            if name in data.names and name != data.target:
                kept = name not in source.ignore
                why = (
                    "is hidden"
                    if data.sheet and name in data.sheet.hidden
                    else "only names the rows"
                )
                words = f"“{name}” {why}, {'but it is kept' if kept else 'so it is left out'}."
                note(ui, stack, words, tint=AMBER_TINT, ink=AMBER)
                switch(ui, stack.take(TOUCH), f"Keep {name}", kept, partial(self._keep, name))

    def _file_switches(self, ui: Screen, stack: Stack, data: Data) -> None:
        if not (data.source.own and (sheet := data.sheet) is not None):
            return
        header = partial(self._set_header, sheet)
        switch(ui, stack.take(TOUCH), "The first row is a header", sheet.headed, header)
        if len(sheet.worksheets) > 1:
            caption(ui, stack, "Worksheet")
            titles = {title: shortened(title, 32) for title in sheet.worksheets[:_MOST_NOTES]}
            choices(ui, stack, "Worksheet", titles, sheet.worksheet, self._open_worksheet)

    def _keep(self, name: str, keep: bool) -> None:
        data = self._lab.data
        others = tuple(other for other in data.source.ignore if other != name)
        # The last column in use is the target, unless that is named.
        target = data.target if data.names.index(name) > data.names.index(data.target) else None
        self._lab.choose(
            ignore=others if keep else (*others, name), target=data.source.target or target
        )

    def _set_header(self, sheet: Sheet, headed: bool) -> None:
        """Other names and other rows: the columns are read afresh."""
        changed = sheet.with_header(headed)
        source = Source("", own=self._lab.data.source.edited(changed).own, new=True)
        self._lab.revise(
            at_once(lambda: source), renamed=dict(zip(sheet.names, changed.names, strict=True))
        )


def _column(ui: Screen, box: Box, facts: ColumnFacts, is_target: bool) -> None:
    kind = facts.kind + (", to predict" if is_target else "" if facts.used else ", not used")
    gaps = f"{facts.missing:,} missing · " if facts.missing else ""
    said = f"{facts.name}: {kind}. {gaps}{facts.summary}"
    ui.add(Control("text", said, box, tip=said))
    ui.rect(box, CREAM, S)
    inside, ink = box.inset(S, 0), RASPBERRY if is_target else COCOA if facts.used else MUTED
    used = ui.text(kind, inside.right, box.cy - 9, SMALL, MUTED, "right")
    ui.text(facts.name, inside.x, box.cy - 9, CAPTION, ink, most=inside.w - used - S)
    ui.text(gaps + facts.summary, inside.x, box.cy + 9, SMALL, MUTED, most=inside.w)
