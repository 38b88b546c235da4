"""One consultation: the questions that the rules need, the verdict, and the reasons for both.

"I don't know" sends the case down every branch of a question, each with the *weight* of its share
of the past cases. So several rules may apply, and they vote. The consultation asks at the heaviest
open question, and stops as soon as no answer could change the winner.
"""

from functools import cached_property
from typing import NamedTuple

from learning.applications.expert.knowledge import Answers, Knowledge, Lesson, Rule
from learning.tables.cells import clean, fold
from learning.tables.table import Value, show
from learning.trees.exports.rules import rule
from learning.trees.impurity import ROUNDING
from learning.trees.questions import Question
from learning.trees.routing import rows_at
from learning.trees.tree import Address, Node


class Reached(NamedTuple):
    """A node that the answers lead to, and the share of the case that arrives there."""

    address: Address
    node: Node
    weight: float


class Reason(NamedTuple):
    """A rule that voted, with its share of the vote. An exception has no address."""

    rule: Rule
    weight: float
    address: Address | None


class Consultation:
    """Where some answers lead. To go on or back, make another with more or fewer answers."""

    def __init__(self, knowledge: Knowledge, answers: Answers | None = None) -> None:
        self.knowledge, self.answers = knowledge, answers or {}
        self.reached: list[Reached] = []  # from left to right; each is in one of the next two
        self.ended: list[Reached] = []  # at a leaf, or at a question with no branch for the answer
        self.open: list[Reached] = []  # at a question that has not been asked
        self.votes: dict[Value, float] = {}
        waiting = [Reached((), knowledge.tree.root, 1.0)]
        while waiting:
            waiting += reversed(self._visit(waiting.pop()))

    def _visit(self, here: Reached) -> list[Reached]:
        """Where the case goes on to. If nowhere, the node is noted as reached."""
        address, node, weight = here
        question, size = node.question, node.size
        if question and question.column not in self.answers:
            self.open.append(here)
        elif question and is_guess(question, self.answers[question.column]):
            return [
                Reached((*address, n), child, weight * child.size / size)
                for n, child in enumerate(node.children)
                if child.size
            ]
        elif question and (n := question.answer(self.answers[question.column])) is not None:
            return [Reached((*address, n), node.children[n], weight)]
        else:
            self.ended.append(here)
            self.votes[node.prediction] = self.votes.get(node.prediction, 0) + weight
        self.reached.append(here)
        return []

    @cached_property
    def asking_at(self) -> Reached | None:
        """The node whose question is next, or None if the tree's vote is decided."""
        first, second, *_ = *sorted(self.votes.values(), reverse=True), 0.0, 0.0
        undecided = 0.0
        for reached in self.open:
            undecided += reached.weight
        if not self.open or first - second > undecided + ROUNDING:
            return None
        return max(self.open, key=lambda reached: reached.weight)

    @cached_property
    def exception(self) -> Lesson | None:
        """The newest exception that no answer so far rules out."""
        return next(filter(self.allows, self.knowledge.exceptions), None)

    def allows(self, lesson: Lesson) -> bool:
        """Whether every answer so far agrees with a lesson's."""
        return all(self.answers.get(n, cell) == cell for n, cell in lesson.answers.items())

    @property
    def column(self) -> int | None:
        """The column to ask about next, or None if there is a verdict."""
        if self.asking_at and self.asking_at.node.question:
            return self.asking_at.node.question.column
        needed = self.exception.answers if self.exception else {}
        return next((column for column in needed if column not in self.answers), None)

    @property
    def verdict(self) -> Value:
        """The class, once no column is left to ask about."""
        if self.exception:
            return self.exception.label
        return max(self.votes, key=self.votes.__getitem__)

    @cached_property
    def outlook(self) -> list[tuple[Value, float]]:
        """Each class's share of the vote, largest first. They add up to 1.

        Weight that waits at a question is shared out as the past cases there are.
        """
        if self.exception and self.column is None:
            return [(self.verdict, 1.0)]
        shares = dict(self.votes)
        for _, node, weight in self.open:
            for label, count in node.counts.items():
                shares[label] = shares.get(label, 0) + weight * count / node.size
        return sorted(shares.items(), key=lambda pair: -pair[1])

    def why(self, most: int | None = None) -> list[str]:
        """Why the next question is asked: a sentence, and one for each of its first branches."""
        if not (self.asking_at and (question := self.asking_at.node.question)):
            assert self.exception
            rule = self.knowledge.exception_rule(self.exception)
            return [f"I am checking a rule that you taught me: {rule.text}."]
        address, node, weight = self.asking_at
        known = " ∧ ".join(self.knowledge.tree.conditions(address))
        among = f"the {node.size:,} cases with {known}" if known else f"all {node.size:,} cases"
        guess = "With an answer unknown, I follow the likeliest branch. " * (weight < 1)
        return [
            f"{guess}Among {among}, {question.name} tells most about {self.knowledge.tree.target}.",
            *(
                f"If {question.condition(branch)}, then {_outlook(child)}."
                for branch, child in enumerate(node.children[:most])
            ),
        ]

    def how(self, most: int = 3) -> list[Reason]:
        """The rules behind the verdict, heaviest first."""
        if self.exception:
            return [Reason(self.knowledge.exception_rule(self.exception), 1.0, None)]
        verdict, tree = self.verdict, self.knowledge.tree
        voters = [reached for reached in self.ended if reached.node.prediction == verdict]
        voters.sort(key=lambda reached: -reached.weight)
        return [
            Reason(Rule(rule(tree, address), node.size, verdict), weight, address)
            for address, node, weight in voters[:most]
        ]

    def caveat(self) -> str:
        """What makes the verdict less than certain, if anything does."""
        if self.exception:
            return "You taught me this case."
        node = self.ended[0].node
        if len(self.ended) > 1 or self.open:
            (_, share), *others = self.outlook
            several = "Several rules fit what you know"
            if any(share - other < ROUNDING for _, other in others):
                return f"{several}, and their vote is tied at {share:.0%}. I name the first."
            return f"{several}. This has {share:.0%} of the vote."
        if node.question or not node.size:
            return "No past case has these answers, so I go by the most similar ones."
        agreeing = node.counts.get(node.prediction, 0)
        return f"{agreeing:,} of the {node.size:,} cases like it agree." if node.errors else ""

    def cases_behind(self, address: Address) -> list[int]:
        """The rows that a rule was learnt from. For an empty branch, those of its parent."""
        tree = self.knowledge.tree
        return rows_at(
            tree, self.knowledge.cases, address if tree.at(address).size else address[:-1]
        )


def is_guess(question: Question, answer: Value) -> bool:
    """Whether an answer is unknown, and the question has no branch meant for that."""
    if question.kind == "multiway":
        return answer is None and None not in question.values
    return answer is None and question.value is not None


def _outlook(node: Node) -> str:
    """What follows on a branch."""
    label = show(node.prediction)
    if node.question:
        share = node.counts.get(node.prediction, 0) / node.size
        return f"I ask about {node.question.name} ({share:.0%} of {node.size:,} cases are {label})"
    if not node.size:
        return f"I guess {label} (no cases)"
    return f"it is {label} ({node.size - node.errors:,} of {node.size:,} cases)"


def read_choice(text: str, choices: tuple[Value, ...]) -> Value:
    """The choice that was typed, in any letter case, or None if it is none of them."""
    for tidy in (clean, fold):
        for choice in choices:
            if tidy(show(choice)) == tidy(text):
                return choice
    return None
