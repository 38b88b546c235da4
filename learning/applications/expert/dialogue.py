"""The turns of a consultation, for the screen and the terminal alike.

The system asks until it has a verdict. If the user corrects it, it asks whatever it needs to tell
this case from the earlier ones, and then learns it.
"""

from learning.applications.expert.consultation import Consultation, read_choice
from learning.applications.expert.knowledge import Answers, Knowledge, Lesson
from learning.applications.expert.teaching import Change, teach, telling_column
from learning.applications.expert.wording import question_about
from learning.errors import InputError
from learning.tables.cells import clean
from learning.tables.table import Value, show


class Dialogue:
    def __init__(self, knowledge: Knowledge, answers: Answers | None = None) -> None:
        self.knowledge = knowledge
        self.consultation = Consultation(knowledge, answers)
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
        """A typed answer, read as the table's cells were. A category may be a new one."""
        assert self.column is not None
        _refuse_empty(text)
        return self.knowledge.cases.columns[self.column].read(text)

    def read_class(self, text: str) -> Value:
        """A typed class, which may be a new one."""
        _refuse_empty(text)
        known = read_choice(text, self.knowledge.classes)
        return clean(text) if known is None else known

    def why(self, most: int) -> list[str]:
        if self.correction is None:
            return self.consultation.why(most)
        return [
            f"Earlier cases with the same answers were not {show(self.correction)}.",
            "I am looking for what makes this one different.",
        ]

    def answer(self, value: Value) -> None:
        """Answer the question. None is "I don't know"."""
        assert self.column is not None
        self._move_on({**self.consultation.answers, self.column: value}, self.correction)

    def back(self) -> None:
        """Take back the correction that is under way, or else the last answer."""
        answers = list(self.consultation.answers.items())
        self._move_on(dict(answers[:-1] if self.correction is None else answers), None)

    def correct(self, label: Value) -> None:
        """Give the right class, in place of the verdict."""
        self._move_on(self.consultation.answers, label)

    def resume_correction(self, label: Value) -> None:
        """Go back to a correction that still had a question to ask. This never learns."""
        if (column := telling_column(self.consultation, label)) is not None:
            self.correction, self.column = label, column

    def learn(self, label: Value) -> None:
        """Learn that the answers so far have this class, and ask no more."""
        self._move_on(self.consultation.answers, label, ask=False)

    def _move_on(self, answers: Answers, label: Value, ask: bool = True) -> None:
        self.consultation, self.correction = Consultation(self.knowledge, answers), label
        if label is None:
            self.column = self.consultation.column
            return
        self.column = telling_column(self.consultation, label) if ask else None
        if self.column is None:
            self.change = teach(self.knowledge, Lesson(answers, label))
            self.knowledge = self.change.knowledge


def _refuse_empty(text: str) -> None:
    if not clean(text):
        raise InputError("The answer is empty.")
