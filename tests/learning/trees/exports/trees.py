"""Trees that are hard to export, with rows to try them on."""

from datetime import datetime, timedelta
from math import inf
from random import Random

from learning.tables.table import Column, Table
from learning.trees.growing import grow
from learning.trees.questions import Question
from learning.trees.settings import CART, ID3
from learning.trees.tree import Node, Tree

NAMES = ['say "hi"', "two\nlines */ \\", "int", "class", "糖 ??/", '"""<&>']
WORDS = ['"', "it's", "a\nb", "\\", "return", "NULL", "??=", "é1", "<b>&amp;", "%s", "NA", None]


def awkward(settings, seed=0):
    random = Random(seed)

    def row(words):
        number = random.choice([None, random.randint(-3, 3), random.uniform(-1e-7, 1e20), inf])
        small = random.choice([None, 0.1, 0.2, 0.15, 0.3])
        choose = random.choice
        return choose(words), number, choose(words), small, choose(words), choose(WORDS[:-1])

    train = Table.from_rows([row(WORDS) for _ in range(120)], NAMES)
    return grow(train, settings), [*train.rows, *(row([*WORDS, "new"]) for _ in range(200))]


def chain(depth):
    """A tree that goes on down its first branch, by questions of every kind."""
    node = Node({"end": 1}, "end")
    for n in reversed(range(depth)):
        question = [
            Question(0, n, "x", missing=n % 2),
            Question(1, "on", "word"),
            Question(1, None, "word", values=("on", "off")),
        ][n % 3]
        label = "ab"[n % 2]
        node = Node(
            {label: 2}, label, 0.5, question, (node, Node({"c": 1}, "c") if n % 5 else leaf())
        )
    tree = Tree(node, (Column("x", True), Column("word")), ("a", "b", "c", "end"))
    xs = [None, *range(-1, 60), depth]
    return tree, [(x, word) for x in xs for word in ("on", "off", "new", None)]


def leaf():
    return Node({}, "b")


def dated_amounts():
    """A regression tree that asks about days, and about times of day."""
    random, start = Random(1), datetime(1969, 12, 20)

    def row():
        day = random.choice([None, start + timedelta(days=random.randrange(30))])
        return day, start + timedelta(seconds=random.randrange(40)), random.uniform(-9, 9)

    tables = [Table.from_rows([row() for _ in range(60)], ["day", "at", "y"]) for _ in range(2)]
    return grow(tables[0]), [*tables[0].rows, *tables[1].rows]


HARD = {
    "dates and means": dated_amounts,
    "cart": lambda: awkward(CART),
    "id3": lambda: awkward(ID3),
    "deep": lambda: chain(1500),
    "one leaf": lambda: (grow(Table.from_rows([("a", 1, "x")])), [("b", 2)]),
}
