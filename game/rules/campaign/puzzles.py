"""The campaign's chapters and puzzles, read from `data/campaign`. See docs/campaign.md."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from learning.resources import DATA
from learning.work import Work

if TYPE_CHECKING:
    from game.rules.campaign.solver import Proof

PROOFS = DATA / "campaign" / "proofs.json"


class Customer(NamedTuple):
    id: str  # that of the portrait
    name: str


@dataclass(frozen=True)
class Puzzle:
    id: str
    title: str
    customer: Customer
    says: str  # the order, in the customer's voice
    ticket: str  # the order, plainly
    thanks: str
    idea: str  # named only after a win
    lesson: str
    hints: tuple[str, ...]
    rules: Mapping[str, Any]  # what `tasks.make_task` needs


class Chapter(NamedTuple):
    title: str
    customer: Customer
    opening: str
    reward: str  # how the shop grows when it is done
    puzzles: tuple[Puzzle, ...]


def reading_chapters() -> Work[tuple[Chapter, ...]]:
    files = [file for file in (DATA / "campaign").iterdir() if file.name.endswith(".toml")]
    chapters: list[Chapter] = []
    for file in sorted(files, key=lambda file: file.name):
        yield len(chapters) / len(files)
        keys = tomllib.loads(file.read_text(encoding="utf-8"))
        customer = Customer(*keys["customer"])
        puzzles = tuple(_puzzle(entry, customer) for entry in keys["puzzle"])
        chapters.append(Chapter(keys["title"], customer, keys["opening"], keys["reward"], puzzles))
    return tuple(chapters)


def chapters_done(chapters: Sequence[Chapter], stars: Mapping[str, int]) -> int:
    """A chapter is done once its last order, or any later one, is filled."""
    done = 0
    for number, chapter in enumerate(chapters):
        if any(stars.get(puzzle.id) for puzzle in chapter.puzzles):
            done = number + bool(stars.get(chapter.puzzles[-1].id))
    return done


def next_order(puzzles: Sequence[Puzzle], stars: Mapping[str, int]) -> Puzzle | None:
    """The one after the furthest win; or else the first with the fewest stars, if it lacks any."""
    furthest = max((n for n, p in enumerate(puzzles, 1) if stars.get(p.id)), default=0)
    if furthest < len(puzzles):
        return puzzles[furthest]
    weakest = min(puzzles, key=lambda puzzle: stars.get(puzzle.id, 0))
    return weakest if stars.get(weakest.id, 0) < 3 else None


def stored_proof(id: str) -> "Proof":
    """The solver's findings, which are kept so that the game never has to search."""
    from game.rules.campaign.solver import read_proof

    return read_proof(json.loads(PROOFS.read_text(encoding="utf-8"))[id])


def _puzzle(keys: Mapping[str, Any], host: Customer) -> Puzzle:
    customer = Customer(*keys.get("customer", host))
    said = (keys[name] for name in ("says", "ticket", "thanks", "idea", "lesson"))
    says, ticket, thanks, idea, lesson = said
    hints = tuple(keys["hints"])
    return Puzzle(
        keys["id"], keys["title"], customer, says, ticket, thanks, idea, lesson, hints, keys
    )
