"""Check my working: the student types a number, and `learning.marking` marks it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.shell import Shell
from game.ui.buttons import button, choices
from game.ui.control import Action
from game.ui.fields import field
from game.ui.labels import note
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, MINT, MINT_TINT, TOUCH, S
from learning.errors import InputError
from learning.marking import Slip, Verdict, judge

_LONGEST = 60  # characters in an answer


class Quantity(NamedTuple):
    """A number that a student can work out."""

    name: str  # such as "Gain(Patrons)"
    true: float
    slips: Sequence[Slip] = ()
    hint: str = ""  # for a wrong answer that no slip explains
    show_working: Action | None = None  # offered once an answer has been marked


class Check:
    """A field, a Check button and the verdict. Keep one for as long as its dialog or page is open.

    `marked` hears each answer that is a number, with its verdict.
    """

    def __init__(self, shell: Shell, marked: Callable[[str, Verdict], object] | None = None):
        self.typed = ""
        self.verdict: Verdict | None = None
        self._shell, self._marked = shell, marked
        self._asked: tuple[str, float] | None = None
        self._chosen = 0

    def build(self, ui: Screen, stack: Stack, *quantities: Quantity) -> None:
        """Several quantities get a row of choices. Another quantity empties the field."""
        self._chosen = min(self._chosen, len(quantities) - 1)
        if len(quantities) > 1:
            names = {number: quantity.name for number, quantity in enumerate(quantities)}
            choices(ui, stack, "Check", names, self._chosen, self._choose)
        quantity = quantities[self._chosen]
        is_new = self._asked != (quantity.name, quantity.true)
        if is_new and self._asked:
            self._write("")
        self._asked = quantity.name, quantity.true

        def mark() -> None:
            self._mark(quantity)

        go, box = stack.take(TOUCH).cut_right(96, S)
        hint = f"{quantity.name} = ?"
        answer = field(ui, box, "My answer", self.typed, self._write, mark, hint=hint)
        if is_new:
            ui.input.focus = answer.id
        button(ui, go, "Check", mark, "primary")
        if verdict := self.verdict:
            tint, ink = (MINT_TINT, MINT) if verdict.right else (AMBER_TINT, AMBER)
            note(ui, stack, verdict.message, tint=tint, ink=ink)
            if quantity.show_working:
                place = stack.take(TOUCH)
                button(ui, place, "Show the working", quantity.show_working, icon="search")

    def _choose(self, number: int) -> None:
        self._chosen = number

    def _write(self, text: str) -> None:
        self.typed, self.verdict = text[:_LONGEST], None

    def _mark(self, quantity: Quantity) -> None:
        try:
            self.verdict = verdict = judge(self.typed, quantity.true, quantity.slips, quantity.hint)
        except InputError as error:
            self.verdict = verdict = Verdict(False, "", str(error))
        else:
            self._shell.sound("right" if verdict.right else "wrong")
            if self._marked:
                self._marked(self.typed, verdict)
        self._shell.host.announce(verdict.message)
