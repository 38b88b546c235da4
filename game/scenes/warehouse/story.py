"""What the Warehouse shows at one moment: how far down the tree the robot is, and why."""

from typing import NamedTuple

from game.rules.warehouse import Warehouse
from learning.trees.tree import Address

_THINKING = 0.5  # the share of a question's time before its answer shows


class Moment(NamedTuple):
    line: str
    path: Address | None = None  # the answers so far
    asked: str | None = None  # the feature in question
    known: tuple[str, ...] = ()
    named: bool = False
    sorting: bool = False  # the sweets that are ruled out are faded


def moment(warehouse: Warehouse) -> Moment:
    step, journey, sweet = warehouse.step, warehouse.journey, warehouse.sweet
    if journey is None or sweet is None:
        return Moment("")
    if step and step.phase in ("arrive", "fetch"):
        return Moment("A sweet is at the dock. The robot takes the shortest route.")
    questions = [node.question for node in warehouse.tree.along(journey.address) if node.question]
    names = tuple(question.name for question in questions)
    if step and step.phase == "ask":
        number = len(step.address)
        question, answered = questions[number], warehouse.share >= _THINKING
        path = journey.address[: number + answered]
        line = question.text[0].upper() + question.text[1:]
        if answered:
            left = len(warehouse.tree.at(path).counts)
            line += f" {question.labels[path[-1]].capitalize()}: {left} left."
        return Moment(line, path, question.name, names[:number], sorting=True)
    line = f"{journey.prediction}, in {len(questions)} questions."
    if sweet.name is None:
        line = f"It is new, but its answers lead to {journey.prediction}."
    return Moment(line, journey.address, None, names, named=True, sorting=step is not None)
