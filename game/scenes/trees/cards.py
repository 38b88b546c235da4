"""Short cards from Kerber's lecture. Each is shown where it matters, and all in Read on."""

from functools import partial
from typing import TYPE_CHECKING

from game.links import Fields
from game.rules.trees.source import Source
from game.rules.trees.stored import storing_change
from game.scenes.trees.lab import Dialog, Lab
from game.scenes.trees.tab import caption
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL
from game.ui.toolbar import Tool, tool_row
from learning.notation import LECTURE, Notation
from learning.work import Work

if TYPE_CHECKING:
    from game.scenes.trees.scene import TreeLab

_CARDS = {
    "log": (
        "{log}, and why 0 · {log} 0 = 0",
        "{log} is the logarithm to base 2: {log} 8 = 3, and {log} ½ = −1. On a calculator, {log} x "
        "is ln x ÷ ln 2. There is no {log} 0, but x · {log} x shrinks to 0 as x does, so a class "
        "with no rows adds nothing.",
    ),
    "spread": (
        "Predicting a number",
        "A leaf predicts the mean of its rows, since no other answer has a smaller squared error. "
        "That error, for each row, is the variance, and its root is the standard deviation. Both "
        "divide by the number of rows, not by one less.",
    ),
    "occam": (
        "The trivial tree, and Occam's razor",
        "A tree with one path for each example is always right in training, and has learnt "
        "nothing. Occam's razor prefers the simplest tree that fits. Finding the very smallest "
        "takes far too long, so the algorithm asks the most telling question first.",
    ),
    "functions": (
        "How many functions are there?",
        "With n yes-or-no inputs there are 2ⁿ rows, each with 2 possible answers: 2^(2ⁿ) "
        "functions. Six inputs already give 18,446,744,073,709,551,616. A tree can express each "
        "of them, but most, like parity and majority, only by being huge.",
    ),
    "limits": (
        "What a tree cannot say",
        "Each path is a rule about one object, so a tree says what propositional logic can. It "
        "cannot compare two objects, as in “there is a cheaper restaurant nearby”, unless a "
        "column already holds that answer.",
    ),
    "reading": (
        "Further reading",
        "Russell and Norvig, Artificial Intelligence: A Modern Approach, 2nd edition, 18.3.\n"
        "Quinlan, Induction of Decision Trees, Machine Learning, 1986.\n"
        "Quinlan, The Effect of Noise on Concept Learning, 1986.\n"
        "Luger and Stubblefield, Artificial Intelligence: Structures and Strategies for Complex "
        "Problem Solving, 2nd edition.",
    ),
}
_SHOWCASES = {"drive": "Learning to fly", "chess": "Chess endgame", "consult": "Expert system"}


def card(ui: Screen, stack: Stack, name: str, notation: Notation = LECTURE) -> None:
    title, text = (part.format(log=notation.log) for part in _CARDS[name])
    note(ui, stack, text, title)


def _consultation(lab: Lab) -> Work[Fields]:
    """The link fields with which the expert system opens the lab's table."""
    source = lab.data.source
    if source == Source(source.builtin):
        return {"table": source.builtin}
    if not source.own:
        source = source.edited(lab.data.as_sheet())
    own = (yield from storing_change(lab.shell.things, source)).own
    assert own
    return {"table": "own", "kept": own.id}


def _build(lab: Lab, ui: Screen, stack: Stack) -> None:
    def go(place: str, fields: Fields | None = None) -> None:
        lab.show()
        lab.shell.go(place, fields)

    def consult() -> None:
        lab.run("Keeping the table", _consultation(lab), partial(go, "consult"))

    paragraph(
        ui,
        stack,
        "See trees at work, in the three applications of Manfred Kerber's lecture.",
        SMALL,
        MUTED,
    )
    tools = [Tool(title, "arrow", partial(go, place)) for place, title in _SHOWCASES.items()]
    tool_row(ui, stack, [*tools, Tool("Consult this table", "help", consult, bool(lab.classes))])
    caption(ui, stack, "More of the subject")
    for name in _CARDS:
        card(ui, stack, name, lab.shell.notation)


def open_dialog(scene: "TreeLab") -> Dialog:
    return Dialog("Read on", partial(_build, scene.lab), 760)
