"""The Evaluate tab: ways to see how a tree does on rows that it has not seen."""

from functools import partial

from game.rules.trees.scoring import has_fresh_rows
from game.scenes.trees.chart import EvaluationChart
from game.scenes.trees.charts import Curve, Depths
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.mistakes import Confusion, Errors, Folds
from game.scenes.trees.opening import Opener
from game.scenes.trees.plots import Regions, StepFunction
from game.scenes.trees.tab import Tab, caption, panel, panels
from game.ui.buttons import button, segments
from game.ui.fields import slider
from game.ui.labels import note, paragraph, prompt
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, BODY, MUTED, SMALL, TOUCH, L, S
from game.ui.toolbar import Tool, tool_row, toolbar
from learning.tables import EXTENSIONS


class EvaluateTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._test_notes: tuple[str, ...] = ()
        numbers = lab.data.regression
        self._charts: dict[str, EvaluationChart] = {
            "depth": Depths(lab),
            "confusion": Errors(lab) if numbers else Confusion(lab),
            "folds": Folds(lab),
            "curve": Curve(lab),
            "regions": Regions(lab),
            **({"steps": StepFunction(lab)} if numbers else {}),
        }

    @property
    def _chosen(self) -> str:
        return self.lab.setup.chart if self.lab.setup.chart in self._charts else "depth"

    def update(self, seconds: float) -> bool:
        holdout = self.lab.holdout() if self.lab.setup.test else None
        self._test_notes = holdout.notes[:8] if holdout else ()
        return self._charts[self._chosen].update(seconds)

    def advance(self) -> None:
        names = list(self._charts)
        self._choose(names[(names.index(self._chosen) + 1) % len(names)])

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        lab, chart = self.lab, self._charts[self._chosen]
        rows = Dialog("Test rows", self._test_rows, take_file=Opener(lab).test_file)
        tools = [
            Tool("Test rows", "table", partial(lab.show, rows)),
            Tool("Shuffle", "again", self._shuffle),
        ]
        toolbar(ui, bar, Tool("Next chart", "", self.advance), tools)
        main, side = panels(ui, box, 0.64)
        ui.card(main)
        small = ui.narrow or main.h < 300
        tabs, picture = main.inset(S if small else L).cut_top(TOUCH, S if small else L)
        titles = {name: chart.title for name, chart in self._charts.items()}
        segments(ui, tabs._replace(w=min(tabs.w, 560)), "Chart", titles, self._chosen, self._choose)
        problem = lab.tasks.problem
        if problem:
            prompt(ui, picture, problem, BODY, AMBER, "centre")
        elif min(picture.w, picture.h) > 60:
            chart.picture(ui, picture)
        with panel(ui, side, f"About {chart.title}") as stack:
            if not problem:
                chart.findings(ui, stack)
            paragraph(ui, stack, chart.about, BODY)
            chart.options(ui, stack)
            for text in self._test_notes:
                note(ui, stack, text)

    def _choose(self, chart: str) -> None:
        self.lab.change(chart=chart)

    def _shuffle(self) -> None:
        setup = self.lab.setup
        self.lab.move_to(setup.with_seed(setup.settings.seed % 10**12 + 1))

    def _test_rows(self, ui: Screen, stack: Stack) -> None:
        lab, setup = self.lab, self.lab.setup
        fresh = has_fresh_rows(lab.data) and not setup.share
        if setup.test:
            now = f"The tree learns from the whole table, and is tested on {setup.test.name}."
        elif fresh:
            now = "The tree learns from the whole table, and is tested on newly made examples."
        else:
            now = "The tree learns from part of the table, and is tested on the rest."
        paragraph(ui, stack, now, BODY)
        caption(ui, stack, "Part of this table")
        share = setup.share or 30
        shown = "not used" if setup.test or fresh else f"{share}%"

        def hold_back(share: float) -> None:
            lab.change(share=int(share), test=None)

        slider(ui, stack.take(TOUCH), "Rows held back", share, (10, 90, 5), hold_back, shown)
        caption(ui, stack, "A second file, with the same columns")
        pick = partial(lab.shell.host.pick_file, EXTENSIONS)
        tools = [Tool("Test on a file", "upload", pick)]
        if setup.test or (setup.share and has_fresh_rows(lab.data)):
            usual = partial(lab.change, share=None, test=None)
            tools.append(Tool("Back to the usual test", "undo", usual))
        tool_row(ui, stack, tools)
        paragraph(ui, stack, "Or drop the file on this tab.", SMALL, MUTED)
        button(ui, stack.take(TOUCH), "Done", lab.show, "primary")


open_tab = EvaluateTab
