"""After a shift: the stars pop in one by one, and a win closes with its idea."""

from functools import partial

from game.rules.levels.goals import Scores, stars
from game.rules.levels.play import Play
from game.rules.levels.sorting import Building
from game.scenes.levels.panels import conditions, speech
from game.shell import Shell
from game.ui.buttons import button
from game.ui.labels import note
from game.ui.layout import Box, Stack
from game.ui.motion import clamp, overshoot
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import MINT_TINT, TOUCH, S
from game.views.levels.stars import SHOWER_SECONDS, shower, star
from game.views.tree.view import TreeView

_BETWEEN_STARS, _POP = 0.32, 0.35
_CHEERS = ("Not yet.", "One star.", "Two stars!", "Three stars!")


class Result:
    def __init__(self, shell: Shell, play: Play, scores: Scores) -> None:
        self._shell, self._play, self._scores = shell, play, scores
        self.stars = stars(play.targets, scores)
        self._end = self.stars * _BETWEEN_STARS + SHOWER_SECONDS * bool(self.stars)
        self._seconds = self._end if shell.calm else 0.0
        self._rival: TreeView | None = None
        self._podium = Box(0, 0, 0, 0)
        shell.ignore_presses()
        shell.host.log(f"{play.level.title}: {self.stars} of 3 stars")
        if shell.calm or not self.stars:
            shell.sound("win" if self.stars else "wrong")

    def update(self, seconds: float) -> bool:
        before, self._seconds = self._seconds, min(self._end, self._seconds + seconds)
        for n in range(1, self.stars + 1):
            if before < n * _BETWEEN_STARS <= self._seconds:
                self._shell.sound("win" if n == 3 else "star")
        return bool(self._rival and self._rival.update(seconds)) or before < self._end

    def build(self, ui: Screen, stack: Stack, verdict: str) -> None:
        play = self._play
        self._podium = stack.take(48 if ui.narrow or ui.box.h < 600 else 72)
        ui.describe(self._podium, f"{self.stars} of 3 stars")
        speech(ui, stack, f"{_CHEERS[self.stars]} {verdict}", "happy" if self.stars else "puzzled")
        if self.stars:
            note(ui, stack, play.level.idea, tint=MINT_TINT)
        conditions(ui, stack, play.targets, self._scores, self.stars)
        if not self.stars:
            return
        row = stack.take(TOUCH)
        if isinstance(play, Building):
            rival, row = row.cut_right(row.w * 0.52, S)
            button(ui, rival, "The machine's tree", partial(self._show_rival, play))
        button(ui, row, "Open in the lab", self._open_lab)

    def celebrate(self, ui: Screen, panel: Box) -> None:
        """What moves, and so is drawn over the panel in every frame."""
        podium = self._podium
        with ui.clipped(panel):
            for n in range(3):
                x, size = podium.cx + (n - 1) * podium.h, podium.h * (1 if n == 1 else 0.82)
                popped = clamp((self._seconds - (n + 1) * _BETWEEN_STARS) / _POP + 0.3)
                star(ui, x, podium.cy, size * 0.9, False)
                if n < self.stars and popped:
                    star(ui, x, podium.cy, 4 * round(size * overshoot(popped) / 4), True)
        since = self._seconds - self.stars * _BETWEEN_STARS
        shower(ui, podium.cx, podium.cy, since, 12 * self.stars)
        if self._rival:
            close = partial(setattr, self, "_rival", None)
            dialog(
                ui,
                "The machine's tree",
                close,
                partial(self._rival_tree, ui, self._rival),
                900,
                live=True,
            )

    def _show_rival(self, play: Building) -> None:
        assert play.machine
        self._rival = TreeView(self._shell, "The machine's tree")
        self._rival.show(play.machine)

    def _rival_tree(self, ui: Screen, view: TreeView, stack: Stack) -> None:
        play = self._play
        assert isinstance(play, Building)
        assert play.machine
        scores, name = play.score(play.machine), play.settings.algorithm.upper()
        right = f"{scores['right']} of {len(play.deliveries)}"
        note(
            ui,
            stack,
            f"{name} gets {right} new ones right. Cards played: {scores['cards']}.",
        )
        view.build(ui, stack.take(max(160, min(420, ui.box.h - 220))))

    def _open_lab(self) -> None:
        self._shell.go(*self._play.lab())
