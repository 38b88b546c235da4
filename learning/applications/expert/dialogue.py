"""The turns of a consultation, for the screen and the terminal alike.

The system asks until it has a verdict. If the user corrects it, it asks whatever it needs to tell
this case from the earlier ones, and then learns it.
"""

from learning.applications.expert.consultation import (
    Consultation,
    consult,
    consulting,
    read_amount,
    read_choice,
)
from learning.applications.expert.knowledge import Answers, Knowledge, Lesson
from learning.applications.expert.teaching import Change, finding_difference, teaching
from learning.applications.expert.wording import question_about
from learning.errors import InputError
from learning.tables.cells import clean
from learning.tables.table import Value, show
from learning.work import Work, finish


class Dialogue:
    def __init__(self, knowledge: Knowledge, answers: Answers | None = None) -> None:
        self.knowledge = knowledge
        self.consultation = consult(knowledge, answers)
        self.correction: Value = None  # the right class, once the user has given it
        self.change: Change | None = None  # what the correction did, once it is learnt
        self.column = self.consultation.column  # what is being asked, if anything is

    def question(self) -> str:
        assert self.column is not None
        return question_about(self.knowledge.cases, self.column)

    def choices(self) -> tuple[Value, ...]:
        """The answers that past cases gave to the question. None are listed for a number."""
        cases = self.knowledge.cases
        assert self.column is not None
        return () if cases.columns[self.column].numeric else cases.values(self.column)

    def read(self, text: str) -> Value:
        """A typed answer to the question. A category may be one that no case has had."""
        assert self.column is not None
        if self.knowledge.cases.columns[self.column].numeric:
            return read_amount(text)
        return _known_or_new(text, self.choices())

    def read_class(self, text: str) -> Value:
        """A typed class, which may be a new one."""
        return _known_or_new(text, self.knowledge.classes)

    def why(self, most: int) -> list[str]:
        if self.correction is None:
            return self.consultation.why(most)
        return [
            f"Earlier cases with the same answers were not {show(self.correction)}.",
            "I am looking for what makes this one different.",
        ]

    def answer(self, value: Value) -> None:
        """Answer the question. None is "I don't know"."""
        finish(self.answering(value))

    def answering(self, value: Value) -> Work[None]:
        """`answer`, as work that can be paused. Until such work ends, it changes nothing."""
        assert self.column is not None
        answers = {**self.consultation.answers, self.column: value}
        consultation = yield from consulting(self.knowledge, answers)
        yield from self._moving_on(consultation, self.correction)

    def back(self) -> None:
        """Take back the correction that is under way, or else the last answer."""
        finish(self.going_back())

    def going_back(self) -> Work[None]:
        answers = list(self.consultation.answers.items())
        if self.correction is None:
            answers = answers[:-1]
        yield from self._moving_on((yield from consulting(self.knowledge, dict(answers))), None)

    def correct(self, label: Value) -> None:
        """Give the right class, in place of the verdict."""
        finish(self.correcting(label))

    def correcting(self, label: Value) -> Work[None]:
        return self._moving_on(self.consultation, label)

    def learn(self) -> None:
        """Learn the corrected case from the answers so far."""
        finish(self.learning())

    def learning(self) -> Work[None]:
        return self._moving_on(self.consultation, self.correction, ask=False)

    def _moving_on(self, consultation: Consultation, label: Value, ask: bool = True) -> Work[None]:
        column = consultation.column
        if label is not None:
            column = (yield from finding_difference(consultation, label)) if ask else None
            if column is None:
                change = yield from teaching(self.knowledge, Lesson(consultation.answers, label))
                self.change, self.knowledge = change, change.knowledge
        self.consultation, self.correction, self.column = consultation, label, column


def _known_or_new(text: str, choices: tuple[Value, ...]) -> Value:
    if not clean(text):
        raise InputError("The answer is empty.")
    choice = read_choice(text, choices)
    return clean(text) if choice is None else choice
