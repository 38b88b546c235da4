"""Why the pruned tree beats its teachers: a logged flight, tick by tick, and who repeats a slip."""

from functools import partial
from itertools import groupby

from game.rules.drive import PRUNED, SCRIPTED, TITLES, WHOLE, School
from game.ui.buttons import segments
from game.ui.canvas import Canvas
from game.ui.labels import label, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, CAPTION, GOLD, MINT_TINT, MUTED, SAND, SMALL, TOFFEE, TOUCH
from learning.applications.flight.pilots import TEACHERS
from learning.applications.flight.school import Clone, replay
from learning.applications.flight.simulator import ACTIONS

_TICK_WIDTH, _MARGIN = 4, 6


class Noise:
    def __init__(self, school: School, clone: Clone) -> None:
        self._school, self._clone = school, clone
        self._show(0)

    def _show(self, course: int) -> None:
        self._course, self._moments = course, replay(self._clone, course)

    def build(self, ui: Screen, stack: Stack) -> None:
        paragraph(
            ui,
            stack,
            "All three teachers know the same flight manual, and each slips from it at random. "
            "Here is part of a logged flight: high is climb, low is dive, and a slip is amber.",
        )
        names = {number: teacher.name for number, teacher in enumerate(TEACHERS)}
        segments(ui, stack.take(TOUCH), "Flight", names, self._course, self._show)
        shown = max(1, int((stack.box.w - 2 * _MARGIN) / _TICK_WIDTH))
        manual, teacher, whole, pruned = zip(*self._moments[:shown], strict=True)
        slips = [n for n, action in enumerate(teacher) if action != manual[n]]

        def repeats(actions: tuple[str, ...]) -> str:
            return f"repeats {sum(actions[n] == teacher[n] for n in slips)} of those slips"

        for title, actions in (
            ("The manual", manual),
            (f"{names[self._course]} slips at {len(slips)} of these {len(manual)} ticks", teacher),
            (f"The unpruned tree {repeats(whole)}", whole),
            (f"The pruned tree {repeats(pruned)}", pruned),
        ):
            name, tape = stack.take(58).cut_top(22)
            label(ui, name, title, CAPTION)
            ui.picture(tape, ("tape", actions, manual), partial(_tape, actions, manual))
        marks, trees = self._school.marks, self._school.trees
        best = max(SCRIPTED, key=lambda who: marks[who].score)
        note(
            ui,
            stack,
            f"Fitting every slip takes {trees[WHOLE].leaf_count:,} leaves, and that tree clears "
            f"only {marks[WHOLE].score:.1%} of new gates. Pruning keeps the "
            f"{trees[PRUNED].leaf_count:,} leaves that many examples agree on. It clears "
            f"{marks[PRUNED].score:.1%}, and the best teacher, {TITLES[best]}, "
            f"{marks[best].score:.1%}.",
            "Slips are noise, and pruning removes it",
            MINT_TINT,
        )
        paragraph(
            ui,
            stack,
            "A mistake that the teachers always made would not be noise: the tree would learn it.",
            SMALL,
            MUTED,
        )


def _tape(actions: tuple[str, ...], manual: tuple[str, ...], ui: Canvas, box: Box) -> None:
    """Each run of one action as a dash at its own height."""
    ui.rect(box, SAND, 6)
    inside = box.inset(_MARGIN, 4)
    ticks, x = zip(actions, manual, strict=True), inside.x
    for (action, slip), run in groupby(ticks, lambda tick: (tick[0], tick[0] != tick[1])):
        width, lane = _TICK_WIDTH * len(list(run)), inside.rows(3)[ACTIONS.index(action)]
        if slip:
            ui.rect(Box(x, lane.y, width, lane.h), GOLD, 2, AMBER)
        else:
            ui.rect(Box(x, lane.cy - 2, width, 4), TOFFEE)
        x += width
