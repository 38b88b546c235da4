"""The panel under the verdicts: a tree's path, the whole tree, and the learning curves."""

from game.jobs import Job
from game.rules.endgame import (
    DESCRIPTIONS,
    DESIGNED,
    RAW,
    Learnt,
    Quiz,
    learning_from,
    tracing_curves,
)
from game.scenes.chess.verdicts import TITLES, path_steps
from game.shell import Shell
from game.ui.buttons import button, segments
from game.ui.fields import progress
from game.ui.labels import label, note, paragraph, prompt
from game.ui.layout import Box, Stack
from game.ui.panels import content_height, scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, SMALL, TOUCH, XS, L, M, S
from game.views.chart import chart_view
from game.views.tree.view import TreeView
from learning.applications.endgame import features
from learning.applications.endgame.sample import POSITIONS
from learning.figures.chart import Axis, Chart, Series
from learning.trees.curves import CurvePoint
from learning.trees.exports.words import counted

TABS = {"path": "Paths", "tree": "Tree", "curve": "Learning curve"}
_FIRST_LOOK = 1_500  # positions: enough for trees to play against while the rest are solved
_PATHS = "The trees' paths"
_NAMES = {DESIGNED: "designed features", RAW: "raw squares"}


class Lessons:
    def __init__(self, shell: Shell, quiz: Quiz) -> None:
        self._shell, self._quiz = shell, quiz
        self.tab = "path"
        self.view = TreeView(shell, "The features tree")
        self.curves: dict[str, list[CurvePoint]] = {}
        self._traced = False
        self._job: Job = self._study(_FIRST_LOOK)

    @property
    def state(self) -> object:
        """All that changes here without input."""
        return self._job, round(self._job.progress, 2), [len(c) for c in self.curves.values()]

    @property
    def _complete(self) -> bool:
        return bool(self._quiz.learnt and len(self._quiz.learnt.sample.raw) >= POSITIONS)

    @property
    def _has_foot(self) -> bool:
        return self._job.running or not self._complete or (self.tab == "curve" and not self._traced)

    def height(self, ui: Screen) -> float:
        """What the panel needs in order not to scroll by itself."""
        content = content_height(ui, _PATHS) if self.tab == "path" else 320
        return content + TOUCH + S + 2 * M + self._has_foot * (TOUCH + XS)

    def show(self, tab: str) -> None:
        self.tab = tab
        if tab == "curve":
            self._go_on()

    def light(self, revealed: bool) -> None:
        """Light the position's path in the tree, unless that would give the answer away."""
        learnt, self.view.looks.path = self._quiz.learnt, None
        if learnt and revealed:
            row = DESCRIPTIONS[DESIGNED](self._quiz.position)
            self.view.looks.path = learnt.trees[DESIGNED].address_of(row)
        self.view.look_at((self.view.looks.path or ())[:-1])  # at the last question

    def _study(self, positions: int) -> Job:
        label = f"Learning {positions:,} positions"
        return self._shell.start(label, learning_from(positions), self._studied)

    def _studied(self, learnt: Learnt) -> None:
        self._quiz.learnt = learnt
        self.view.show(learnt.trees[DESIGNED])
        self.light(self.view.looks.path is not None or bool(self._quiz.guessed))
        if self._complete:
            self._shell.host.log(f"The trees have learnt from {POSITIONS:,} positions.")
        self._go_on()

    def _go_on(self) -> None:
        learnt = self._quiz.learnt
        if self._job.running:
            return
        if not (learnt and self._complete):
            self._job = self._study(POSITIONS)
        elif self.tab == "curve" and not self._traced:
            work = tracing_curves(learnt.sample, self.curves)
            self._job = self._shell.start("Drawing the curves", work, self._finish_curves)

    def _finish_curves(self, _: None) -> None:
        self._traced = True
        self._shell.host.log(self._moral())

    def build(self, ui: Screen, card: Box, revealed: bool) -> None:
        ui.card(card)
        tabs, body = card.inset(S if ui.narrow else M).cut_top(TOUCH, S)
        segments(ui, tabs, "Show", TABS, self.tab, self.show)
        if self._has_foot:
            foot, body = body.cut_bottom(TOUCH, XS)
            if self._job.running:
                progress(ui, foot, self._job)
            else:
                button(ui, foot, "Go on learning", self._go_on, icon="play")
        if self.tab == "tree":
            self._tree(ui, body)
        elif self.tab == "curve":
            self._curves(ui, body)
        else:
            self._paths(ui, body, revealed)

    def _tree(self, ui: Screen, box: Box) -> None:
        strip, picture = box.cut_top(TOUCH, XS)
        tools, words = strip.cut_right(3 * TOUCH, S)
        about = "Drag the features tree to look around."
        prompt(ui, words, about, SMALL, MUTED)
        self.view.build(ui, picture, buttons=False)
        self.view.build_buttons(ui, tools)

    def _paths(self, ui: Screen, box: Box, revealed: bool) -> None:
        learnt = self._quiz.learnt
        with scrolling(ui, box, _PATHS, XS if revealed else S, padded=not ui.narrow) as stack:
            if learnt and revealed:
                abreast = box.w > 600
                columns = [Stack(column, 0) for column in stack.rest.columns(2, L)]
                for kind, column in zip(learnt.trees, columns, strict=True):
                    self._path(ui, column if abreast else stack, learnt, kind)
                stack.take(max(column.used for column in columns))
                return
            lost = "White mates, or takes the knight for nothing, in three single moves (plies)."
            note(ui, stack, lost, "Lost means")
            paragraph(ui, stack, "Two trees guess with you. Neither can try out a move.", SMALL)
            seen = f"sees {len(features.DESIGNED)} things that a player would: lines, forks, pins."
            note(ui, stack, seen, TITLES[DESIGNED])
            note(ui, stack, "sees only each piece's file and rank.", TITLES[RAW])

    def _path(self, ui: Screen, stack: Stack, learnt: Learnt, kind: str) -> None:
        tree = learnt.trees[kind]
        leaves = counted(tree.leaf_count, "leaf", "leaves")
        title = f"{TITLES[kind]}: {leaves} from {tree.root.size:,} positions"
        label(ui, stack.take(24), title, CAPTION, MUTED)
        path_steps(ui, stack, learnt, kind, self._quiz.position)

    def _curves(self, ui: Screen, box: Box) -> None:
        if self._traced and box.h > 150:
            moral, box = box.cut_bottom(40)
            prompt(ui, moral, self._moral(), SMALL)
        series = [
            Series(
                name,
                [point.size for point in self.curves.get(kind, ())],
                [point.mean for point in self.curves.get(kind, ())],
            )
            for kind, name in _NAMES.items()
        ]
        x = Axis("positions learnt from (tested on others)", 0, POSITIONS, whole=True)
        chart_view(ui, box, Chart(series, x, Axis("accuracy", 0.5, 1, percent=True)))

    def _moral(self) -> str:
        designed, raw = self.curves[DESIGNED], self.curves[RAW][-1]
        moral = f"Designed features reach {designed[-1].mean:.1%}, raw squares {raw.mean:.1%}."
        if enough := next((point for point in designed if point.mean > raw.mean), None):
            moral += f" Just {enough.size:,} well-described positions beat {raw.size:,} raw ones."
        return moral
