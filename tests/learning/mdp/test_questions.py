from dataclasses import replace
from random import Random

import pytest

from learning.grids.world import REWARD_RULES
from learning.mdp.episodes import read_episodes
from learning.mdp.questions import q_question, update_question, utility_question
from learning.mdp.run import Run
from learning.mdp.settings import AGENT_NAMES, Settings
from learning.mdp.sweeps import Sweep
from learning.notation import COMMON
from learning.work import finish
from tests.learning.grids.worlds import model_of, random_world


def after(name, sweeps, policy=None):
    sweep = Sweep(model_of(name), policy)
    for _ in range(sweeps):
        sweep = sweep.next()
    return sweep


@pytest.mark.parametrize(
    ("name", "sweeps", "policy", "cell", "typed", "slip"),
    [
        ("book", 2, None, (3, 3), "0.72", ""),
        ("book", 2, None, (3, 3), "0.80", "no-discount"),
        ("book", 2, None, (3, 3), "0.90", "no-noise"),
        ("book", 2, None, (3, 3), "0.7848", "reward-rule"),  # one sweep ahead
        ("book", 2, None, (3, 2), "0.4284", "same-sweep"),
        ("slippery", 1, None, (3, 3), "0.792", "reward-rule"),  # the fourth edition's
        ("slippery", 1, None, (3, 3), "0.80", "no-reward"),
        ("sutton-4.1", 1, "random", (3, 4), "-1.25", "same-sweep"),
        ("sutton-4.1", 1, "random", (4, 4), "-1.3125", "same-sweep"),
        ("racing", 2, None, "cool", "3.50", "no-discount"),
        ("racing", 2, None, "cool", "1.75", "discounted-reward"),
    ],
)
def test_a_sweeps_slips_are_named(name, sweeps, policy, cell, typed, slip):
    sweep = after(name, sweeps, policy)
    verdict = utility_question(sweep, sweep.mdp.states[cell]).mark(typed)
    assert (verdict.right, verdict.slip) == (not slip, slip)


def test_a_q_value():
    sweep = after("book", 2)
    question = q_question(sweep, sweep.mdp.states[3, 2], 0)
    assert (question.subject(), question.mark("-0.09").right) == ("Q((3,2), ↑)", True)
    assert question.mark("-0.10").slip == "no-discount"
    assert "Σ P(s, a→s′) × (r + γ × V(s′))" in question.mark("0.55", COMMON).message


@pytest.mark.parametrize(
    ("agent", "typed", "slip"),
    [
        ("q", "4.125", ""),
        ("q", "6.50", "no-alpha"),
        ("q", "5.00", "old-kept"),
        ("q", "3.25", "old-forgotten"),
        ("td", "4.625", "no-reward"),
    ],
)
def test_an_updates_slips_are_named(agent, typed, slip):
    run = Run(mdp := model_of("cs188-episodes"), Settings(agent, alpha=0.5), "random")
    run.agent.log = []
    for step in read_episodes("C east D\n" * 3, mdp):
        run.replay(step)
    verdict = update_question(run.agent.log[-2], mdp).mark(typed)
    assert (verdict.right, verdict.slip) == (not slip, slip)


def test_the_true_value_is_right_whatever_the_world():
    random = Random(0)
    for _ in range(40):
        world = replace(random_world(random), reward_rule=random.choice([*REWARD_RULES]))
        sweep = Sweep(world, random.choice([None, "random"])).next().next()
        questions = [utility_question(sweep, state) for state in sweep.swept]
        questions += [q_question(sweep, state, 0) for state in sweep.swept]
        agent = random.choice(["td", "mc"] if world.walk else [*AGENT_NAMES])
        run = Run(world, Settings(agent, max_steps=20), "random")
        run.agent.log = []
        finish(run.train(2))
        questions += [update_question(update, run.mdp) for update in run.agent.log[-10:]]
        for question in random.sample(questions, min(12, len(questions))):
            assert question.mark(f"{question.answer:.3f}").right
            assert not question.mark(f"{question.answer + 0.1:.3f}").right
