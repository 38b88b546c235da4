"""Arithmetic on a whole grid of small numbers at once, packed side by side in one integer.

The grid has `runs` runs of `length` lanes, and lane 0 is the lowest. Each lane keeps its top bit
free, so that a subtraction can compare every lane without borrowing from its neighbour.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress

_TYPECODES = {1: "B", 2: "H", 4: "I"}
_CLIMB = 16  # lanes
_MOST_KEPT = 2_000_000
_number = int.from_bytes


def _widened(data: bytes, width: int, wider: int) -> bytes | bytearray:
    """Numbers of one width in bytes, at another."""
    if width == wider:
        return data
    if width == 1 and wider != 3:  # Latin-1 has a letter for each byte, with the same number
        return data.decode("latin-1").encode(f"utf-{8 * wider}-le")
    wide = bytearray(len(data) // width * wider)
    for byte in range(width):
        wide[byte::wider] = data[byte::width]
    return wide


class Lanes:
    """The constants and operations for grids of one shape, with lanes `width` bytes wide."""

    def __init__(self, runs: int, length: int, width: int) -> None:
        self.runs, self.length, self.width = runs, length, width
        self.bits = bits = 8 * width
        self.full = (1 << bits) - 1
        self.ones = self.each_run((1).to_bytes(width, "little") * length)
        self._rounds: list[tuple[int, int, int]] = []
        self._place_bits: list[int] = []
        tops, starts = self.ones << (bits - 1), 1
        while runs > 1:
            runs = (runs + 1) // 2
            lower_half = (1 << (shift := runs * length * bits)) - 1
            self._rounds.append((shift, lower_half, tops := tops & lower_half))
        for shift, _, _ in reversed(self._rounds):
            starts |= starts << shift
        starts &= self.ones
        self.cuts = self.ones ^ starts  # ones at every place but a run's first
        self._after_runs = starts << length * bits
        self._run_tops, self._run_nearly = tops, tops - (tops >> (bits - 1))

    def each_run(self, run: bytes) -> int:
        """A grid with the same lanes in every run."""
        return _number(run * self.runs, "little")

    def pack(self, narrow: bytes, width: int = 1) -> int:
        """Lanes from bytes that hold narrower ones."""
        return _number(_widened(narrow, width, self.width), "little")

    def to_bytes(self, grid: int) -> bytes:
        return grid.to_bytes(self.runs * self.length * self.width, "little")

    def unpack(self, grid: int, runs: int) -> Sequence[int]:
        data = grid.to_bytes(runs * self.length * self.width, "little")
        if self.width == 3:
            return array("I", _widened(data, 3, 4))
        return data if self.width == 1 else array(_TYPECODES[self.width], data)

    def sums_before(self, grid: int, total: int) -> int:
        """In each lane, the sum of the lanes before it in its run. Every run must sum to `total`.

        With B for the base, the sums S satisfy S·B − S = ends − grid·B, where `ends` has each
        run's total in the lane after it. So one division finds them all.
        """
        return (self._after_runs * total - (grid << self.bits)) // self.full

    def highest(self, grid: int) -> int:
        """One run with the highest number at each place: the runs meet in a knockout."""
        sign = self.bits - 1
        for shift, lower_half, tops in self._rounds:
            upper = grid >> shift
            lead = (grid & lower_half | tops) - upper
            ahead = lead & tops
            grid = upper + (lead & ahead - (ahead >> sign))
        return grid

    def climbed(self, run: int, forward: bool) -> int:
        """One run with, at each place, the highest of the last few numbers, going either way."""
        sign, tops, shift = self.bits - 1, self._run_tops, self.bits
        while shift < min(self.length, _CLIMB) * self.bits:
            behind = run << shift & self._run_nearly if forward else run >> shift
            lead = (run | tops) - behind
            ahead = lead & tops
            run = behind + (lead & ahead - (ahead >> sign))
            shift *= 2
        return run

    def peaks(self, run: int, around: int) -> Iterable[int]:
        """The places in one run that stand above the mean of their two neighbours in `around`.

        In a long run, they must also stand above the mean of farther pairs, where there are such.
        Here lanes must keep their top two bits free.
        """
        doubled, shift = 2 * run + self._run_nearly, self.bits
        tops = (doubled - (around >> shift) - (around << shift)) & self._run_tops
        end = self.length * self.bits
        while (shift := 3 * shift) < end // 6:
            edge = (1 << shift) - 1
            tops &= (doubled - (around >> shift) - (around << shift)) | edge | edge << end - shift
        flags = tops.to_bytes(self.length * self.width, "little")
        return compress(range(self.length), flags[self.width - 1 :: self.width])

    @cached_property
    def places(self) -> int:
        """Each lane's place in its run."""
        return self.each_run(
            bytes(_widened(array("H", range(self.length)).tobytes(), 2, self.width))
        )

    def times_place(self, grid: int) -> int:
        """Each lane times its place in its run: long multiplication, a bit of the place a time."""
        if not self._place_bits:
            size = self.length * self.width
            for bit in reversed(range((self.length - 1).bit_length())):
                period = bytes(self.width << bit) + b"\xff" * (self.width << bit)
                self._place_bits.append(self.each_run((period * (size // len(period) + 1))[:size]))
        product = 0
        for has_bit in self._place_bits:
            product = (product << 1) + (grid & has_bit)
        return product

    def inside(self, margin: int, end: int) -> int:
        """Ones at the places that have at least `margin` lanes before them, and up to `end`."""
        kept = (1).to_bytes(self.width, "little") * (end + 1 - 2 * margin)
        return (
            self.each_run(
                (bytes(margin * self.width) + kept).ljust(self.length * self.width, b"\0")
            )
            if kept
            else 0
        )


class Shapes(dict[tuple[int, int, int], Lanes]):
    """Lanes by (runs, length, width). Many nodes have the same shape, so constants are kept."""

    kept = 0  # bytes, in one constant of each

    def __missing__(self, shape: tuple[int, int, int]) -> Lanes:
        if self.kept > _MOST_KEPT:
            self.clear()
            self.kept = 0
        self[shape] = lanes = Lanes(*shape)
        self.kept += lanes.runs * lanes.length * lanes.width
        return lanes
