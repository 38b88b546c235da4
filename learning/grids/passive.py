"""Passive agents: they follow a fixed policy, or the walk, and learn what each state is worth."""

from collections.abc import Sequence

from learning.grids.agent import Agent, Counts, Settings, frequencies
from learning.grids.equations import Equation, solve_equations
from learning.grids.estimate import Estimate
from learning.grids.working import Rule, Update, bellman_update
from learning.grids.world import Cell
from learning.mdp.model import Outcome
from learning.work import Work

RUNNING_AVERAGE = Rule(
    "Least mean squares",
    "U",
    "U(s) ← U(s) + (reward-to-go − U(s)) / n",
    "{old} + ({to_go} − {old}) / {n}",
    "From this visit to {here} on, the robot collected {to_go}. U is the mean of n such totals.",
)
TEMPORAL_DIFFERENCE = Rule(
    "Temporal difference",
    "U",
    "U(s) ← U(s) + α × (r + γ × U(s′) − U(s))",
    "{old} + {alpha} × ({reward} + {gamma} × {next} − {old})",
    "{here} led to {there}, so its utility moves towards what that step suggests.",
)
COUNTING = Rule(
    "Counting",
    "M",
    "M(s→s′) ← times that s′ followed s / times that s was left",
    "{count} / {total}",
    "{here} led to {there} on {count} of {total} steps. ADP solves the model that it has counted.",
)
NEGLIGIBLE = 1e-6


class PassiveAgent(Agent):
    """The lecture's agent, with its tables U, N and M, and its percepts."""

    def __init__(self, policy: Sequence[int], gamma: float, settings: Settings) -> None:
        super().__init__(len(policy), gamma, settings)
        self.policy = policy
        self.U = [0.0] * len(policy)
        self.M: list[Counts] = [{} for _ in policy]
        self.percepts: list[tuple[int, float]] = []  # this episode's states, with their rewards

    def begin(self, state: int, episode: int) -> None:
        super().begin(state, episode)
        self.percepts = []

    def choose(self, state: int) -> int:
        return self.policy[state]

    def learn(self, state: int, action: int, reward: float, after: int) -> None:
        self.percepts.append((state, reward))
        self.N[after] += 1
        counts, outcome = self.M[state], (after, reward)
        counts[outcome] = counts.get(outcome, 0) + 1
        self.update(state, reward, after)

    def update(self, state: int, reward: float, after: int) -> None:
        """What an agent does after each step, besides remembering it."""

    def end(self, state: int) -> None:
        if state in self.exits:
            self.percepts.append((state, self.exits[state]))

    def seen(self, state: int, action: int) -> list[Outcome]:
        return frequencies(self.M[state]) if action == self.policy[state] else []

    def knows(self, state: int) -> bool:
        return bool(self.M[state]) or state in self.exits

    def estimate(self, cells: Sequence[Cell]) -> Work[Estimate]:
        yield 0.0
        utilities = {cell: self.U[state] for state, cell in enumerate(cells) if self.knows(state)}
        return Estimate(utilities, visits=self._visits(cells))


class LMS(PassiveAgent):
    """A state's utility is the mean of the rewards-to-go that were seen from it."""

    def __init__(self, policy: Sequence[int], gamma: float, settings: Settings) -> None:
        super().__init__(policy, gamma, settings)
        self.samples = [0] * len(policy)

    def divisors(self) -> list[int]:
        """The visits averaged so far. N runs ahead of them, since it is counted on the way."""
        return self.samples

    def end(self, state: int) -> None:
        super().end(state)
        U, samples, divisors, gamma = self.U, self.samples, self.divisors(), self.gamma
        to_go, source = 0.0, None
        # A sequence that was cut off lacks its end. That spoils all but the visits for which
        # the discount makes the end negligible.
        missing = 0.0 if state in self.exits else 1.0
        for visited, reward in reversed(self.percepts):
            to_go = reward + gamma * to_go
            if missing and (missing := missing * gamma) > NEGLIGIBLE:
                continue
            samples[visited] += 1
            old, n = U[visited], divisors[visited]
            U[visited] = new = old + (to_go - old) / n
            if self.log is not None:
                terms = {"to_go": to_go, "n": n}
                self.log.append(Update(RUNNING_AVERAGE, visited, None, old, new, terms, source))
                source = visited

    def knows(self, state: int) -> bool:
        return self.samples[state] > 0


class LiteralLMS(LMS):
    """The lecture's pseudocode, to the letter. It gives no mean when a sequence repeats a state."""

    def divisors(self) -> list[int]:
        return self.N


class TD(PassiveAgent):
    """Move each utility a little towards the reward plus the next state's utility."""

    def see_exit(self, state: int, reward: float) -> None:
        self.exits[state] = self.U[state] = reward

    def update(self, state: int, reward: float, after: int) -> None:
        U, alpha = self.U, self.alpha
        if alpha is None:
            # 1/n would never forget the first targets, which were made from guesses.
            alpha = 10 / (9 + self.N[state] - (after == state))
        old, future = U[state], U[after]
        U[state] = new = old + alpha * (reward + self.gamma * future - old)
        if self.log is not None:
            terms = {"alpha": alpha, "reward": reward, "gamma": self.gamma, "next": future}
            self.log.append(Update(TEMPORAL_DIFFERENCE, state, None, old, new, terms, after))


class ADP(PassiveAgent):
    """Adaptive dynamic programming: take the counted M for the truth, and solve it exactly.

    The solution depends only on the counts, so it is worked out when someone asks for it.
    """

    def update(self, state: int, reward: float, after: int) -> None:
        if self.log is not None:
            count, total = self.M[state][after, reward], sum(self.M[state].values())
            old = (count - 1) / max(total - 1, 1)
            terms = {"count": count, "total": total}
            self.log.append(Update(COUNTING, state, None, old, count / total, terms, after))

    def estimate(self, cells: Sequence[Cell]) -> Work[Estimate]:
        equations = {
            state: Equation.of(frequencies(counts), self.gamma)
            if counts
            else Equation(self.exits.get(state, 0.0))
            for state, counts in enumerate(self.M)
        }
        solution = yield from solve_equations(equations)
        old, self.U = self.U, [solution[state] for state in equations]
        if self.log and self.log[-1].rule is COUNTING:
            state = self.log[-1].state
            outcomes = frequencies(self.M[state])
            update = bellman_update(state, None, outcomes, self.U, self.gamma, old[state])
            if abs(update.after - self.U[state]) < NEGLIGIBLE:  # not so in a loop with no way out
                self.log.append(update)
        return (yield from super().estimate(cells))
