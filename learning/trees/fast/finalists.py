"""Each column's best question at one node, for its working."""

from collections.abc import Iterator, Sequence

from learning.trees.fast.frames import FEW_CLASSES, SMALL_FRAME, Encoding, Frame
from learning.trees.fast.lanes import Shapes
from learning.trees.fast.scores import Offer, Scoring, Spot
from learning.trees.fast.searchers import Numbers, Searchers
from learning.trees.fast.sorted_rows import shortlisting
from learning.trees.portioned import splitting
from learning.trees.splits import Split, Splitter
from learning.trees.tree import Counts
from learning.work import Work, pausing


def finding_finalists(splitter: Splitter, rows: Sequence[int], counts: Counts) -> Work[list[Split]]:
    """The finalists in the order of their columns."""
    scoring = Scoring(splitter.settings)
    yield from scoring.fill(len(rows))
    scoring.by_column = True
    # With one class, every cut ties, and so bounds would rule nothing out.
    large = len(rows) > SMALL_FRAME and 1 < len(counts) <= FEW_CLASSES
    found = []
    for split in (_by_masks if large else _by_sorting)(splitter, scoring, rows, counts):
        if split:
            found.append(split)
        yield len(found) / max(1, len(splitter.table.columns))
    return sorted(found, key=lambda split: split.question.column)


def _by_sorting(
    splitter: Splitter, scoring: Scoring, rows: Sequence[int], counts: Counts
) -> Iterator[Split | None]:
    offers: list[Offer] = []
    yield from shortlisting(splitter, scoring, rows, offers)
    for offer in offers:
        yield (yield from pausing(splitting(splitter, rows, offer.detail)))


def _by_masks(
    splitter: Splitter, scoring: Scoring, rows: Sequence[int], counts: Counts
) -> Iterator[Split | None]:
    encoding, rows = Encoding(splitter.table), sorted(rows)
    yield from encoding.fill()
    numbers = Numbers(frame := Frame(encoding, rows), len(counts))
    yield from numbers.fill()
    masks = {label: frame.class_masks[frame.code_of[label]] for label in counts}
    for made in Searchers(splitter, scoring, Shapes()).make(numbers):
        yield None
        if made:
            spot = Spot((1 << len(rows)) - 1, masks, list(counts.values()), len(rows))
            yield from made.narrowed(spot).search(spot)
            for offer, searcher in spot.offers:
                question, parts = searcher.divide(spot, offer)
                if not parts:
                    question = splitter.multiway(rows, question.column)
                    yield (yield from pausing(splitting(splitter, rows, question)))
                    continue
                branches = [
                    {label: n for label, mask in masks.items() if (n := (mask & part).bit_count())}
                    for part in parts
                ]
                yield splitter.scored(question, branches, counts)
