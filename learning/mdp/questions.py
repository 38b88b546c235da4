"""Check my working: a value to find, and what each of the usual slips would give instead."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from learning.errors import InputError
from learning.marking import Slip, Verdict, judge
from learning.mdp.model import MDP, RANDOM, Outcome, Utilities, q_value
from learning.mdp.sweeps import Sweep
from learning.mdp.working import FIRST_VISIT, RUNNING_AVERAGE, SARSA, Update
from learning.notation import LECTURE, Notation

MOST_BACKUPS = 50_000  # for going through all the sweeps again under another book's rule

_NO_DISCOUNT = "That leaves out the discount. Multiply what follows by γ."
_DISCOUNTED_REWARD = "That discounts the reward too. Only what follows it is multiplied by γ."
_NO_REWARD = "That leaves out the reward for the step itself."
_NO_NOISE = "That takes the move for certain. Weigh every outcome by its chance."
_SAME_SWEEP = "That uses values from the same sweep. A sweep reads only those of the sweep before."
_BOOKS = {
    "state": "Russell and Norvig's third edition, where an exit is worth its reward from the start",
    "exit": "Berkeley's CS188, where an exit starts at 0 and pays for the action that leaves it",
    "entry": "Sutton and Barto, where a reward is paid on arrival and an exit is worth 0",
}


@dataclass(frozen=True)
class Question:
    mdp: MDP
    working: Update
    find_slips: Callable[[], Iterable[Slip]]

    @property
    def answer(self) -> float:
        return self.working.after

    @cached_property
    def slips(self) -> list[Slip]:
        """The slips that can happen here. One may still come to the right answer by luck."""
        return [*self.find_slips()]

    def subject(self, notation: Notation = LECTURE) -> str:
        return self.working.subject(self.mdp, notation)

    def mark(self, typed: str, notation: Notation = LECTURE) -> Verdict:
        return judge(typed, self.answer, self.slips, f"Use {self.working.formula(notation)}.")


def utility_question(sweep: Sweep, state: int) -> Question:
    """What did the last sweep make of a state's utility?"""
    if (working := sweep.working(state)) is None:
        raise InputError(f"No sweep has worked out {sweep.mdp.names[state]}.")
    return Question(sweep.mdp, working, lambda: _backup_slips(sweep, state, sweep.followed(state)))


def q_question(sweep: Sweep, state: int, action: int) -> Question:
    """What did the last sweep make of an action's Q-value?"""
    working = sweep.q_working(state, action)
    return Question(sweep.mdp, working, lambda: _backup_slips(sweep, state, action))


def update_question(update: Update, mdp: MDP) -> Question:
    """What does an agent's update come to?"""
    return Question(mdp, update, lambda: _update_slips(update, mdp))


def _backup_slips(sweep: Sweep, state: int, action: int | None) -> Iterator[Slip]:
    """The slips in one action's Q-value or, if `action` is None, in the highest."""
    mdp, old, gamma = sweep.mdp, sweep.previous, sweep.mdp.gamma
    moves = _moves(mdp, state, action)
    yield from _sum_slips(moves, old, gamma)
    if mdp.has_choices and any(len(outcomes) > 1 for outcomes in mdp.moves[state]):
        actions = range(len(mdp.moves[state])) if action in (None, RANDOM) else [action or 0]
        sure = [q_value(mdp.intended(state, each), old, gamma) for each in actions]
        yield Slip("no-noise", sum(sure) / len(sure) if action == RANDOM else max(sure), _NO_NOISE)

    in_place = old[:]  # in reading order, and so with only some neighbours' new values
    for earlier in sorted(other for other in sweep.swept if other < state):
        in_place[earlier] = _best(_moves(mdp, earlier, sweep.followed(earlier)), in_place, gamma)
    all_new = [old[state] if s == state else u for s, u in enumerate(sweep.utilities)]
    read = {outcome.state for outcomes in moves for outcome in outcomes}
    for utilities in (in_place, all_new):
        if any(utilities[other] != old[other] for other in read):
            yield Slip("same-sweep", _best(moves, utilities, gamma), _SAME_SWEEP)

    for rule, other in mdp.under_other_rules().items():
        advice = f"That is the answer under another book's reward rule: that of {_BOOKS[rule]}."
        for value in _under_another_rule(sweep, other, state, action):
            yield Slip("reward-rule", value, advice)


def _under_another_rule(sweep: Sweep, other: MDP, state: int, action: int | None) -> list[float]:
    """The value after as many sweeps of another MDP, and after only the last sweep is its."""
    if state in other.exits:
        return [other.exits[state]]
    mdp, moves, values = sweep.mdp, _moves(other, state, action), []
    if sweep.from_scratch and sweep.count * len(mdp.labels) <= MOST_BACKUPS:
        theirs = Sweep(other)
        if sweep.policy is not None:
            theirs.policy = other.numbered("random") | sweep.policy
        for _ in range(sweep.count - 1):
            theirs = theirs.next()
        values.append(_best(moves, theirs.utilities, mdp.gamma))
    if moves != _moves(mdp, state, action):
        utilities = dict(enumerate(sweep.previous)) | other.exits
        for end in mdp.exits.keys() - other.exits.keys():
            utilities[end] = other.moves[end][0][0].reward if end < len(other.moves) else 0.0
        values.append(_best(moves, utilities, mdp.gamma))
    return values


def _sum_slips(moves: list[list[Outcome]], utilities: Utilities, gamma: float) -> Iterator[Slip]:
    """The slips in Σ P × (r + γ U)."""

    def paying(share: float) -> float:
        scaled = [[replace(o, reward=share * o.reward) for o in outcomes] for outcomes in moves]
        return _best(scaled, utilities, gamma)

    if gamma < 1:
        yield Slip("no-discount", _best(moves, utilities, 1), _NO_DISCOUNT)
    if any(outcome.reward for outcomes in moves for outcome in outcomes):
        yield Slip("no-reward", paying(0), _NO_REWARD)
        if gamma < 1:
            yield Slip("discounted-reward", paying(gamma), _DISCOUNTED_REWARD)


def _update_slips(update: Update, mdp: MDP) -> Iterator[Slip]:
    terms, old = update.terms, update.before
    if update.rule in (RUNNING_AVERAGE, FIRST_VISIT):
        to_go, n = terms["to_go"], terms["n"]
        if n > 1:
            advice = "That is this visit's total alone. Average it with the earlier ones."
            yield Slip("last-only", to_go, advice)
            advice = "That divides by one too few. Count this visit too."
            yield Slip("wrong-count", old + (to_go - old) / (n - 1), advice)
        if n > 2:
            advice = "That gives this visit as much weight as all the earlier ones together."
            yield Slip("halfway", (old + to_go) / 2, advice)
    elif "next" in terms:
        yield from _step_slips(update, mdp)
    elif update.outcomes and "alpha" not in terms:
        utilities = {outcome.state: utility for outcome, utility in update.outcomes}
        yield from _sum_slips([[o for o, _ in update.outcomes]], utilities, terms["gamma"])


def _step_slips(update: Update, mdp: MDP) -> Iterator[Slip]:
    """The slips in old + α × (r + γ × next − old)."""
    terms, old, after = update.terms, update.before, update.source
    alpha, reward, gamma, future = (terms[name] for name in ("alpha", "reward", "gamma", "next"))

    def towards(target: float, share: float = alpha) -> float:
        return old + share * (target - old)

    target = reward + gamma * future
    if gamma < 1:
        yield Slip("no-discount", towards(reward + future), _NO_DISCOUNT)
    if reward:
        yield Slip("no-reward", towards(gamma * future), _NO_REWARD)
    if alpha < 1:
        advice = "That is the whole target. Move only the share α of the way towards it."
        yield Slip("no-alpha", target, advice)
    if alpha not in (0.5, 1):
        advice = "That has α the wrong way round. It is the weight of the new sample."
        yield Slip("alpha-swapped", towards(target, 1 - alpha), advice)
    if old:
        advice = "That adds to the old value without taking it off the target first."
        yield Slip("old-kept", old + alpha * target, advice)
        advice = "That forgets the old value, which keeps the weight 1 − α."
        yield Slip("old-forgotten", alpha * target, advice)
    if update.rule is SARSA and "max" in terms:
        advice = "That uses the best action, as Q-learning does. SARSA uses the one taken next."
        yield Slip("max-for-taken", towards(reward + gamma * terms["max"]), advice)
    if after in mdp.exits and (entry := mdp.under_other_rules().get("entry")):
        for paid in {o.reward for o in entry.outcomes(update.state, RANDOM) if o.state == after}:
            advice = f"That is the answer under another book's rule: that of {_BOOKS['entry']}."
            yield Slip("reward-rule", towards(paid), advice)


def _moves(mdp: MDP, state: int, action: int | None) -> list[list[Outcome]]:
    return mdp.moves[state] if action is None else [mdp.outcomes(state, action)]


def _best(moves: Sequence[Sequence[Outcome]], utilities: Utilities, gamma: float) -> float:
    return max(q_value(outcomes, utilities, gamma) for outcomes in moves)
