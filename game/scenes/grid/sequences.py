"""Training sequences that the player types, or takes from the lecture."""

from functools import partial

from game.scenes.grid.desk import Desk
from game.ui.buttons import button
from game.ui.fields import field
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, CAPTION, MUTED, SMALL, TOUCH, S
from game.views.figures import figures
from learning.errors import InputError
from learning.grids.model import Model
from learning.grids.sequences import LECTURE_SEQUENCES, read_sequences
from learning.grids.working import number
from learning.grids.world import cell_name

_LONGEST = 20_000  # characters
_COMPARED = 12


def build(ui: Screen, stack: Stack, desk: Desk) -> None:
    use, lecture, clear = stack.take(TOUCH).columns([1.2, 2, 1], S)
    passive = desk.setup.settings.passive
    typed = passive and bool(desk.draft.strip()) and desk.draft != desk.setup.sequences
    button(ui, use, "Use", partial(_use, desk), "primary", enabled=typed)
    button(ui, lecture, "The lecture's two", partial(take_the_lectures, desk))
    button(ui, clear, "Clear", partial(_clear, desk), enabled=bool(desk.draft))
    if not passive:
        paragraph(ui, stack, "Only a passive agent learns from sequences: LMS, TD or ADP.", SMALL)
    if desk.draft_problem:
        note(ui, stack, desk.draft_problem, tint=AMBER_TINT, ink=AMBER)
    if lectured := desk.setup.sequences == LECTURE_SEQUENCES:
        _comparison(ui, stack, desk)
    hint = "One sequence a line, up to an exit:\n(1,1) (2,1) (3,1) (3,2) (4,2)"
    change = partial(setattr, desk, "draft")
    field(ui, stack.take(106), "Your sequences", desk.draft, change, lines=True, hint=hint)
    if not lectured:
        _comparison(ui, stack, desk)


def _comparison(ui: Screen, stack: Stack, desk: Desk) -> None:
    if differing := [*desk.lab.literal.items()]:
        paragraph(ui, stack, "The lecture's LMS pseudocode, traced literally, differs", CAPTION)
        text = (
            "It counts N on the way, so a cell that a sequence visits twice is divided by the "
            "final N both times. That is no mean; the lab takes the mean of every visit."
        )
        paragraph(ui, stack, text, SMALL, MUTED)
        rows = [(cell_name(cell), *map(number, both)) for cell, both in differing[:_COMPARED]]
        figures(ui, stack, ("After the sequences", "Mean", "Literal"), rows)


def _use(desk: Desk) -> None:
    try:
        if len(desk.draft) > _LONGEST:
            raise InputError(f"The lab takes {_LONGEST:,} characters of sequences at most.")
        read_sequences(desk.draft, Model(desk.world))
    except InputError as error:
        desk.draft_problem = str(error)
        desk.shell.host.announce(desk.draft_problem)
        return
    desk.draft_problem = ""
    desk.set(sequences=desk.draft)


def take_the_lectures(desk: Desk) -> None:
    desk.take(desk.setup.with_lecture())
    desk.draft, desk.draft_problem = desk.setup.sequences, ""
    desk.lab.restart()


def _clear(desk: Desk) -> None:
    desk.set(sequences="")
    desk.draft = desk.draft_problem = ""
