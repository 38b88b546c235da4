"""Check my working: find the next sweep's utility or Q-value, or the next update, by hand."""

from functools import lru_cache, partial

from game.rules.grid.learner import Learner
from game.rules.grid.questions import Coming, coming_update
from game.rules.grid.solving import Solving
from game.scenes.grid import words
from game.scenes.grid.actions import choose_action
from game.scenes.grid.context import Context
from game.ui.buttons import button
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import MUTED, SMALL, TOUCH
from game.views.check import Quantity
from learning.mdp.model import MDP
from learning.mdp.numbers import number, signed
from learning.mdp.questions import Question, q_question, update_question, utility_question
from learning.mdp.sweeps import Sweep
from learning.mdp.working import COUNTING, Q_LEARNING, SARSA
from learning.notation import Notation

_MOST_VALUES = 12  # that are written out
_LONGEST_EPISODE = 40  # steps that are written out


def offer(ui: Screen, stack: Stack, context: Context) -> None:
    if context.setup.mode in ("learn", "solve") and context.lab.activity:
        press = partial(context.show_panel, "Check")
        button(ui, stack.take(TOUCH), "Check my working", press, icon="check")


def build(ui: Screen, stack: Stack, context: Context) -> None:
    lab = context.lab
    if lab.pace or lab.busy:
        paragraph(ui, stack, "There is a question as soon as the numbers stand still.")
    elif lab.solver:
        _next_sweep(ui, stack, context, lab.solver)
    elif context.learner:
        _next_update(ui, stack, context, context.learner)


def _next_sweep(ui: Screen, stack: Stack, context: Context, solver: Solving) -> None:
    if solver.settled:
        text = "Another sweep would change nothing. Rewind or restart, and work one out."
        paragraph(ui, stack, text)
        return
    mdp, coming = context.mdp, _coming_sweep(solver, solver.sweep)
    state = context.state
    if state is None or state not in coming.swept:  # Take the one that is about to change most.
        state = max(coming.swept, key=lambda s: abs(coming.utilities[s] - coming.previous[s]))

    choices = len(mdp.moves[state])
    action = context.action if choices > 1 and context.action in range(choices) else None

    def reveal() -> None:
        context.step(1)
        context.chosen, context.tab = mdp.labels[state], "Cell"

    quantity = _quantity(_sweep_question(coming, state, action), context.notation)
    paragraph(ui, stack, f"What will the next sweep find for {quantity.name}?")
    if choices > 1:
        choose_action(ui, stack, context, state, or_utility=True)
    context.check.build(ui, stack, quantity._replace(show_working=reveal))
    read = sorted({outcome.state for outcomes in mdp.moves[state] for outcome in outcomes})
    values = [f"{mdp.names[other]} {number(coming.previous[other])}" for other in read]
    so_far = f"The values so far: {'; '.join(values)}. " * (len(values) <= _MOST_VALUES)
    paragraph(ui, stack, f"{so_far}Pick another {context.noun} to work on that.", SMALL, MUTED)


@lru_cache(maxsize=1)
def _coming_sweep(solver: Solving, sweep: Sweep) -> Sweep:
    return sweep.next(solver.truth)


@lru_cache(maxsize=1)
def _sweep_question(sweep: Sweep, state: int, action: int | None) -> Question:
    """Its slips take a while to find, so it is kept while the answer is typed."""
    return utility_question(sweep, state) if action is None else q_question(sweep, state, action)


def _next_update(ui: Screen, stack: Stack, context: Context, learner: Learner) -> None:
    coming = _coming(learner, learner.run.steps, context.state)
    if coming is None:
        paragraph(ui, stack, "This agent is far from its next update. Walk on a little.")
        return

    def reveal() -> None:
        context.step(coming.steps)
        context.tab, context.opened = "", coming.age

    paragraph(ui, stack, _givens(coming, learner.run.mdp, context.notation))
    quantity = _quantity(update_question(coming.update, learner.run.mdp), context.notation)
    context.check.build(ui, stack, quantity._replace(show_working=reveal))


@lru_cache(maxsize=1)
def _coming(learner: Learner, steps: int, state: int | None) -> Coming | None:
    """`steps` only tells a learner that has moved on from the one that was asked before."""
    return coming_update(learner, state)


def _quantity(question: Question, notation: Notation) -> Quantity:
    hint = f"Use {question.working.formula(notation)}."
    return Quantity(question.subject(notation), question.answer, question.slips, hint)


def _givens(coming: Coming, mdp: MDP, notation: Notation) -> str:
    """All that is needed to work an update out."""
    update, names = coming.update, mdp.names
    terms, subject = update.terms, update.subject(mdp, notation)
    here, there = names[update.state], "" if update.source is None else names[update.source]
    now, ask = f"{subject} is now {number(update.before)}", "What will it become?"
    if "to_go" in terms:
        way = " → ".join(f"{names[s]} {signed(reward)}" for s, reward in coming.percepts)
        way = f"From {here} on, this episode's states and rewards will be {way}"
        if len(coming.percepts) > _LONGEST_EPISODE:
            way = f"From {here} on, this episode's discounted reward is {number(terms['to_go'])}"
        mean = f"the mean of {words.counted(int(terms['n']) - 1, 'return')}"
        return f"{way}. γ = {number(mdp.gamma)}. {now}, {mean}. {ask}"
    taking = (
        ""
        if update.action is None
        else f" takes {mdp.action_name(update.state, update.action)} and"
    )
    step = f"The next step{taking} goes from {here} to {there}"
    if update.rule is COUNTING:
        counts = f"{terms['count'] - 1:,.0f} of the {terms['total'] - 1:,.0f} steps"
        return f"{step}, as did {counts} from there so far. What will {subject} be?"
    if update.outcomes:
        model = "; ".join(
            f"{names[o.state]} with chance {number(o.chance)}, reward {signed(o.reward)} and "
            f"utility {number(utility)}"
            for o, utility in update.outcomes
        )
        return f"{step}. Its model then has: {model}. γ = {number(mdp.gamma)}. What is {subject}?"
    future = f"The utility of {there} is {number(terms['next'])}"
    if update.rule is Q_LEARNING:
        future = f"The most that {there} offers is {number(terms['next'])}"
    elif update.rule is SARSA:
        future = (
            f"The action that it takes next is worth {number(terms['next'])}, and the best one "
            f"{number(terms['max'])}"
        )
    rates = f"α = {number(terms['alpha'], 6)} and γ = {number(mdp.gamma)}"
    return f"{step}, with reward {signed(terms['reward'])}. {future}. {rates}. {now}. {ask}"
