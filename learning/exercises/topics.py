"""The topics, and the one generator: an exercise from a topic and a seed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from learning.errors import InputError
from learning.exercises import counts, splits, updates, values
from learning.exercises.course import SHOP, Course
from learning.exercises.dice import Dice
from learning.exercises.exercise import Exercise

MOST_VARIANTS = 36**4  # four letters in a link
_TRIES = 800


class Topic(NamedTuple):
    title: str
    summary: str
    draw: Callable[[Dice, Course], Exercise]
    categories: int = 0  # how many columns of each kind a teacher's table needs
    numbers: int = 0
    on_a_map: bool = False


TOPICS = {
    "entropy": Topic("Entropy", "How mixed is a jar?", splits.entropy),
    "gain": Topic("Information gain", "What is one question worth?", splits.gain, 1),
    "best-split": Topic("The best split", "Choose among three columns.", splits.best_split, 3),
    "id3-tree": Topic("A whole ID3 tree", "Three questions, node by node.", splits.id3_tree, 3),
    "gini-threshold": Topic(
        "A threshold by Gini", "Where to cut a number.", splits.gini_threshold, numbers=1
    ),
    "regression-split": Topic(
        "A regression split", "The fall in variance.", splits.regression_split, numbers=2
    ),
    "chi2": Topic("The χ² test", "Could a split be chance?", counts.chi2, 1),
    "confusion": Topic("Precision and recall", "Read a confusion matrix.", counts.confusion),
    "value-sweep": Topic(
        "Value iteration", "One cell of one sweep.", values.value_sweep, on_a_map=True
    ),
    "best-action": Topic(
        "The best action", "From values to a policy.", values.best_action, on_a_map=True
    ),
    "lms": Topic("LMS", "Average the rewards to go.", updates.lms, on_a_map=True),
    "td-update": Topic("A TD update", "Learn from one step.", updates.td_update, on_a_map=True),
    "q-update": Topic(
        "A Q-learning update", "Learn an action's value.", updates.q_update, on_a_map=True
    ),
}


def make_exercise(topic: str, seed: int | str, course: Course | None = None) -> Exercise:
    """The first fair variant that this seed comes upon."""
    dice = Dice(topic, seed)
    for _ in range(_TRIES):
        exercise = variant(topic, dice.between(0, MOST_VARIANTS - 1), course or Course())
        if exercise.is_fair:
            return exercise
    raise InputError(
        f"This pattern gives no fair {topic} exercise: each has a tie, or a usual slip gives the "
        "right answer. Try another pattern, or leave this topic out."
    )


def variant(topic: str, number: int, course: Course) -> Exercise:
    """One variant, fair or not. A link names it, so no later idea of fairness can change it."""
    if lacking(topic := topic_named(topic), course):
        course = replace(course, table=SHOP, world="")
    drawn = TOPICS[topic].draw(Dice(topic, number), course)
    return drawn._replace(topic=topic, variant=number, working=cache(drawn.working))


def topic_named(name: str) -> str:
    if (topic := name.strip().lower()) not in TOPICS:
        raise InputError(f"There is no topic “{name[:40]}”. Choose: {', '.join(TOPICS)}.")
    return topic


def lacking(topic: str, course: Course) -> str:
    """What the teacher's pattern would need to serve this topic. The shop's stands in."""
    needs, pattern, world = TOPICS[topic], course.table, course.own_world
    if world and world.walk and topic in ("best-action", "q-update"):
        return "actions to choose from"
    if world and not world.exits and topic == "lms":
        return "an exit"
    if len(pattern.categories) < needs.categories:
        return "three columns besides the class" if needs.categories > 1 else "a column to ask for"
    asked = [scale for scale in pattern.scales if scale.name != pattern.target]
    if needs.numbers and (not asked or len(pattern.scales) < needs.numbers):
        return "two columns of numbers" if needs.numbers > 1 else "a column of numbers"
    return ""
