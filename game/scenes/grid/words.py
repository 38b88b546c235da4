"""What the lab says: what to do next, and how things stand."""

from game.rules.grid.learner import Learner
from game.rules.grid.progress import EVALUATE, IMPROVE
from game.rules.grid.setup import METHODS
from game.rules.grid.solving import Solving
from game.rules.grid.worlds import Problem
from game.scenes.grid import descriptions
from game.scenes.grid.context import Context
from learning.grids.model import Model
from learning.grids.world import REWARD_RULES, Cell, World, cell_name
from learning.mdp.model import MDP
from learning.mdp.numbers import number, plain, signed
from learning.mdp.working import DYNA_PLANNING, EXPECTATION, Update
from learning.notation import Notation

_PATIENCE = 200  # episodes, before an agent is said to have settled
_MUCH_LESS = 0.1  # of the best policy's worth


def prompt(context: Context, keyboard: bool) -> str:
    """One line that says what is happening, or what to do next."""
    lab, learner, setup = context.lab, context.learner, context.setup
    if not context.begun:
        step = "Press space" if keyboard else "Tap Step"
        return f"What is each cell worth? {step}, and the robot finds out by walking."
    if context.painting_arrows:
        how = (
            "Drag to draw arrows, or tap to turn one." if context.map else "Tap to pick an action."
        )
        return f"{how} A {context.noun} without one acts at random."
    if lab.solving:
        return "Working out the exact answer…"
    if setup.mode == "edit":
        return _editing(context)
    if learner and learner.carry:
        return f"{learner.name} carries the reward-to-go back along the episode."
    if setup.show == "difference":
        found = "Found" if lab.solver else "Learnt"
        return f"{found} minus true: mint is too high, amber too low. Only wrong choices show."
    if setup.show == "true":
        whose = f"the {setup.policy_name} policy's " * (setup.judged_policy != "best") or "the "
        return f"These are {whose}exact values" + (
            ", which the robot never sees." if learner else "."
        )
    if lab.solver:
        method = f"{METHODS[setup.method]} knows the model. Each sweep looks one step further."
        return result_of(lab.solver) if lab.solver.last_move else method
    return _learning(context, learner, keyboard) if learner else ""


def _editing(context: Context) -> str:
    if context.painting and context.teleport_from:
        return f"Now pick where the teleport at {cell_name(context.teleport_from)} leads."
    action = "Paint on the map, or change a rule." if context.painting else ""
    return f"{action or f'Pick a {context.noun} to open it.'} The exact answer follows."


def _learning(context: Context, learner: Learner, keyboard: bool) -> str:
    run, setup, step = learner.run, context.setup, "Press space" if keyboard else "Tap Step"
    if context.layer == "q" and run.settings.passive:
        return "Only an active agent has Q-values. Pick one, such as Q-learning."
    if learner.scripted:
        return f"{step} to follow the sequences: {run.steps} of {len(learner.script)} steps."
    if context.steering:
        return "Choose each move yourself. The robot learns from you."
    if context.shows_route(learner):
        return "The outlined cells show where the learnt arrows lead."
    if learner.script and run.steps == len(learner.script):
        return "Those were the sequences. From here on, the robot walks by itself."
    if setup.mode == "race":
        return (
            f"Pick any {context.noun} to compare." if run.steps else "Full speed starts the race."
        )
    if not run.steps:
        return f"{step} to watch {learner.name} learn, or go at full speed."
    if not run.episodes:
        return "Keep stepping, or let Episode walk on to the end."
    if run.episodes < 50:
        return "Try Full speed, then compare Learnt with True."
    return f"Pick a {context.noun} to open it, or race the agents against each other."


def rules(world: Problem, fully: bool) -> str:
    """The line under the world."""
    gamma = f"γ {exact(world.gamma)}"
    if not isinstance(world, World):
        paid = "rewards paid on each transition" if fully else "rewards per transition"
        return f"Markov decision process · {paid} · {gamma}"
    rule = world.reward_rule
    parts = [
        f"Rewards: {rule}" + f" ({descriptions.REWARD_RULES[rule]})" * fully,
        f"step {exact(world.step_reward)}",
        "random walk" if world.walk else f"noise {exact(world.slip)}",
        gamma,
        "" if world.bump_reward is None or world.walk else f"bump {exact(world.bump_reward)}",
        "king's moves" * world.kings,
    ]
    return " · ".join(filter(None, parts))


def reward_rule(world: Problem) -> str:
    if isinstance(world, World):
        return REWARD_RULES[world.reward_rule]
    return "Each transition pays the reward in its row of the table. An end is worth 0."


def exact(value: float) -> str:
    """Such as −0.04 or 2/3."""
    return plain(value).replace("-", "−") if len(plain(value)) < 9 else number(value)


def kind(world: World, cell: Cell) -> str:
    kinds = {
        "wall": world.walls,
        "cliff": world.cliffs,
        "exit": world.exits,
        "teleport": world.teleports,
    }
    usual = "start" if cell == world.start else "floor"
    return next((kind for kind, cells in kinds.items() if cell in cells), usual)


def summary(update: Update, mdp: MDP, notation: Notation) -> str:
    if update.rule is EXPECTATION:  # ADP solves afresh, so what it had before plays no part.
        return f"{update.subject(mdp, notation)} = {number(update.after)}"
    return "Planned " * (update.rule is DYNA_PLANNING) + update.summary(mdp, notation)


def progress(learner: Learner) -> str:
    return f"{counted(learner.run.episodes, 'episode')}, {counted(learner.run.steps, 'step')}"


def score(learner: Learner) -> str:
    """For a racer's caption."""
    if learner.judged:
        return "may never finish" if learner.worth is None else f"worth {number(learner.worth, 2)}"
    return f"error {learner.error.rms:.3f}" if learner.error else ""


def verdict(learner: Learner) -> str:
    """What an active agent's policy is worth, beside the best."""
    if not learner.judged:
        return ""
    if learner.worth is None:
        return "With no exploring, its policy may never finish"
    best = f" (best {number(learner.truth.start_utility, 2)})" if learner.truth else ""
    return f"Its policy is worth {number(learner.worth, 2)}{best}"


def settling(learner: Learner) -> str:
    """Only if an agent that is no optimist has long been heading for a much poorer exit."""
    run, truth, worth = learner.run, learner.truth, learner.worth
    if not (truth and isinstance(run.mdp, Model)) or worth is None or run.episodes < _PATIENCE:
        return ""
    world, best = run.mdp.world, truth.start_utility
    own, better = (world.exits.get(world.route(e.policy)[-1]) for e in (learner.estimate, truth))
    if own is None or better is None or own >= better or run.settings.exploration == "optimism":
        return ""
    return (best - worth > _MUCH_LESS * abs(best)) * (
        f"Its arrows lead to the exit that pays {signed(own)}, and the best policy's to one that "
        f"pays {signed(better)}. An optimist expects the best of whatever it has not tried, so it "
        "goes to see."
    )


def stage(solver: Solving, method: str) -> str:
    """Such as "Policy iteration, round 2, sweep 5"."""
    last = solver.last_move
    round = f"round {solver.sweep.improvements + (last != IMPROVE):,}" * solver.improves
    sweep = f"sweep {last:,}" if isinstance(last, int) else ""
    return ", ".join(filter(None, (METHODS[method], round, sweep)))


def last_sweep(solver: Solving) -> str:
    last = solver.last_move
    if isinstance(last, int):
        return f"In sweep {last:,}"
    return "In the exact evaluation" if last == EVALUATE else "Before the improvement"


def result_of(solver: Solving) -> str:
    sweep, last = solver.sweep, solver.last_move
    if last == IMPROVE and sweep.changed:
        return f"The improvement changed {counted(len(sweep.changed), 'action')}. Evaluate again."
    if last == IMPROVE and solver.settled:
        rounds = counted(sweep.improvements, "round")
        return f"Stable after {rounds}: no action is better than the policy's own."
    if last == IMPROVE:
        return "By these utilities no action is better, but they have not settled yet."
    then = " Now improve the policy." * solver.improves
    if not isinstance(last, int):
        return f"The policy is evaluated exactly.{then}"
    if solver.settled:
        return f"Settled after {counted(last, 'sweep')}: no utility moves any more.{then}"
    return f"Sweep {last:,} moved a utility by {number(sweep.change, 6)} at most."


def result(context: Context) -> str:
    """For the log, after full speed."""
    if context.lab.solver:
        return result_of(context.lab.solver)
    return " ".join(
        f"{learner.name}: {progress(learner)}"
        + (f", error {learner.error.rms:.4f}." if learner.error else ".")
        for learner in context.lab.learners
    )


def news(context: Context) -> str:
    """For a screen reader, after each action."""
    lab, learner = context.lab, context.learner
    if lab.problem:
        return lab.problem
    if lab.solver and lab.solver.last_move:
        return result_of(lab.solver)
    if not (learner and learner.run.steps):
        return lab.unsolvable
    mdp, update = learner.run.mdp, context.update
    said = f" {summary(update, mdp, context.notation)}" if update and learner.newest else ""
    return f"Step {learner.run.steps}: at {mdp.names[learner.run.state]}.{said}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
