"""The three solvers, under the textbooks' names. Each takes an MDP or a world.

`sweeps` has value iteration's update, and `exact` has policy iteration's loop.
"""

from learning.errors import InputError
from learning.mdp.estimate import Estimate
from learning.mdp.exact import evaluating, first_policy, policy_utilities, solving
from learning.mdp.fast import LARGE, PASSES_BETWEEN_LEAPS, leap
from learning.mdp.model import MDP, Policy, Problem, as_mdp
from learning.mdp.numbers import check_range
from learning.mdp.sweeps import Sweep
from learning.work import Work, finish

MAX_SWEEPS = 100_000


def value_iteration(problem: Problem, sweeps: int | None = None) -> Estimate:
    """Sweep until nothing moves, or so many times."""
    if sweeps is not None:
        return finish(sweeping(Sweep(problem), sweeps)).estimate()
    mdp = as_mdp(problem)
    # With γ = 1 there may be no utilities to settle on. Policy iteration can tell, and says why.
    known = policy_iteration(mdp) if mdp.gamma == 1 else None
    sweep = Sweep(mdp) if known is None else _from_below(mdp)
    for count in range(1, MAX_SWEEPS + 1):
        last, sweep = sweep, sweep.next(known)
        if sweep.settled:
            return sweep.estimate(complete=True)
        if count % PASSES_BETWEEN_LEAPS == 0 and len(mdp.labels) >= LARGE and mdp.gamma < 1:
            sweep = _leapt(last, sweep)
    raise InputError(
        f"Value iteration has not settled after {MAX_SWEEPS:,} sweeps. Lower γ, or use "
        "policy iteration."
    )


def policy_iteration(problem: Problem) -> Estimate:
    """Evaluate a policy exactly, and improve it, until no action is better."""
    return finish(solving(problem))


def evaluate_policy(problem: Problem, policy: Policy, sweeps: int | None = None) -> Estimate:
    """The utilities of `{state: action}`, "random" or "best": exact, or after so many sweeps."""
    if sweeps is None:
        return finish(evaluating(problem, policy))
    return finish(sweeping(Sweep(problem, policy), sweeps)).estimate()


def sweeping(sweep: Sweep, sweeps: int) -> Work[Sweep]:
    """So many more sweeps, as work that can be paused."""
    check_range("The number of sweeps", sweeps, 0, MAX_SWEEPS)
    for done in range(sweeps):
        sweep = sweep.next()
        yield done / sweeps
    return sweep


def _from_below(mdp: MDP) -> Sweep:
    """Where to start with γ = 1: at the utilities of any policy that gets out.

    From 0, a sweep can count a reward and not yet the cost that follows it. If the agent can also
    wait for free, no later sweep takes that back.
    """
    utilities = finish(policy_utilities(mdp, first_policy(mdp, {})))
    return Sweep(mdp, given={mdp.labels[state]: u for state, u in utilities.items()})


def _leapt(last: Sweep, sweep: Sweep) -> Sweep:
    """A start further on, if the sweeps show where they are heading. With γ < 1, any start does."""
    if limit := leap(last.previous, sweep.previous, sweep.utilities):
        return Sweep(sweep.mdp, given=dict(zip(sweep.mdp.labels, limit, strict=True)))
    return sweep
