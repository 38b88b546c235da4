"""What the user can do at each turn of a consultation, and what is open on screen."""

from collections.abc import Callable, Sequence
from string import digits
from typing import NamedTuple

from game.rules.consulting import Expert
from game.shell import Shell
from learning.applications.expert.consultation import Reason
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.teaching import Change
from learning.errors import InputError
from learning.tables.table import Value, show

_MOST_REASONS = 12


class Explanation(NamedTuple):
    reason: Reason
    cases: list[int]


class Talk:
    def __init__(self, shell: Shell, expert: Expert, keep: Callable[[Change], object]) -> None:
        self._shell, self._expert, self._keep = shell, expert, keep
        self.unseen = 0  # builds in which to scroll to a new explanation
        self.why: list[str] = []
        self.how: list[Explanation] = []
        self.options: Sequence[Value] = ()  # one for each button
        self.question = ""
        self._turned()

    @property
    def dialogue(self) -> Dialogue:
        return self._expert.dialogue

    @property
    def has_verdict(self) -> bool:
        return self.dialogue.column is None and not self.dialogue.change

    @property
    def can_go_back(self) -> bool:
        answered = bool(self.dialogue.consultation.answers)
        return not self.dialogue.change and (answered or self.objecting)

    @property
    def keys(self) -> list[str]:
        """Those of the first buttons. Answers that are all digits are their own keys."""
        texts = [show(option) for option in self.options[:11]]
        return texts if {*texts} <= {*digits} else [*digits[1 : len(texts) + 1]]

    def pick(self, number: int) -> None:
        """Press the button with this number, from 0."""
        if number < len(self.options):
            self._take(self.options[number])

    def shrug(self) -> None:
        if self.dialogue.column is not None:
            self._take(None)

    def explain(self) -> None:
        """Open or close the answer to "why do you ask?" or "how do you know?"."""
        if self.why or self.how:
            self.why, self.how = [], []
        elif self.dialogue.column is not None:
            self.why = self.dialogue.why(_MOST_REASONS)
            self.unseen = 2
            self._shell.host.announce(" ".join(self.why))
        elif self.has_verdict and not self.objecting:
            consultation = self.dialogue.consultation
            self.how = [
                Explanation(
                    why, [] if why.address is None else consultation.cases_behind(why.address)
                )
                for why in consultation.how()
            ]
            self._shell.host.announce(self.how[0].reason.rule.text)

    def dispute(self) -> None:
        if self.has_verdict:
            self._turned(objecting=True)

    def back(self) -> None:
        if self.objecting:
            self._turned()
        elif self.can_go_back:
            self.dialogue.back()
            self._turned()

    def restart(self) -> None:
        self._expert.restart()
        self._turned()

    def _take(self, value: Value) -> None:
        dialogue = self.dialogue
        if self.objecting and value == dialogue.consultation.verdict:
            raise InputError(f"{show(value)} is what I said.")
        (dialogue.correct if self.objecting else dialogue.answer)(value)
        self._answered()

    def _answered(self) -> None:
        dialogue = self.dialogue
        self._turned()
        if dialogue.change:
            self._keep(dialogue.change)
        if dialogue.column is None:
            self._shell.ignore_presses()
        self._shell.sound("ask" if dialogue.column is not None else "right")
        if self.has_verdict:
            self._shell.host.log(f"Verdict: {show(dialogue.consultation.verdict)}")

    def submit(self) -> None:
        read = self.dialogue.read_class if self.objecting else self.dialogue.read
        self._take(read(self.typed))

    def learn_now(self) -> None:
        self.dialogue.learn(self.dialogue.correction)
        self._answered()

    def _turned(self, objecting: bool = False) -> None:
        """Begin the next turn."""
        dialogue = self.dialogue
        self.objecting, self.typed, self.fresh = objecting, "", True
        self.why, self.how, self.options = [], [], ()
        if objecting:
            verdict = dialogue.consultation.verdict
            self.options = [label for label in dialogue.knowledge.classes if label != verdict]
        elif dialogue.column is not None:
            self.question, self.options = dialogue.question(), dialogue.choices()
            self._shell.host.announce(self.question)
