"""The first panel of each mode: why the numbers moved."""

from collections.abc import Sequence
from functools import partial

from game.rules.grid.bench import Sweeps
from game.rules.grid.learner import Learner
from game.rules.grid.setup import RACES
from game.scenes.grid import sequences, words
from game.scenes.grid.desk import Desk
from game.ui.buttons import button, button_face
from game.ui.control import Control
from game.ui.labels import label, note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, CAPTION, MUTED, SMALL, STRONG, TOUCH, XS, M
from game.views.figures import figures
from game.views.grid_working import working
from learning.grids.passive import PassiveAgent
from learning.grids.working import Update, number

_LISTED = 12
_PERCEPTS = 12


def build(ui: Screen, stack: Stack, desk: Desk) -> None:
    if not (learner := desk.learner):
        if desk.lab.problem:
            paragraph(ui, stack, "The robot cannot learn yet. The note under the map says why.")
        return
    if desk.begun:
        error = f" · error {learner.error.rms:.3f}" if learner.error else ""
        label(ui, stack.take(SMALL.line), words.progress(learner) + error, CAPTION, MUTED)
    if verdict := words.verdict(learner):
        label(ui, stack.take(SMALL.line), verdict, CAPTION, MUTED)
    if words.settles(learner):
        note(ui, stack, words.SETTLING, "It has settled for less", AMBER_TINT, AMBER)
        hope = partial(desk.set_settings, exploration="optimism")
        button(ui, stack.take(TOUCH), "Start again as an optimist", hope, icon="again")
    agent = learner.run.agent
    walking = learner.run.settings.agent == "lms" and learner.run.episode_steps
    if isinstance(agent, PassiveAgent) and walking:
        names = desk.lab.model.names
        states = [state for state, _ in agent.percepts[-_PERCEPTS:]] + [learner.run.state]
        start = "… " if len(agent.percepts) > _PERCEPTS else ""
        note(
            ui, stack, start + " → ".join(names[s] for s in states), "Percepts, kept until the exit"
        )
    if update := desk.update:
        _opened(ui, stack, desk, learner, update)
        return
    paragraph(ui, stack, learner.name, STRONG)
    paragraph(ui, stack, words.AGENTS[learner.run.settings.agent])
    text = "Each update will show here, with its numbers filled in. N counts a cell's visits."
    if learner.run.episodes:
        text = "Full speed skips the working. Take a step or an episode to see it again."
    paragraph(ui, stack, text, SMALL, MUTED)
    if not desk.begun:
        lecture = partial(sequences.take_the_lectures, desk)
        button(ui, stack.take(TOUCH), "Follow the lecture's two sequences", lecture, icon="arrow")
    if learner.run.cut_off:
        limit = f"{learner.run.cut_off:,} episodes were cut off at {learner.run.max_steps:,} steps."
        paragraph(ui, stack, limit, SMALL, MUTED)


def _opened(ui: Screen, stack: Stack, desk: Desk, learner: Learner, update: Update) -> None:
    def open_update(chosen: Update) -> None:
        desk.opened = chosen
        if desk.lab.pace:
            desk.lab.go(desk.lab.pace)
        ui.toolkit.scrolls.pop("Updates", None)

    names, updates = desk.lab.model.names, learner.updates
    index = next(i for i, other in enumerate(updates) if other is update)
    row = stack.take(TOUCH)
    later, row = row.cut_right(TOUCH, XS)
    earlier, row = row.cut_right(TOUCH, XS)
    label(ui, row, update.summary(names), STRONG)
    for place, name, icon, other in (
        (earlier, "Earlier update", "left", index - 1),
        (later, "Later update", "right", index + 1),
    ):
        press = partial(open_update, updates[other % len(updates)])
        button(ui, place, name, press, icon=icon, enabled=0 <= other < len(updates))
    working(ui, stack, update, names)
    if not (desk.lab.pace or learner.carry) and len(updates) > 1:
        label(ui, stack.take(SMALL.line + XS), "Recent updates, newest first", CAPTION, MUTED)
        for age, other_update in enumerate(reversed(updates[-_LISTED:])):
            text, on = other_update.summary(names), other_update is update
            control = Control("option", text, stack.take(TOUCH), f"Update {age}", on=on)
            stack.y -= stack.gap
            ui.add(control).press = partial(open_update, other_update)
            face, ink = button_face(ui, control, "chosen" if on else "quiet")
            ui.text(text, face.x + M, face.cy, BODY, ink, most=face.w - 2 * M)
        stack.y += stack.gap


def build_standings(ui: Screen, stack: Stack, desk: Desk) -> None:
    if not (learners := desk.lab.learners):
        return
    active = not learners[0].run.settings.passive
    rows: list[Sequence[str]] = [
        (
            learner.name,
            f"{learner.error.rms:.3f}" if learner.error else "–",
            number(learner.samples[-1].mean_return, 2) if learner.samples else "–",
            _worth(learner) if active else f"{learner.run.steps:,}",
        )
        for learner in learners
    ]
    episodes = f"{min(learner.run.episodes for learner in learners):,} episodes"
    figures(ui, stack, (episodes, "Error", "Return", "Worth" if active else "Steps"), rows)
    paragraph(ui, stack, RACES[desk.setup.race].lesson, SMALL)
    if active and (truth := desk.lab.truth):
        best = number(truth.utilities[desk.world.start], 2)
        text = f"Worth is what its arrows would earn with no more exploring. The best is {best}."
        paragraph(ui, stack, text, SMALL, MUTED)


def _worth(learner: Learner) -> str:
    if not learner.judged_at:
        return "–"
    return "stuck" if learner.worth is None else number(learner.worth, 2)


def build_sweep(ui: Screen, stack: Stack, desk: Desk) -> None:
    if not isinstance(bench := desk.lab.bench, Sweeps):
        return
    sweep, model = bench.sweep, desk.lab.model
    paragraph(ui, stack, f"Value iteration, sweep {sweep.count:,}", STRONG)
    if not sweep.count:
        text = (
            "Every utility starts at 0. A sweep works each one out again from its neighbours' old "
            "ones, so the exits' rewards spread by one cell each time. No robot has to walk."
        )
        paragraph(ui, stack, text)
        return
    moved = max(sweep.q_values, key=lambda s: abs(sweep.utilities[s] - sweep.previous[s]))
    if update := sweep.working(moved):
        paragraph(ui, stack, f"The largest change was {update.summary(model.names)}")
        working(ui, stack, update, model.names)
        paragraph(ui, stack, "Pick any other cell to see its working.", SMALL, MUTED)
