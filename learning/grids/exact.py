"""Exact answers, for someone who knows the model: policy evaluation and policy iteration."""

from collections.abc import Iterable, Mapping

from learning.errors import InputError
from learning.grids.equations import Equation, solve_equations
from learning.grids.estimate import Estimate
from learning.grids.loops import endless, ways_out
from learning.grids.model import Model, q_value
from learning.grids.world import Cell
from learning.work import Work, part

TIE = 1e-10  # values closer than this share of the rewards at stake differ only by rounding
MAX_ROUNDS = 1000
STATES_PER_SLICE = 200


def evaluate_policy(model: Model, policy: Mapping[Cell, int]) -> Work[Estimate]:
    """The utilities of the cells that a policy can reach. Where it is silent, it goes up."""
    given = {model.states[cell]: action for cell, action in policy.items()}
    actions = {s: given.get(s, 0) for s in model.reachable(given or {model.start: 0})}
    actions = {s: action for s, action in actions.items() if s not in model.exits}
    if (trapped := (yield from _trapped(model, actions))) is not None:
        raise InputError(f"With γ = 1 this policy never reaches an exit from {trapped}.")
    utilities = yield from _evaluate(model, actions)
    return _estimate(model, utilities, actions, {})


def worth(model: Model, policy: Mapping[Cell, int]) -> Work[float | None]:
    """A policy's true utility at the start, or None if γ = 1 and it may never finish."""
    try:
        return (yield from evaluate_policy(model, policy)).utilities[model.world.start]
    except InputError:
        return None


def policy_iteration(model: Model, guess: Mapping[Cell, int] | None = None) -> Work[Estimate]:
    """The best policy and its utilities; on a walk, the walk's own utilities.

    Evaluate a policy, take a better action wherever there is one, and repeat. A good `guess`
    saves rounds, and does not change the answer.
    """
    yield from part(model.list_moves(), 0, 0)
    policy = yield from part(_first_policy(model, guess or {}), 0, 0.1)
    for rounds in range(MAX_ROUNDS):
        done = 1 - 0.9 * 0.8**rounds
        utilities = yield from part(_evaluate(model, policy), done, 1 - 0.8 * (1 - done))
        done = 1 - 0.8 * (1 - done)
        q_values, best = yield from part(_best_actions(model, policy, utilities), done, done)
        better = {s: actions[0] for s, actions in best.items() if policy[s] not in actions}
        if not better:
            break
        policy |= better
        # Only a strictly better action is taken, so a policy that stops leaving must gain by it.
        if (trapped := (yield from part(_trapped(model, policy), done, done))) is not None:
            raise InputError(
                f"With γ = 1 the robot can collect reward for ever from {trapped}, so utilities "
                "are infinite. Lower γ, or lower the rewards along the way."
            )
    else:
        raise InputError(f"The best policy does not settle in {MAX_ROUNDS} rounds. Lower γ.")
    if model.gamma == 1:
        yield from part(_refuse_free_loops(model, best, utilities), done, done)
    # Among equally good actions, take one that heads for an exit, whatever the guess was.
    policy = {state: actions[0] for state, actions in best.items()}
    policy |= yield from part(ways_out(model, best), done, 1)
    return _estimate(model, utilities, policy, q_values)


def _first_policy(model: Model, guess: Mapping[Cell, int]) -> Work[dict[int, int]]:
    """A policy that has utilities. With γ = 1 it leaves out rooms that are sealed off."""
    choices = {state: range(len(moves)) for state, moves in enumerate(model.moves) if moves}
    policy = yield from ways_out(model, choices)
    if model.gamma < 1:
        policy = dict.fromkeys(choices, 0) | policy
    elif model.start not in policy:
        raise InputError(
            f"With γ = 1 there must be a way out, and no exit can be reached from the start, "
            f"{model.names[model.start]}. Add an exit, open a way to one, or lower γ."
        )
    if guess and not model.world.walk:
        guessed = {s: guess.get(model.cells[s], action) for s, action in policy.items()}
        if (yield from _trapped(model, guessed)) is None:
            return guessed
    return policy


def _trapped(model: Model, policy: Mapping[int, int]) -> Work[str | None]:
    """The name of a state that has no utility under the policy, if there is one."""
    if model.gamma < 1:
        return None
    leaving = yield from ways_out(model, {state: [action] for state, action in policy.items()})
    return next((model.names[state] for state in policy if state not in leaving), None)


def _evaluate(model: Model, policy: Mapping[int, int]) -> Work[dict[int, float]]:
    equations = {state: Equation(reward) for state, reward in model.exits.items()}
    for state, action in policy.items():
        equations[state] = Equation.of(model.moves[state][action], model.gamma)
    yield 0.0
    return (yield from solve_equations(equations))


def _best_actions(
    model: Model, states: Iterable[int], utilities: Mapping[int, float]
) -> Work[tuple[dict[int, list[float]], dict[int, list[int]]]]:
    """Each state's Q-values, and the actions that tie for the highest."""
    q_values, best = {}, {}
    for count, state in enumerate(states):
        moves = model.moves[state]
        row = q_values[state] = [q_value(outcomes, utilities, model.gamma) for outcomes in moves]
        top = max(row)
        at_stake = max(abs(o.reward) + abs(utilities[o.state]) for o in moves[row.index(top)])
        best[state] = [action for action, q in enumerate(row) if q >= top - TIE * at_stake]
        if count % STATES_PER_SLICE == 0:
            yield 0.0
    return q_values, best


def _refuse_free_loops(
    model: Model, best: Mapping[int, list[int]], utilities: Mapping[int, float]
) -> Work[None]:
    """If waiting costs nothing and every way out is a loss, the best policy never finishes."""
    losing = {state: actions for state, actions in best.items() if utilities[state] < -1e-9}
    if waiting := (yield from endless(model, losing)):
        raise InputError(
            f"With γ = 1 the robot does best never to leave: near {model.names[waiting[0]]} it can "
            "wait for ever at no cost. Make the step reward negative, or lower γ."
        )


def _estimate(
    model: Model,
    utilities: Mapping[int, float],
    policy: Mapping[int, int],
    q_values: Mapping[int, list[float]],
) -> Estimate:
    by_cell = {cell: utilities[s] for cell, s in model.states.items() if s in utilities}
    if model.world.walk:
        return Estimate(by_cell)
    return Estimate(
        by_cell,
        {cell: policy[s] for cell, s in model.states.items() if s in policy},
        {cell: q_values[s] for cell, s in model.states.items() if s in q_values},
    )
