"""The expert system at work: its table, its rules, the dialogue, and which rules still apply."""

from game.rules.taught_cases import TaughtCases
from game.rules.trees.source import Data
from learning.applications.expert.casebook import revising
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.knowledge import Answers, Knowledge, Rule, studying
from learning.trees.tree import Node
from learning.work import Work, part


class Expert:
    """Make one with `learning_rules`."""

    def __init__(self, data: Data, taught: TaughtCases, knowledge: Knowledge) -> None:
        assert data.table
        self.data, self.table, self.taught = data, data.table, taught
        self.dialogue = Dialogue(knowledge)
        self.rules: list[Rule] = []
        self._listed = knowledge
        self._places: dict[Node, int] = {}  # of each leaf among the rules

    @property
    def knowledge(self) -> Knowledge:
        return self.dialogue.knowledge

    def restart(self, answers: Answers | None = None) -> None:
        self.dialogue = Dialogue(self.knowledge, answers)

    def listing(self) -> Work[None]:
        """Bring the rules up to date with the knowledge."""
        knowledge = self.knowledge
        rules = yield from knowledge.listing()
        leaves = (node for node in knowledge.tree.nodes() if node.is_leaf)
        places = {leaf: n for n, leaf in enumerate(leaves, len(knowledge.exceptions))}
        if knowledge is self.knowledge:
            self.rules, self._places, self._listed = rules, places, knowledge

    def possible_rules(self) -> list[Rule]:
        """Those that no answer has ruled out. The rules below a node stand side by side."""
        if self._listed is not self.knowledge:
            return []
        consultation = self.dialogue.consultation
        exceptions = self.knowledge.exceptions
        rules = [
            self.rules[n] for n, lesson in enumerate(exceptions) if consultation.allows(lesson)
        ]
        for _, first, _ in (self.dialogue.change or consultation).reached:
            if not (last := first).children:
                rules.append(self.rules[self._places[first]])
                continue
            while first.children:
                first = first.children[0]
            while last.children:
                last = last.children[-1]
            rules += self.rules[self._places[first] : self._places[last] + 1]
        return rules


def learning_rules(data: Data, taught: TaughtCases) -> Work[Expert]:
    """Learn a table's rules, and then the cases that were taught for it."""
    assert data.table
    knowledge = yield from part(studying(data.table), 0, 0.7)
    lessons = taught.lessons()
    expert = Expert(data, taught, (yield from part(revising(knowledge, lessons[:-1]), 0.7, 0.8)))
    if lessons:  # The last is taught as the user taught it, so that a link can show what changed.
        expert.restart(lessons[-1].answers)
        expert.dialogue.learn(lessons[-1].label)
    yield from part(expert.listing(), 0.8, 1)
    return expert
