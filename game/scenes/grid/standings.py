"""Race's first panel: how each learner stands, and what this run shows."""

from collections.abc import Sequence

from game.rules.grid.learner import Learner
from game.rules.grid.setup import RACES
from game.scenes.grid import words
from game.scenes.grid.context import Context
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL
from game.views.figures import figures
from learning.grids.model import Model
from learning.mdp.numbers import number

_ENOUGH = 20  # episodes, before anything is concluded


def build(ui: Screen, stack: Stack, context: Context) -> None:
    if not (learners := context.lab.learners):
        return
    race, episodes = context.setup.race, min(learner.run.episodes for learner in learners)
    heads = {"passive": ("Error", "Return", "Steps"), "dyna": ("Steps*", "Latest", "Worth")}
    columns = heads.get(race, ("Error", "Return", "Worth"))
    rows = [[learner.name, *(_figure(learner, head) for head in columns)] for learner in learners]
    figures(ui, stack, (words.counted(episodes, "episode"), *columns), rows)
    finding = _FINDINGS[race](learners) if episodes >= _ENOUGH else ""
    paragraph(ui, stack, finding or RACES[race].question, SMALL)
    if "Steps*" in columns:
        paragraph(ui, stack, "* In all episodes but the first, which is luck alone.", SMALL, MUTED)
    if "Worth" in columns and (truth := context.lab.truth):
        best = number(truth.start_utility, 2)
        text = f"Worth is what its policy would earn with no more exploring. The best is {best}."
        paragraph(ui, stack, text, SMALL, MUTED)


def _figure(learner: Learner, head: str) -> str:
    if head == "Steps":
        return f"{learner.run.steps:,}"
    if head == "Steps*":
        return f"{sum(learner.run.lengths[1:]):,}"
    if head == "Error":
        return f"{learner.error.rms:.3f}" if learner.error else "–"
    if not learner.samples:
        return "–"
    if head == "Worth":
        return "stuck" if learner.worth is None else number(learner.worth, 2)
    latest = f"{learner.run.lengths[-1]:,}"
    return latest if head == "Latest" else number(learner.samples[-1].mean_return, 2)


def _worth(learner: Learner) -> float:
    """As the table shows it."""
    return float("-inf") if learner.worth is None else round(learner.worth, 2)


def _passive(learners: Sequence[Learner]) -> str:
    errors = {one.name: round(one.error.rms, 3) for one in learners if one.error}
    if len({*errors.values()}) < 2:
        return "From the same walks, all three have the same error." * bool(errors)
    nearest = " and ".join(name for name in errors if errors[name] == min(errors.values()))
    finding = f"From the same walks, {nearest} came nearest to the truth."
    if errors["ADP"] < errors["LMS"]:
        finding += " ADP uses how the states connect, and LMS does not."
    return finding


def _explore(learners: Sequence[Learner]) -> str:
    greedy, *exploring = learners
    best = max(exploring, key=_worth)
    if _worth(greedy) >= _worth(best):
        return "Here exploring has not paid: Greedy's policy is worth as much as any."
    return (
        f"{best.name} has found a better policy than Greedy. A greedy agent keeps to the first way "
        "that works, and may never meet a better one."
    )


def _on_and_off_policy(learners: Sequence[Learner]) -> str:
    q, sarsa = learners
    q_return, sarsa_return = (round(one.samples[-1].mean_return, 2) for one in learners)
    mdp = q.run.mdp
    cliffs = isinstance(mdp, Model) and mdp.world.cliffs
    if cliffs and _worth(q) > _worth(sarsa) and sarsa_return > q_return:
        return (
            "Q-learning has the better policy, but earns less: near a cliff, exploring is costly. "
            "SARSA allows for its own random moves."
        )

    def ahead(first: float, second: float) -> str:
        return "Neither" if first == second else q.name if first > second else sarsa.name

    better, richer = ahead(_worth(q), _worth(sarsa)), ahead(q_return, sarsa_return)
    return f"{better} has the better policy. {richer} earned more in the latest episodes."


def _planning(learners: Sequence[Learner]) -> str:
    """The first episode is left out: until a reward is met, there is nothing to plan with."""
    episodes = min(learner.run.episodes for learner in learners)
    steps = {learner.name: sum(learner.run.lengths[1:episodes]) for learner in learners}
    plain, *planners = steps
    best = min(planners, key=steps.__getitem__)
    finding = (
        f"After the first episode, {best} took {steps[best]:,} steps and {plain} {steps[plain]:,}."
    )
    saved = steps[best] < 0.8 * steps[plain]
    return finding + " Planning has stood in for real steps." * saved


_FINDINGS = {
    "passive": _passive,
    "explore": _explore,
    "cliff": _on_and_off_policy,
    "dyna": _planning,
}
