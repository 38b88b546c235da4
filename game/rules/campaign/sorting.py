"""Teach one robot by examples: show sweets, take samples away, and cover sensors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, product

from game.links import Fields
from game.rules.campaign.cart import Learner, Rows, members, size_of
from game.rules.campaign.sweets import BOX, JAR, SENSORS, Order, Sweet
from game.rules.campaign.task import (
    NO_LUCK,
    Move,
    Outcome,
    Play,
    Task,
    chosen,
    counted,
    subsets,
    toggled,
    tree_lab,
)
from game.rules.campaign.words import asking, wanted
from learning.tables.table import Table
from learning.trees.questions import Question
from learning.trees.tree import Node
from learning.work import Work

SHOW, REMOVE, COVER = "s", "r", "c"
_MOST_READINGS = 60  # that are searched for an excuse


@dataclass(frozen=True)
class Sorted(Outcome):
    roots: tuple[Node, ...]  # one for each robot
    sensors: tuple[str, ...]  # those that were not covered
    mistakes: int  # a set of the delivery's sweets


class Sorting(Task):
    def __init__(
        self,
        order: Order,
        sensors: Sequence[str],
        counter: Sequence[Sweet] = (),
        limit: int = 0,
        samples: Sequence[tuple[Sweet, str]] = (),
        removals: int = 0,
        covers: int = 0,
        later: Sequence[Sweet] = (),
    ) -> None:
        """The player may show `limit` sweets from the `counter`. The robot has already seen the
        labelled `samples`. It is tested on these and on the sweets that come `later`; but not on
        samples whose labels are in doubt, which would point straight at the bad one."""
        self.order, self.sensors = order, tuple(sensors)
        self.counter, self.samples = counter, samples
        self.limits = {SHOW: limit, REMOVE: removals, COVER: covers}
        self.examples = [*samples, *((sweet, order.label(sweet)) for sweet in counter)]
        trusted = () if removals else (sweet for sweet, _ in samples)
        self.delivery = [*dict.fromkeys([*counter, *later, *trusted])]
        self.later = [s for s in later if s not in counter] * (not removals)
        self.learner = cache(self._learner)
        if removals:
            self.unit = "change" if covers or limit else "removal"
        elif covers:
            self.unit = "move"

    def moves(self) -> Sequence[Move]:
        return [move for moves in self._moves_by_kind.values() for move in moves]

    def after(self, play: Play, move: Move) -> Play:
        limit = self.limits[move.kind]
        full = {
            SHOW: f"My head holds only {counted(limit, 'example')}. Take one back first.",
            REMOVE: f"Only {limit} may go. Put one back first.",
            COVER: f"There is tape for only {limit}. Uncover one first.",
        }
        return toggled(play, move, limit, full[move.kind])

    def plays(self) -> Iterator[Play]:
        parts = (subsets(moves, 0, self.limits[k]) for k, moves in self._moves_by_kind.items())
        plays = (sum(part, ()) for part in product(*parts))
        return (play for play in plays if play and not self.lacking(play))

    def lacking(self, play: Play) -> str:
        return "" if self.rows(play) else "Show me a sweet first. I can't learn from nothing."

    def rows(self, play: Play) -> Rows:
        """The numbers of the examples that the robot learns from."""
        removed, first = chosen(play, REMOVE), len(self.samples)
        kept = (n for n in range(first) if n not in removed)
        return (*kept, *(first + n for n in chosen(play, SHOW)))

    def open_sensors(self, play: Play) -> tuple[str, ...]:
        covered = chosen(play, COVER)
        return tuple(sensor for n, sensor in enumerate(self.sensors) if n not in covered)

    def judging(self, play: Play) -> Work[Outcome]:
        sensors = self.open_sensors(play)
        root, mistakes = self.learner(sensors).worst_reading(self.rows(play))
        yield 1.0
        return Sorted(not mistakes, size_of(root), (root,), sensors, mistakes)

    def destination(self, outcome: Sorted, sweet: Sweet) -> str:
        """Where most of the robots send a sweet."""
        votes = [root.path(sweet.read(outcome.sensors))[-1].prediction for root in outcome.roots]
        return BOX if 2 * votes.count(BOX) > len(votes) else JAR

    def culprit(self, outcome: Sorted) -> Sweet | None:
        """The sweet that the heckler picks: one that is in the box by mistake, if there is any."""
        wrong = [self.delivery[n] for n in members(outcome.mistakes)]
        return min(wrong, key=self.order.wants, default=None)

    def describe(self, move: Move) -> str:
        if move.kind == COVER:
            return f"cover the {self.sensors[move.number]} sensor"
        if move.kind == REMOVE:
            return f"take away the {self.samples[move.number][0]}"
        return f"show the {self.counter[move.number]}"

    def remarks(self, play: Play, outcome: Outcome) -> tuple[str, str]:
        assert isinstance(outcome, Sorted)
        (root,) = outcome.roots
        claim = f"You want {wanted(root, self.delivery)}!"
        return f"{claim} {self._excuse(play, outcome)}".strip(), self._complaint(outcome)

    def reasons(self, play: Play, outcome: Sorted) -> dict[Node, str]:
        """For each fork, how the sensors scored there; for each end, the examples behind it."""
        learner, found = self.learner(outcome.sensors), {}
        waiting = [(outcome.roots[0], self.rows(play))]
        for node, rows in waiting:
            if node.question:
                waiting += zip(node.children, learner.parts(rows, node.question), strict=True)
                ranked = sorted(learner.tidying(rows).items(), key=lambda pair: -pair[1])
                scores = ", ".join(f"{name} {share:.0%}" for name, share in ranked)
                found[node] = f"How well each sensor sorts the {len(rows)} examples here: {scores}."
            else:
                examples = (self.examples[n] for n in rows)
                found[node] = f"Learnt from: {'; '.join(f'{s} ({to})' for s, to in examples)}."
        return found

    def lab(self, play: Play) -> tuple[str, Fields]:
        table = self.learner(self.open_sensors(play)).table
        return tree_lab(table.take(self.rows(play)), "my examples")

    def _excuse(self, play: Play, outcome: Sorted) -> str:
        """Why it learnt the wrong rule. A tie is blamed only if another reading does better."""
        learner, rows, (root,) = self.learner(outcome.sensors), self.rows(play), outcome.roots
        if (culprit := self.culprit(outcome)) is None:
            return ""
        others = map(learner.mistakes, islice(learner.readings(rows), _MOST_READINGS))
        unlucky = any(other.bit_count() < outcome.mistakes.bit_count() for other in others)
        if unlucky and (tie := self._telling_tie(learner, root, rows, outcome)):
            asked, rival = map(asking, tie)
            return f"“{rival}” sorted your examples just as well as “{asked}”. {NO_LUCK}"
        votes = [*root.path(culprit.read(outcome.sensors))[-1].counts.values()]
        if len(votes) > 1:
            draw = f", and it's a draw. {NO_LUCK}" if len(set(votes)) == 1 else "."
            return f"Some examples look alike to me and disagree, so I count them{draw}"
        if (
            root.question
            and root.question.name not in self.order.sensors
            and not self.limits[REMOVE]
        ):
            return f"No question sorted your examples better than “{asking(root.question)}”."
        return ""

    def _complaint(self, outcome: Sorted) -> str:
        sweet, others = self.culprit(outcome), outcome.mistakes.bit_count() - 1
        if sweet is None:
            return ""
        fault = "got left in the jar" if self.order.wants(sweet) else "went in the box"
        source = " from the van" * (sweet in self.later)
        return f"The {sweet}{source} {fault}." + f" And {others} more went astray." * (others > 0)

    def _telling_tie(
        self, learner: Learner, node: Node, rows: Rows, outcome: Sorted
    ) -> tuple[Question, Question] | None:
        """On the culprit's way down, a question that had a truly different equal.

        The most telling is one that has nothing to do with the order.
        """
        culprit = self.culprit(outcome)
        cases = [sweet.read(outcome.sensors) for sweet in self.delivery]
        ties = []
        while culprit and (asked := node.question):
            rivals = [
                question
                for question in learner.best_questions(rows)
                if len({question.match(case) == asked.match(case) for case in cases}) > 1
            ]
            if rivals:
                ties.append(
                    (
                        asked,
                        max(
                            rivals,
                            key=lambda q: (self._is_in_order(q), str(q.value) in str(self.order)),
                        ),
                    )
                )
            answer = asked.match(culprit.read(outcome.sensors))
            node, rows = node.children[not answer], learner.parts(rows, asked)[not answer]
            cases = [case for case in cases if asked.match(case) == answer]
        return min(ties, key=lambda tie: self._is_in_order(tie[0]), default=None)

    def _is_in_order(self, question: Question) -> bool:
        return question.name in self.order.sensors

    @cached_property
    def _moves_by_kind(self) -> dict[str, list[Move]]:
        counts = {SHOW: len(self.counter), REMOVE: len(self.samples), COVER: len(self.sensors)}
        return {k: [Move(k, n) for n in range(counts[k])] for k in counts if self.limits[k]}

    def _learner(self, sensors: tuple[str, ...]) -> Learner:
        rows = [(*sweet.read(sensors), label) for sweet, label in self.examples]
        cases = [(*sweet.read(sensors), self.order.label(sweet)) for sweet in self.delivery]
        return Learner(Table.from_rows(rows, (*sensors, "goes in")), cases, BOX)


def sensors_for(sweets: Sequence[Sweet]) -> list[str]:
    """The sensors that can tell some of these sweets apart."""
    return [name for name in SENSORS if len({getattr(sweet, name) for sweet in sweets}) > 1]
