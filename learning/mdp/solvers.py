"""The three solvers, under the textbooks' names. Each takes an MDP or a world.

`sweeps` has value iteration's update, and `exact` has policy iteration's loop.
"""

from learning.errors import InputError
from learning.mdp.estimate import Estimate
from learning.mdp.exact import evaluating, solving
from learning.mdp.model import Policy, Problem, as_mdp
from learning.mdp.numbers import check_range
from learning.mdp.sweeps import Sweep
from learning.work import Work, finish

MAX_SWEEPS = 100_000


def value_iteration(problem: Problem, sweeps: int | None = None) -> Estimate:
    """Sweep until nothing moves, or so many times."""
    if sweeps is not None:
        return finish(sweeping(Sweep(problem), sweeps)).estimate()
    # With γ = 1 the sweeps may never settle. Policy iteration can tell, and says why.
    known = policy_iteration(problem) if as_mdp(problem).gamma == 1 else None
    sweep = Sweep(problem).next(known)
    while not sweep.settled:
        if sweep.count == MAX_SWEEPS:
            raise InputError(
                f"Value iteration has not settled after {MAX_SWEEPS:,} sweeps. Lower γ, or use "
                "policy iteration."
            )
        sweep = sweep.next(known)
    return sweep.estimate(complete=True)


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
