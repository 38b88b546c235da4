"""The symbols that a course writes its formulas in. Whoever writes a formula is handed one."""

from collections.abc import Mapping
from typing import NamedTuple


class Notation(NamedTuple):
    name: str  # in links, files and on the command line
    log: str  # the logarithm to base 2
    entropy: str
    utility: str  # of a state
    model: str  # the chance of a transition

    @property
    def symbols(self) -> str:
        """Such as "ld, I, U, M": how a chooser shows the notation."""
        return f"{self.log}, {self.entropy}, {self.utility}, {self.model}"


LECTURE = Notation("lecture", log="ld", entropy="I", utility="U", model="M")  # Kerber's; default
COMMON = Notation("common", log="log₂", entropy="H", utility="V", model="P")

NOTATIONS: Mapping[str, Notation] = {notation.name: notation for notation in (LECTURE, COMMON)}
