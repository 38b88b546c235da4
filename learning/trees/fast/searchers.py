"""Which searcher takes which column, and when a node is worth a frame of its own."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence

from learning.trees.fast.bounded import Bounded, Digits
from learning.trees.fast.frames import SMALL_FRAME, Frame
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.listed import Multiway, YesOrNo
from learning.trees.fast.masks import chosen, renumbered
from learning.trees.fast.scores import Scoring, Searcher
from learning.trees.fast.strips import Sorted, Strip, sort_frame
from learning.trees.fast.tallied import Categories, Tallied, Tallies
from learning.trees.fast.values import Listing
from learning.trees.splits import Splitter

MOST_SORTED = 640  # rows of three or more classes; with more, bounds beat strips

_SELDOM = 2  # rows that share a value
_MOST_PARTS = 32  # kept within one frame
_BITS_A_SLICE = 40_000_000
_CELLS_A_SLICE = 200_000  # a frame with more pauses after each column


def most_sorted(classes: int) -> int:
    """The most rows for which a frame's numbers are sorted into strips."""
    return SMALL_FRAME if classes < 3 else min(SMALL_FRAME, MOST_SORTED)


class Numbers:
    """A frame's many-valued numeric columns, ready to search. Any tree on the frame can use it."""

    def __init__(self, frame: Frame, classes: int) -> None:
        self.frame = frame
        self.in_strips = frame.size <= most_sorted(classes)
        self.strips: list[Strip] = []
        self.digits: list[Digits] = []
        self._parts: deque[tuple[int, Numbers]] = deque(maxlen=_MOST_PARTS)

    def fill(self) -> Iterator[None]:
        frame = self.frame
        if self.in_strips:
            for strip in sort_frame(frame):
                if strip:
                    self.strips.append(strip)
                yield
        else:
            for column, keys in frame.encoding.keys_of(frame.rows):
                self.digits.append(Digits(column, keys))
                yield

    def part(
        self, rows: int, classes: int, keep: bool
    ) -> Generator[None, None, tuple["Numbers", int]]:
        """A smaller frame that holds some of these rows, and their mask in it.

        The trees of a cross-validation have much the same large nodes, less a different fold. So
        if frames are kept, the second tree widens them to all the rows, and the rest reuse them.
        """
        frame, held, part = self.frame, rows, None
        for kept in self._parts:
            if 2 * (kept[0] ^ rows).bit_count() < rows.bit_count():
                self._parts.remove(kept)
                held |= kept[0]
                part = kept[1] if held == kept[0] else None
                break
        if not part:
            part = Numbers(Frame(frame.encoding, chosen(frame.rows, held)), classes)
            yield from part.fill()
        if keep:
            self._parts.append((held, part))
        return part, renumbered(rows, held)


class Searchers:
    """Makes the searchers for each frame of one tree."""

    def __init__(self, splitter: Splitter, scoring: Scoring, shapes: Shapes) -> None:
        self.splitter = splitter
        self.scoring = scoring
        self.shapes = shapes
        self.orders: dict[int, list[int]] = {}

    def see(self, frame: Frame, rows: int) -> Iterator[None]:
        """Note the order in which a frame that holds all of the tree's rows shows its values."""
        large = frame.size * len(frame.encoding.few) > _CELLS_A_SLICE
        for column in frame.encoding.few_categories:
            self.orders[column] = frame.values(column).order(rows)
            if large:
                yield

    def make(self, numbers: Numbers) -> Iterator[Searcher | None]:
        """The searchers for a frame, with chances to pause."""
        frame, scoring = numbers.frame, self.scoring
        questions: Listing = []
        branching: list[tuple[int, Sequence[int]]] = []
        most = 0 if scoring.by_column else _BITS_A_SLICE // len(frame.class_masks)
        most //= frame.size + 1_000  # questions in one searcher
        large = frame.size * len(frame.encoding.few) > _CELLS_A_SLICE
        for column in frame.encoding.few:
            if frame.table.columns[column].numeric:
                questions += frame.values(column).thresholds()
            elif scoring.binary:
                questions += frame.equalities(column, self._order(frame, column))
            else:
                self._order(frame, column)
                branching.append((column, frame.values(column).masks))
            if len(questions) > most:
                yield YesOrNo(scoring, questions)
                questions = []
            elif large:
                yield None
        if questions:
            yield YesOrNo(scoring, questions)
        if branching:
            yield Multiway(frame, scoring, self.orders, branching)
        for strip in numbers.strips:
            yield Sorted(strip, scoring, self.shapes)
        if scoring.by_column:
            yield from (Bounded(frame, scoring, [digits]) for digits in numbers.digits)
        elif numbers.digits:
            yield Bounded(frame, scoring, numbers.digits)
        if frame.encoding.many_categories:  # last, since they may see that they have lost
            yield from self._tallied(frame)

    def _tallied(self, frame: Frame) -> Iterator[Searcher | None]:
        """Columns share a searcher, but not those like an ID with others, which lose less often."""
        sharing: dict[int, list[Categories]] = {}
        apart = self.scoring.by_column or not self.scoring.binary
        for column in frame.encoding.many_categories:
            yield from (None for _ in self.splitter.ordering(column))
            found = Categories(frame, column)
            yield from found.fill(self.splitter.value_order(column))
            sharing.setdefault(column if apart else found.commonest > _SELDOM, []).append(found)
        for columns in sharing.values():
            yield Tallied(Tallies(frame, self.scoring, columns))

    def _order(self, frame: Frame, column: int) -> list[int]:
        if column not in self.orders:
            code_of = {value: code for code, value in enumerate(frame.encoding.few[column].values)}
            self.orders[column] = [code_of[value] for value in self.splitter.values(column)]
        return self.orders[column]


class Reframing:
    """When a node would be quicker in a frame of its own. This never changes the tree."""

    def __init__(self, numbers: Numbers, searchers: Sequence[Searcher], keep: bool) -> None:
        frame, encoding = numbers.frame, numbers.frame.encoding
        self._margin = 2 if keep else 4  # other trees may use a frame that is kept
        self.bounded = bool(numbers.digits)
        self._third = frame.size // 3
        self.size = 0 if frame.size < 500 else frame.size // 4  # larger nodes stay
        if self.bounded:
            self.size = max(SMALL_FRAME, self._third)
        if self.bounded or not self.size:
            return
        questions = sum([len(s.questions) for s in searchers if isinstance(s, YesOrNo)])
        questions += sum(
            [len(m) for s in searchers if isinstance(s, Multiway) for _, m in s.columns]
        )
        # Rough nanoseconds, of counting one class in long masks at a node, and of a new frame.
        sorting = len(encoding.many_numbers) + 3 * len(encoding.many_categories)
        self._counting = questions * frame.size / 50
        self._fixed = 20_000 + 2 * frame.size + 5_000 * len(frame.table.columns)
        self._each_row = 200 + 8 * len(encoding.few) + 250 * sorting
        likeliest, classes = min(self.size, 3 * self._fixed // self._each_row), len(frame.code_of)
        if not self.pays(likeliest, [likeliest // classes] * classes):
            self.size = 0  # not even at the size that would pay best

    def pays(self, size: int, totals: Sequence[int]) -> bool:
        if self.bounded:
            return size <= most_sorted(len(totals)) or size <= self._third
        nodes: float = (size - max(totals)) ** 0.75  # a guess at how many are still to come
        saved = nodes * self._counting * (len(totals) + 1)
        return saved > self._margin * (self._fixed + self._each_row * size)
