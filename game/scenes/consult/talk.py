"""What the user can do at each turn of a consultation, and what is open on screen."""

from collections.abc import Callable, Sequence
from string import digits
from time import perf_counter
from typing import NamedTuple

from game.jobs import Job
from game.rules.consulting import Desk
from game.shell import Shell
from learning.applications.expert.consultation import Reason
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.teaching import Change
from learning.errors import InputError
from learning.tables.table import Value, show
from learning.work import Work

_MOST_REASONS = 12
_MOMENT = 0.004  # seconds


class Explanation(NamedTuple):
    reason: Reason
    cases: list[int]


class Talk:
    def __init__(self, shell: Shell, desk: Desk, keep: Callable[[Change], object]) -> None:
        self._shell, self._desk, self._keep = shell, desk, keep
        self.unseen = 0  # builds in which to scroll to a new explanation
        self.why: list[str] = []
        self.how: list[Explanation] = []
        self.options: Sequence[Value] = ()  # one for each button
        self.question = ""
        self.job: Job | None = None  # the last thing that it had to think about
        self._turned()

    @property
    def dialogue(self) -> Dialogue:
        return self._desk.dialogue

    @property
    def thinking(self) -> bool:
        return bool(self.job and self.job.running)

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
            self._think("Finding the cases", self._explaining())

    def _explaining(self) -> Work[None]:
        consultation, how = self.dialogue.consultation, []
        for reason in consultation.how():
            address = reason.address
            cases = [] if address is None else (yield from consultation.finding_cases(address))
            how.append(Explanation(reason, cases))
        self.how = how
        self._shell.host.announce(how[0].reason.rule.text)

    def dispute(self) -> None:
        if self.has_verdict:
            self._turned(objecting=True)

    def back(self) -> None:
        if self.objecting:
            self._turned()
        elif self.can_go_back:
            self._think("Thinking", self._going_back())

    def _going_back(self) -> Work[None]:
        yield from self.dialogue.going_back()
        self._turned()

    def restart(self) -> None:
        self._desk.restart()
        self._turned()

    def _take(self, value: Value) -> None:
        dialogue = self.dialogue
        if self.objecting and value == dialogue.consultation.verdict:
            raise InputError(f"{show(value)} is what I said.")
        work = dialogue.correcting(value) if self.objecting else dialogue.answering(value)
        self._think("Thinking", self._turning(work))

    def _think(self, label: str, work: Work[None]) -> None:
        """Most tables need no time. Over a large one, the work goes on in later frames."""
        self.stop()
        self.job = self._shell.start(label, work, lambda _: None)
        self.job.advance(perf_counter() + _MOMENT)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()

    def _turning(self, work: Work[None]) -> Work[None]:
        yield from work
        dialogue = self.dialogue
        self._turned()
        self._shell.sound("ask" if dialogue.column is not None else "right")
        if self.has_verdict:
            self._shell.host.log(f"Verdict: {show(dialogue.consultation.verdict)}")

    def submit(self) -> None:
        read = self.dialogue.read_class if self.objecting else self.dialogue.read
        self._take(read(self.typed))

    def learn_now(self) -> None:
        self._think("Thinking", self._turning(self.dialogue.learning()))

    def _turned(self, objecting: bool = False) -> None:
        """Begin the next turn."""
        self.stop()
        dialogue = self.dialogue
        self.objecting, self.typed, self.fresh = objecting, "", True
        self.why, self.how, self.options = [], [], ()
        if objecting:
            verdict = dialogue.consultation.verdict
            self.options = [label for label in dialogue.knowledge.classes if label != verdict]
        elif dialogue.column is not None:
            self.question, self.options = dialogue.question(), dialogue.choices()
            self._shell.host.announce(self.question)
        elif dialogue.change:
            self._keep(dialogue.change)
