"""Learn's first panel: why the numbers moved."""

from functools import partial

from game.rules.grid.learner import Learner
from game.scenes.grid import check, descriptions, sequences, words
from game.scenes.grid.context import Context
from game.ui.buttons import button, button_face
from game.ui.control import Control
from game.ui.labels import label, note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, CAPTION, MUTED, SMALL, STRONG, TOUCH, XS, M
from game.views.grid_marks import PLANNED
from game.views.grid_working import working
from learning.mdp.agents.lms import LMS
from learning.mdp.working import DYNA_PLANNING, Update

_LISTED = 12
_PERCEPTS = 12


def build(ui: Screen, stack: Stack, context: Context) -> None:
    if not (learner := context.learner):
        if context.lab.problem:
            paragraph(ui, stack, "The robot cannot learn yet. The note under the world says why.")
        return
    run, update = learner.run, context.update
    if context.begun:
        error = f" · error {learner.error.rms:.3f}" if learner.error else ""
        label(ui, stack.take(SMALL.line), words.progress(learner) + error, CAPTION, MUTED)
    verdict = words.verdict(learner)
    if verdict and not ui.narrow:
        stack.y -= stack.gap
        label(ui, stack.take(SMALL.line), verdict, CAPTION, MUTED)
    if settling := words.settling(learner):
        note(ui, stack, settling, "It has settled for less", AMBER_TINT, AMBER)
        hope = partial(context.set_settings, exploration="optimism")
        button(ui, stack.take(TOUCH), "Start again as an optimist", hope, icon="again")
    if isinstance(run.agent, LMS) and run.episode_steps:
        percepts = run.agent.percepts
        states = [state for state, _ in percepts[-_PERCEPTS:]] + [run.state]
        way = "… " * (len(percepts) > _PERCEPTS) + " → ".join(run.mdp.names[s] for s in states)
        note(ui, stack, way, "Percepts, kept until the episode ends")
    if update:
        _opened(ui, stack, context, learner, update)
    else:
        paragraph(ui, stack, learner.name, STRONG)
        paragraph(ui, stack, descriptions.AGENTS[run.settings.agent])
        text = "Each update will show here, with its numbers filled in. N counts the visits."
        paragraph(ui, stack, text, SMALL, MUTED)
    if verdict and ui.narrow:  # A phone has room for little more than the working.
        paragraph(ui, stack, verdict, CAPTION, MUTED)
    if run.cut_off and not learner.script:
        were = "was" if run.cut_off == 1 else "were"
        limit = (
            f"{words.counted(run.cut_off, 'episode')} {were} cut off at {run.max_steps:,} steps."
        )
        paragraph(ui, stack, limit, SMALL, MUTED)
    if not context.begun:
        follow = partial(sequences.take_kerbers, context)
        button(ui, stack.take(TOUCH), "Follow Kerber's two sequences", follow, icon="arrow")
    elif not (context.lab.pace or learner.carry):
        check.offer(ui, stack, context)
        _recent(ui, stack, context, learner, update)


def _open(ui: Screen, context: Context, age: int) -> None:
    if context.lab.pace:
        context.go(context.lab.pace)
    context.opened = age
    ui.toolkit.scrolls.pop("Updates", None)


def _opened(ui: Screen, stack: Stack, context: Context, learner: Learner, update: Update) -> None:
    updates = learner.updates
    age = next((n for n, other in enumerate(reversed(updates)) if other is update), 0)
    row = stack.take(TOUCH)
    later, row = row.cut_right(TOUCH, XS)
    earlier, row = row.cut_right(TOUCH, XS)
    label(ui, row, words.summary(update, learner.run.mdp, context.notation), STRONG)
    for place, name, icon, other in (
        (earlier, "Earlier update", "left", age + 1),
        (later, "Later update", "right", age - 1),
    ):
        press = partial(_open, ui, context, other)
        button(ui, place, name, press, icon=icon, enabled=0 <= other < len(updates))
    working(ui, stack, update, learner.run.mdp, context.notation)
    if (planned := learner.planned) and update.rule is not DYNA_PLANNING:
        moved = sum(step.after != step.before for step in planned)
        text = (
            f"After its last real step it imagined {words.counted(len(planned), 'step')}, marked "
            f"in blue. {moved or 'None'} of them moved a Q-value."
        )
        paragraph(ui, stack, text, SMALL, PLANNED)


def _recent(
    ui: Screen, stack: Stack, context: Context, learner: Learner, opened: Update | None
) -> None:
    if len(learner.updates) < 2:
        return
    label(ui, stack.take(SMALL.line + XS), "Recent updates, newest first", CAPTION, MUTED)
    for age, update in enumerate(reversed(learner.updates[-_LISTED:])):
        text, on = words.summary(update, learner.run.mdp, context.notation), update is opened
        control = Control("option", text, stack.take(TOUCH), f"Update {age}", on=on)
        stack.y -= stack.gap
        ui.add(control).press = partial(_open, ui, context, age)
        face, ink = button_face(ui, control, "chosen" if on else "quiet")
        ink = PLANNED if update.rule is DYNA_PLANNING and not on else ink
        ui.text(text, face.x + M, face.cy, BODY, ink, most=face.w - 2 * M)
    stack.y += stack.gap
