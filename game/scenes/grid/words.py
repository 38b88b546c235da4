"""What the lab says: what to do next, how things stand, and what each agent is."""

from game.rules.grid.bench import Sweeps
from game.rules.grid.learner import Learner
from game.scenes.grid.desk import Desk
from learning.grids.working import number

AGENTS = {
    "lms": "Waits for the exit. Then it carries the reward-to-go back along the sequence, and "
    "averages it into each cell.",
    "td": "Temporal difference. After every step, it moves the cell that it left a little towards "
    "the cell that it reached.",
    "adp": "Adaptive dynamic programming. It counts where each cell leads, and solves that model "
    "exactly.",
    "q": "Learns what each action is worth in each cell, counting on its best next action.",
    "sarsa": "Like Q-learning, but counts on the action that it really takes next, even a random "
    "one.",
    "active-adp": "Counts where each action leads, and plans in that model.",
}

WORLDS = {
    "random-walk": "The lecture's world. The robot wanders until it meets +1 or −1.",
    "slippery": "The robot chooses, but slips one time in five. Steps cost 0.04.",
    "discounted": "Steps are free, but a reward loses a tenth with each one.",
    "cliff": "The short way runs along the edge, and a fall costs 100.",
    "maze": "A small reward nearby, and a large one far off. Only an optimist looks far enough.",
    "warehouse": "Our own floor, with a spill on the short way to the dock.",
}

SETTLING = (
    "It keeps to the first reward that it found, and a few random moves seldom lead it as far "
    "as a better one. An optimist expects the best of whatever it has not tried, so it goes to see."
)
_PATIENCE = 200  # episodes


def prompt(desk: Desk, keyboard: bool) -> str:
    """One line that says what is happening, or what to do next."""
    lab, learner, step = desk.lab, desk.learner, "Press space" if keyboard else "Tap Step"
    if desk.setup.mode == "edit":
        if lab.solving:
            return "Working out the exact answer…"
        action = "Paint on the map, or move a slider." if desk.brush else "Pick a cell to open it."
        return f"{action} The exact answer follows."
    if isinstance(lab.bench, Sweeps):
        if not lab.bench.sweep.count:
            return "Value iteration knows the map. Each sweep looks one step further."
        return result(desk)
    if not learner and desk.begun:
        return "Working out the exact answer…"
    if not (learner and desk.begun):
        return f"What is each cell worth? {step}, and the robot finds out by walking."
    if learner.carry:
        return "LMS carries the reward-to-go back along the sequence."
    if desk.setup.show == "difference":
        return "Learnt minus true: mint is too high, amber too low. Arrows mark wrong choices."
    if desk.setup.show == "true":
        return "These are the exact answers, which the robot never sees."
    if desk.setup.layer == "q" and learner.run.settings.passive:
        return "Only an active agent has Q-values. Pick one, such as Q-learning."
    if learner.scripted:
        return (
            f"{step} to follow the sequences: {learner.run.steps} of {len(learner.script)} steps."
        )
    if desk.steering:
        return "Steer with the arrows. The robot learns from you."
    if desk.shows_route(learner):
        return "The outlined cells show where the learnt arrows lead."
    if learner.script and learner.run.steps == len(learner.script):
        return "Those were the sequences. From here on, the robot walks by itself."
    if desk.setup.mode == "race":
        return "Pick any cell to compare." if learner.run.steps else "Full speed starts the race."
    if not learner.run.steps:
        return f"{step} to watch {learner.name} learn, or go at full speed."
    if not learner.run.episodes:
        return "Keep stepping, or let Episode walk on to an exit."
    if learner.run.episodes < 50:
        return "Try Full speed, then compare Learnt with True."
    return "Pick a cell to open it, or race the agents against each other."


def progress(learner: Learner) -> str:
    run = learner.run
    return f"{_count(run.episodes, 'episode')}, {_count(run.steps, 'step')}"


def verdict(learner: Learner) -> str:
    """What an active agent's policy is worth, beside the best."""
    if not learner.judged_at:
        return ""
    if learner.worth is None:
        return "Its policy never finishes"
    start = learner.run.model.world.start
    best = f" (best {number(learner.truth.utilities[start], 2)})" if learner.truth else ""
    return f"Its policy is worth {number(learner.worth, 2)}{best}"


def settles(learner: Learner) -> bool:
    """Whether an agent that is no optimist has long since been heading for a lesser exit."""
    run, truth = learner.run, learner.truth
    if not (truth and learner.judged_at) or run.episodes < _PATIENCE:
        return False
    lesser = run.model.world.other_exit(learner.estimate.policy, truth.policy)
    return lesser and run.settings.exploration != "optimism"


def result(desk: Desk) -> str:
    """For the log."""
    if isinstance(bench := desk.lab.bench, Sweeps):
        sweep = bench.sweep
        if bench.settled:
            return f"Settled after {_count(sweep.count, 'sweep')}: no utility moves any more."
        return f"Sweep {sweep.count:,} moved a utility by {number(sweep.change, 6)} at most."
    return " ".join(
        f"{learner.name}: {progress(learner)}"
        + (f", error {learner.error.rms:.4f}." if learner.error else ".")
        for learner in desk.lab.learners
    )


def news(desk: Desk) -> str:
    """For a screen reader, after each action."""
    lab = desk.lab
    if lab.problem or lab.unsolvable:
        return lab.problem or lab.unsolvable
    if isinstance(lab.bench, Sweeps):
        return result(desk) if lab.bench.sweep.count else ""
    if not (learner := desk.learner) or not learner.run.steps:
        return ""
    names = lab.model.names
    update = f" {learner.updates[-1].summary(names)}" if learner.updates else ""
    return f"Step {learner.run.steps}: at {names[learner.run.state]}.{update}"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
