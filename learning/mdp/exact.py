"""Exact answers, for someone who knows the model: policy evaluation and policy iteration."""

from collections.abc import Iterable, Mapping

from learning.errors import InputError
from learning.mdp.equations import Equation, solve_equations
from learning.mdp.estimate import TIE, Estimate, labelled
from learning.mdp.fast import LARGE, guess_ahead
from learning.mdp.loops import Choices, endless, leading_to, trapped, ways_out
from learning.mdp.model import MDP, Action, Policy, Problem, State, Utilities, as_mdp, q_value
from learning.work import Work, part

MAX_ROUNDS = 100_000


def solving(problem: Problem, guess: Mapping[State, Action] | None = None) -> Work[Estimate]:
    """The best policy and its utilities, by policy iteration. A good `guess` saves rounds."""
    mdp = as_mdp(problem)
    policy = first_policy(mdp, guess or {})
    yield 0.0
    try:
        return (yield from _policy_iteration(mdp, policy))
    except InputError:
        # States that the start never leads to may have no utilities. That spoils nothing.
        within = {*mdp.reachable()}
        if within >= policy.keys():
            raise
        return (yield from _policy_iteration(mdp, {s: policy[s] for s in policy if s in within}))


def _policy_iteration(mdp: MDP, policy: dict[int, int]) -> Work[Estimate]:
    """Evaluate a policy, take a better action wherever there is one, and repeat."""
    utilities: dict[int, float] = {}
    for rounds in range(MAX_ROUNDS):
        begun, done = 1 - 0.7**rounds, 1 - 0.7 ** (rounds + 1)
        utilities = yield from part(policy_utilities(mdp, policy, utilities), begun, done)
        q_values = look_ahead(mdp, policy, utilities)
        beaten = {s: row for s, row in q_values.items() if row[policy[s]] < max(row)}
        better = {s: a[0] for s, a in greedy(mdp, beaten, utilities).items() if policy[s] not in a}
        yield done
        if not better:
            best = greedy(mdp, q_values, utilities)
            _refuse_free_loops(mdp, best, utilities)
            return labelled(mdp, utilities, break_ties(mdp, best), q_values)
        policy = policy | better
        _refuse_paying_loops(mdp, policy)
        if len(policy) >= LARGE:
            guess, utilities = yield from part(guess_ahead(mdp, policy, utilities), done, done)
            policy = policy if trapped(mdp, guess) else guess
    raise InputError(f"The best policy does not settle in {MAX_ROUNDS:,} rounds. Lower γ.")


def policy_utilities(
    mdp: MDP, policy: Mapping[int, int], guess: Mapping[int, float] | None = None
) -> Work[dict[int, float]]:
    """Policy evaluation: solve U(s) = Σ P(s′) × (r + γ U(s′)), with the policy's action in s."""
    equations = {state: Equation(reward) for state, reward in mdp.exits.items()}
    for state, action in policy.items():
        equations[state] = Equation.of(mdp.outcomes(state, action), mdp.gamma)
    return (yield from solve_equations(equations, guess))


def look_ahead(mdp: MDP, states: Iterable[int], utilities: Utilities) -> dict[int, list[float]]:
    """Each state's Q-values."""
    moves, gamma = mdp.moves, mdp.gamma
    return {s: [q_value(outcomes, utilities, gamma) for outcomes in moves[s]] for s in states}


def greedy(
    mdp: MDP, q_values: Mapping[int, list[float]], utilities: Utilities
) -> dict[int, list[int]]:
    """Each state's actions with the highest Q-value, but for the rounding of its largest term."""
    best = {}
    for state, row in q_values.items():
        top, largest = max(row), 0.0
        for outcome in mdp.moves[state][row.index(top)]:
            if (term := abs(outcome.reward) + abs(utilities[outcome.state])) > largest:
                largest = term
        enough = top - TIE * largest
        best[state] = [action for action, q in enumerate(row) if q >= enough]
    return best


def break_ties(mdp: MDP, best: Choices) -> dict[int, int]:
    """Among equally good actions, take one that heads for an exit."""
    policy = {state: actions[0] for state, actions in best.items()}
    tied = any(len(actions) > 1 for actions in best.values())
    return policy | ways_out(mdp, best) if tied else policy


def evaluating(problem: Problem, policy: Policy) -> Work[Estimate]:
    """A policy's utilities. Where it is silent, each action is equally likely."""
    mdp = as_mdp(problem)
    if policy == "best":
        return (yield from solving(mdp))
    actions = with_utilities(mdp, mdp.numbered(policy))
    utilities = yield from policy_utilities(mdp, actions)
    known = [s for s in actions if all(o.state in utilities for m in mdp.moves[s] for o in m)]
    return labelled(mdp, utilities, actions, look_ahead(mdp, known, utilities))


def with_utilities(mdp: MDP, policy: Mapping[int, int]) -> dict[int, int]:
    """The policy, in the states where it has utilities. The start must be one of them."""
    if not (traps := {*trapped(mdp, policy)}):
        return dict(policy)
    if met := [state for state in mdp.reachable(policy) if state in traps]:
        raise InputError(f"With γ = 1 this policy never reaches an exit from {mdp.names[met[0]]}.")
    spoilt = leading_to(mdp, {state: [action] for state, action in policy.items()}, traps)
    return {state: action for state, action in policy.items() if state not in spoilt}


def worth(problem: Problem, policy: Mapping[State, Action]) -> Work[float | None]:
    """A learnt policy's true utility at the start, or None if γ = 1 and it may never finish.

    Where the policy is silent, it takes the first action.
    """
    mdp = as_mdp(problem)
    actions = mdp.numbered(policy, otherwise=0)
    actions = {state: actions[state] for state in mdp.reachable(actions) if state in actions}
    if trapped(mdp, actions):
        return None
    return q_value(mdp.starts, (yield from policy_utilities(mdp, actions)), 1)


def first_policy(mdp: MDP, guess: Mapping[State, Action]) -> dict[int, int]:
    """A policy that has utilities. With γ = 1 it leaves out states that may never get out."""
    choices = {state: range(len(moves)) for state, moves in enumerate(mdp.moves) if moves}
    policy = ways_out(mdp, choices)
    if stuck := [state for state in choices if state not in policy]:
        if mdp.gamma < 1:
            policy |= dict.fromkeys(stuck, 0)
        else:
            _refuse_dead_ends(mdp, stuck)
            spoilt = leading_to(mdp, choices, stuck)
            policy = {state: action for state, action in policy.items() if state not in spoilt}
    guessed = {
        state: mdp.actions[state].index(action)
        for state in policy
        if (action := guess.get(mdp.labels[state])) in mdp.actions[state]
    }
    return policy | guessed if guessed and not trapped(mdp, policy | guessed) else policy


def _refuse_dead_ends(mdp: MDP, stuck: Iterable[int]) -> None:
    dead_ends = {*stuck}
    if met := [state for state in mdp.reachable() if state in dead_ends]:
        where = "the start, " * (met[0] == mdp.start) + mdp.names[met[0]]
        raise InputError(
            f"With γ = 1 there must be a way out, and no exit can be reached from {where}. "
            "Add an exit, open a way to one, or lower γ."
        )


def _refuse_paying_loops(mdp: MDP, policy: Mapping[int, int]) -> None:
    """Only a strictly better action is taken, so a policy that stops leaving must gain by it."""
    if traps := trapped(mdp, policy):
        raise InputError(
            f"With γ = 1 the agent can collect reward for ever from {mdp.names[traps[0]]}, so "
            "utilities are infinite. Lower γ, or lower the rewards along the way."
        )


def _refuse_free_loops(mdp: MDP, best: Choices, utilities: Mapping[int, float]) -> None:
    """If waiting costs nothing and every way out is a loss, the best policy never finishes."""
    if mdp.gamma < 1:
        return
    losing = {state: actions for state, actions in best.items() if utilities[state] < -1e-9}
    if waiting := endless(mdp, losing):
        raise InputError(
            f"With γ = 1 the agent does best never to leave: near {mdp.names[waiting[0]]} it can "
            "wait for ever at no cost. Make the step reward negative, or lower γ."
        )
