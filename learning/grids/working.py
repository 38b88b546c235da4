"""An update's working: its rule, and the rule with the numbers filled in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from learning.grids.model import Outcome, q_value
from learning.grids.world import ARROWS


class Rule(NamedTuple):
    """`sums` is the rule with a {place} for each number. `reason` says it in words."""

    name: str
    table: str
    formula: str
    sums: str
    reason: str


class Update(NamedTuple):
    """One change to a table. Its text is made only when someone asks."""

    rule: Rule
    state: int
    action: int | None
    before: float
    after: float
    terms: Mapping[str, float | str]
    source: int | None = None  # the state that the news came from

    def subject(self, names: Sequence[str]) -> str:
        """What changed: U(1,1), Q((1,1), ↑) or M((1,1)→(1,2))."""
        table, name = self.rule.table, names[self.state]
        if table == "Q" and self.action is not None:
            return f"Q({name}, {ARROWS[self.action]})"
        if table == "M" and self.source is not None:
            return f"M({name}→{names[self.source]})"
        return table + name

    def summary(self, names: Sequence[str]) -> str:
        return f"{self.subject(names)}: {number(self.before)} → {number(self.after)}"

    def sums(self, names: Sequence[str]) -> str:
        terms = {k: v if isinstance(v, str) else term(v) for k, v in self.terms.items()}
        filled = self.rule.sums.format(old=term(self.before), **terms)
        return f"{self.subject(names)} ← {filled} = {number(self.after)}"

    def reason(self, names: Sequence[str]) -> str:
        terms = {k: v if isinstance(v, str) else number(v) for k, v in self.terms.items()}
        source = "" if self.source is None else names[self.source]
        arrow = "" if self.action is None else ARROWS[self.action]
        return self.rule.reason.format(here=names[self.state], there=source, action=arrow, **terms)


def number(value: float, places: int = 4) -> str:
    """A short number, with a real minus sign."""
    text = f"{value:.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return "0" if text == "-0" else text.replace("-", "−")


def signed(value: float, places: int = 4) -> str:
    return ("+" if value > 0 else "") + number(value, places)


def term(value: float) -> str:
    """A number within a sum: in brackets, if it is negative."""
    text = number(value)
    return f"({text})" if text.startswith("−") else text


EXPECTATION = Rule(
    "Expected utility",
    "U",
    "U(s) ← Σ M(s→s′) × (r + γ × U(s′))",
    "{sum}",
    "{here} is worth the average of what can follow it, weighted by the chances in M.",
)
BELLMAN = Rule(
    "Bellman update",
    "U",
    "U(s) ← max over a of Σ M(s, a→s′) × (r + γ × U(s′))",
    "{sum}",
    "The best action at {here} is {action}. It is worth the average of what can follow it.",
)


def bellman_update(
    state: int,
    best_action: int | None,
    outcomes: Sequence[Outcome],
    utilities: Sequence[float] | Mapping[int, float],
    gamma: float,
    before: float,
) -> Update:
    """The working of a utility that comes from a model, true or learnt."""
    rule = EXPECTATION if best_action is None else BELLMAN
    after = q_value(outcomes, utilities, gamma)
    terms = {"sum": weighted_sum(outcomes, utilities, gamma)}
    return Update(rule, state, best_action, before, after, terms)


def weighted_sum(
    outcomes: Iterable[Outcome], utilities: Sequence[float] | Mapping[int, float], gamma: float
) -> str:
    return " + ".join(
        f"{term(chance)} × ({number(reward)} + {term(gamma)} × {term(utilities[state])})"
        for chance, state, reward, _ in outcomes
    )
