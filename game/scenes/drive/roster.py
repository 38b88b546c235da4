"""The list of pilots, with each one's marks, and the buttons that make new ones."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from game.jobs import Job
from game.rules.drive import (
    CLONE,
    LEAST_TO_CLONE,
    PRUNED,
    SCRIPTED,
    TITLES,
    WHOLE,
    YOU,
    School,
)
from game.ui.buttons import button, button_face
from game.ui.control import Action, Control
from game.ui.fields import progress
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import CAPTION, COCOA, MUTED, SMALL, STRONG, TINY, TOUCH, XS, S
from game.views.drone import drone
from learning.applications.flight.log import EXAMPLES
from learning.applications.flight.school import EXAM_COURSES
from learning.trees.exports.words import counted

COLOURS = {
    "dozy": "#9DB8E8",
    "jumpy": "#F7A35C",
    "muddle": "#C9A3DC",
    WHOLE: "#C8B48E",
    PRUNED: "#6FCFA6",
    YOU: "#F2799F",
    CLONE: "#FBC4D4",
}


class Actions(NamedTuple):
    choose: Callable[[str], object]
    grow: Action
    clone: Action
    forget: Action
    explain: Action


def roster(
    ui: Screen, box: Box, school: School, now: str, jobs: Mapping[str, Job], actions: Actions
) -> None:
    """`jobs` are those that run, under the pilot that each makes."""

    def row(who: str) -> None:
        _row(ui, stack.take(TOUCH), school, who, who == now, partial(actions.choose, who))

    with scrolling(ui, box, "Pilots", XS) as stack:
        _heading(ui, stack, "Teachers", "clean gates", "slips")
        for who in SCRIPTED:
            row(who)
        _heading(ui, stack, f"Learnt from {EXAMPLES:,} of their moves")
        if PRUNED in school.trees:
            row(WHOLE)
            row(PRUNED)
            button(ui, stack.take(TOUCH), "Why does pruning help?", actions.explain, icon="hint")
        elif PRUNED in jobs:
            progress(ui, stack.take(TOUCH), jobs[PRUNED])
        else:
            button(ui, stack.take(TOUCH), "Grow a tree", actions.grow, icon="tree", key="G")
        _heading(ui, stack, "Your own flying")
        row(YOU)
        if CLONE in school.trees:
            row(CLONE)
        if CLONE in jobs:
            progress(ui, stack.take(TOUCH), jobs[CLONE])
        else:
            forget, clone = stack.take(TOUCH).cut_right(TOUCH, XS)
            enough = len(school.log) >= LEAST_TO_CLONE
            button(ui, clone, "Clone me", actions.clone, icon="tree", key="C", enabled=enough)
            logged = bool(school.log)
            button(ui, forget, "Forget my flying", actions.forget, icon="delete", enabled=logged)
        stack.take(0)
        exam = (
            f"Teachers and trees fly the same {len(EXAM_COURSES)} unseen courses. A clean gate is "
            "passed without a touch. A slip is a move against the teachers' flight manual."
        )
        paragraph(ui, stack, exam, TINY, MUTED)


def _heading(ui: Screen, stack: Stack, title: str, score: str = "", slips: str = "") -> None:
    box = stack.take(26).inset(XS, 0).moved(0, 3)
    ui.add(Control("heading", title, box))
    ui.text(title, box.x, box.cy, CAPTION, MUTED, most=box.w)
    ui.text(score, box.right - 52, box.cy, TINY, MUTED, "right")
    ui.text(slips, box.right - XS, box.cy, TINY, MUTED, "right")


def _row(ui: Screen, box: Box, school: School, who: str, on: bool, choose: Action) -> None:
    marks, clean = school.marks.get(who), school.log.clean_share
    score, slips = (f"{marks.score:.1%}", f"{marks.slips:.1%}") if marks else ("…", "")
    if who in SCRIPTED:
        detail = SCRIPTED[who].habit
    elif who == YOU:
        detail = f"{school.seconds_logged} s logged" if school.log else "fly for a minute"
        score = "" if clean is None else f"{clean:.1%}"
    else:
        detail = counted(school.trees[who].leaf_count, "leaf", "leaves")
    slips = "" if who == CLONE else slips  # The player never read the teachers' manual.
    spoken = f"{TITLES[who]}: {detail}" + (f", {score} clean gates" if "%" in score else "")
    spoken += f", {slips} slips" if slips else ""
    control = ui.add(Control("option", spoken, box, f"Pilot {who}", on=on, press=choose))
    button_face(ui, control, "chosen" if on else "quiet")
    picture, words = box.inset(S - 2, 0).cut_left(46, S - 2)
    drone(ui, picture, COLOURS[who])
    ui.text(TITLES[who], words.x, words.cy - 9, STRONG, most=words.w - 100)
    ui.text(detail, words.x, words.cy + 10, TINY, MUTED, most=words.w)
    ui.text(score, box.right - 56, words.cy - 9, STRONG, COCOA, "right")
    ui.text(slips, box.right - S, words.cy - 9, SMALL, MUTED, "right")
