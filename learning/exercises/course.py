"""What a course sets for all its exercises: the notation, the reward rule, and its own patterns."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.exercises.exercise import plain
from learning.grids.text import read_world, world_text
from learning.grids.world import MAX_REWARD, REWARD_RULES, Teleport, World
from learning.notation import LECTURE, Notation
from learning.tables.table import Table, Value, show

MOST_CELLS = 100  # in a world that is to be printed with each question
_MOST_COLUMNS, _LONGEST_WORD = 8, 40


class Category(NamedTuple):
    name: str
    values: tuple[str, ...]  # two or three


class Scale(NamedTuple):
    """A column of numbers, as the 21 round ones that exercises draw from."""

    name: str
    low: float
    step: float

    def at(self, steps: int) -> float:
        value = round(self.low + steps * self.step, 6)
        return int(value) if value == int(value) else value


class Pattern(NamedTuple):
    """The words of a table. Exercises make up their own rows, so none of the table's is shown."""

    target: str
    classes: tuple[str, ...]  # up to three
    categories: tuple[Category, ...]
    scales: tuple[Scale, ...]  # a number to predict comes last

    def text(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))


SHOP = Pattern(
    "sells",
    ("well", "poorly", "never"),
    (
        Category("colour", ("red", "green", "gold")),
        Category("shape", ("round", "square", "long")),
        Category("wrapper", ("foil", "paper", "none")),
        Category("filling", ("nut", "mint", "cream")),
    ),
    (Scale("mass", 10, 2), Scale("price", 2, 1)),
)


@dataclass(frozen=True)
class Course:
    notation: Notation = LECTURE
    rewards: str = "state"  # one of `REWARD_RULES`
    table: Pattern = SHOP
    world: str = ""  # the text of the teacher's own

    def __post_init__(self) -> None:
        if self.rewards not in REWARD_RULES:
            known = ", ".join(REWARD_RULES)
            raise InputError(f"There is no reward rule “{self.rewards[:40]}”. Choose: {known}.")
        if (world := self.own_world) and world.rows * world.columns > MOST_CELLS:
            size = f"{world.columns}×{world.rows}"
            raise InputError(f"A {size} world is too large to print: {MOST_CELLS} cells at most.")

    @cached_property
    def own_world(self) -> World | None:
        """The teacher's world, in numbers large enough for every slip to show in two places."""
        if not self.world:
            return None
        world = replace(read_world(self.world), reward_rule=self.rewards)
        sizes = [abs(r) for r in (*world.exits.values(), *world.step_rewards()) if r] or [5]
        times, largest = 1, max(*sizes, abs(world.cliff_reward))
        while (
            times * min(sizes) < 0.3 or times * max(sizes) < 5
        ) and 10 * times * largest <= MAX_REWARD:
            times *= 10
        return replace(
            _paying(world, times), gamma=1 if world.gamma == 1 else min(world.gamma, 0.9)
        )


def _paying(world: World, times: int) -> World:
    """The same world with every reward so many times as large."""

    def more(reward: float) -> float:
        return round(reward * times, 9)

    return replace(
        world,
        exits={cell: more(reward) for cell, reward in world.exits.items()},
        rewards={cell: more(reward) for cell, reward in world.rewards.items()},
        teleports={
            cell: Teleport(to, more(reward)) for cell, (to, reward) in world.teleports.items()
        },
        step_reward=more(world.step_reward),
        cliff_reward=more(world.cliff_reward),
        bump_reward=world.bump_reward and more(world.bump_reward),
    )


def world_pattern(problem: object) -> tuple[str, str]:
    """A teacher's world as a course holds it: its text, and its reward rule."""
    if not isinstance(problem, World):
        raise InputError("A pattern must be a grid world, and this is a table of transitions.")
    course = Course(rewards=problem.reward_rule, world=world_text(problem))
    return course.world, course.rewards


def pattern_of(table: Table) -> Pattern:
    """A column of numbers serves as a category too: low and high."""
    categories, halves, scales = [], [], []
    for column, cells in zip(table.columns, table.cells, strict=True):
        name = column.name
        if not column.numeric:
            categories.append(Category(name, _commonest(cells)))
        elif not column.date and len(set(cells) - {None}) > 1:
            halves.append(Category(name, ("low", "high")))
            scales.append(_scale(name, cells))
    usable = {plain(each.name): each for each in categories + halves if len(each.values) > 1}
    target, scales = table.target, scales[:_MOST_COLUMNS]
    if table.regression:
        scales.append(_scale(target, table.labels))
    classes = ("low", "high") if table.regression else _commonest(table.labels)
    if len(classes) < 2:
        raise InputError(f"The table needs two classes or more in “{target}” to be a pattern.")
    return Pattern(target, classes, tuple(usable.values())[:_MOST_COLUMNS], tuple(scales))


def read_pattern(text: str) -> Pattern:
    """The opposite of `Pattern.text`."""
    try:
        target, classes, categories, scales = json.loads(text)
        return Pattern(
            str(target),
            _words(classes),
            tuple(Category(str(name), _words(values)) for name, values in categories),
            tuple(Scale(str(name), float(low), float(step)) for name, low, step in scales),
        )
    except (ValueError, TypeError, RecursionError):
        raise InputError("The pattern of this table is damaged.") from None


def _words(values: Any) -> tuple[str, ...]:
    if not 2 <= len(words := tuple(dict.fromkeys(map(str, values)))) <= 3:
        raise ValueError(values)
    return words


def _commonest(cells: tuple[Value, ...]) -> tuple[str, ...]:
    counts = Counter(show(cell)[:_LONGEST_WORD] for cell in cells if cell is not None)
    return tuple(word for word, _ in counts.most_common(3))


def _scale(name: str, cells: tuple[Value, ...]) -> Scale:
    numbers = [float(cell) for cell in cells if cell is not None]
    low, span = min(numbers), max(numbers) - min(numbers)
    steps = (digit * 10.0**power for power in range(-3, 12) for digit in (1, 2, 5))
    step = next((step for step in steps if 30 * step >= span), 1e12)
    return Scale(name, round(floor(low / step) * step, 6), step)
