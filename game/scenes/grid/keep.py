"""The dialog that downloads the world, a worked solution of some sweeps, or a figure.

The solutions are imported on first use, as they bring all the code for trees with them.
"""

from collections.abc import Callable
from functools import partial

from game.rules.grid.setup import METHODS
from game.scenes.grid import words
from game.scenes.grid.context import Context
from game.ui.fields import slider
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH
from game.ui.toolbar import Tool, tool_row
from game.views.figure import png
from learning.figures.svg import Svg
from learning.grids.files import problem_text
from learning.grids.svg import world_figure
from learning.grids.world import World
from learning.mdp.model import Policy

_FORMS = {"markdown": "Markdown", "html": "HTML", "latex": "LaTeX"}
_MOST_SWEEPS = 100
_USUAL_SWEEPS = 2


class Keep:
    """Make one as the dialog opens. It starts at the sweep that is on screen."""

    def __init__(self, context: Context) -> None:
        self._context, solver = context, context.lab.solver
        swept = solver.sweep.count if solver and not solver.improves else 0
        self._sweeps = min(swept or _USUAL_SWEEPS, _MOST_SWEEPS)
        self._most = max(20, self._sweeps)

    def build(self, ui: Screen, stack: Stack) -> None:
        context, policy = self._context, self._policy
        paragraph(ui, stack, "The world, as a file to open again", CAPTION, MUTED)
        tool_row(ui, stack, [Tool("Download the world", "download", self._save_world)])
        if context.grid:
            paragraph(ui, stack, "The map with the values on screen", CAPTION, MUTED)
            draw = partial(self._screen_figure, context.grid)
            tool_row(ui, stack, self._figure_tools("Map", "", draw))
        method = METHODS["values" if policy is None else "evaluation"].lower()
        paragraph(ui, stack, f"A worked solution of {method}, and its figure", CAPTION, MUTED)
        span = (1, self._most, 1)
        slider(ui, stack.take(TOUCH), "Sweeps", self._sweeps, span, self._set_sweeps)
        solutions = [
            Tool(name, "download", partial(self._save_solution, form))
            for form, name in _FORMS.items()
        ]
        tool_row(ui, stack, solutions)
        suffix = f"-sweep-{self._sweeps}"
        tool_row(ui, stack, self._figure_tools("Figure", suffix, self._sweeps_figure))

    @property
    def _policy(self) -> Policy | None:
        setup = self._context.setup
        return setup.followed_policy if setup.mode == "solve" and setup.policy_name else None

    def _set_sweeps(self, sweeps: float) -> None:
        self._sweeps = int(sweeps)

    def _figure_tools(self, name: str, suffix: str, draw: Callable[[], Svg]) -> list[Tool]:
        def save_svg() -> None:
            self._save(f"{suffix}.svg", str(draw()).encode())

        def save_png() -> None:
            self._save(f"{suffix}.png", png(draw(), self._context.shell.host))

        return [
            Tool(f"{name} as SVG", "download", save_svg),
            Tool(f"{name} as PNG", "download", save_png),
        ]

    def _screen_figure(self, world: World) -> Svg:
        context = self._context
        learner, solver, show = context.learner, context.lab.solver, context.setup.show
        if learner and show != "true":
            caption = f"{learner.name}, after {words.progress(learner)}"
        elif solver and show != "true":
            caption = words.stage(solver, context.setup.method)
        else:
            caption = "The exact values"
        difference = ", minus the exact values" * bool(
            show == "difference" and context.lab.activity
        )
        return world_figure(world, context.shown(learner), caption + difference)

    def _sweeps_figure(self) -> Svg:
        from learning.exercises.solutions import sweeps_figure

        context = self._context
        return sweeps_figure(context.world, self._sweeps, self._policy, context.notation)

    def _save_world(self) -> None:
        context = self._context
        self._save(".txt" if context.grid else ".csv", problem_text(context.world).encode())

    def _save_solution(self, form: str) -> None:
        from learning.exercises.solutions import ENDINGS, sweeps_solution

        context = self._context
        text = sweeps_solution(context.world, self._sweeps, form, context.notation, self._policy)
        self._save(f"-sweep-{self._sweeps}{ENDINGS[form]}", text.encode())

    def _save(self, ending: str, content: bytes) -> None:
        name = self._context.world.name.lower()
        name = "".join(c if c.isalnum() else "-" for c in name).strip("-")
        self._context.shell.host.save_file(f"{name[:40] or 'world'}{ending}", content)
