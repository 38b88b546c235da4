from dataclasses import replace
from random import Random

import pytest

from game.links import fields_of, pack, write_link
from game.rules.grid.editing import blow, connect, line, paint, resize
from game.rules.grid.lab import Lab
from game.rules.grid.link import choice_fields, read_setup, world_fields
from game.rules.grid.sequences import literal_differences
from game.rules.grid.setup import RACES, Setup
from game.rules.grid.worlds import preset
from learning.errors import InputError
from learning.grids.directions import RIGHT, UP
from learning.grids.world import World
from learning.mdp.settings import AGENT_NAMES, Settings
from learning.mdp.training import learn
from learning.work import finish
from tests.learning.grids.test_text import mutated
from tests.learning.grids.worlds import random_world

WALK = Setup(preset("random-walk"))
LINK_1 = (
    "grid?v=1&map=eNorzskssFIw0DPkSk_MzU0EMS25ghX0FLRNuQBypQbV"
    "&agent=sarsa&explore=optimism&alpha=0.5&epsilon=0.2&seed=7"
    "&mode=solve&show=difference&layer=q"
)


def link_fields(setup):
    return world_fields(setup.world) | choice_fields(setup)


def settled(lab):
    while lab.moving:
        lab.animate(0.1)
        lab.work()
    return lab


def state(lab):
    return [
        (one.estimate, one.run.steps, [*one.run.returns], [*one.samples]) for one in lab.learners
    ]


@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_any_mix_of_controls_is_the_librarys_run(agent):
    lab = settled(Lab(Setup(preset("slippery"), Settings(agent, seed=5))))
    lab.activity.burst = 40
    for pace in ("episode", "full", "episode"):
        lab.step()
        lab.go(pace)
        settled(lab)
    run = lab.learners[0].run
    assert run.episodes == 42
    assert lab.learners[0].estimate == finish(learn(lab.mdp, run.settings, 42)).learnt


@pytest.mark.parametrize("setup", [WALK, WALK.with_agent("sarsa"), WALK.with_race("explore")])
def test_rewinding_undoes_each_action_and_the_same_comes_again(setup):
    lab = settled(Lab(setup))
    lab.activity.burst = 30
    actions = [lab.step, lambda: lab.go("episode"), lambda: lab.steer(UP), lambda: lab.go("full")]
    states = [state(lab)]
    for action in actions:
        action()
        states.append(state(settled(lab)))
    for before in reversed(states[:-1]):
        lab.rewind()
        assert state(settled(lab)) == before
    assert not lab.activity.can_rewind
    for action, after in zip(actions, states[1:], strict=True):
        action()
        assert state(settled(lab)) == after


def test_lms_reveals_its_updates_from_the_exit_backwards():
    lab = settled(Lab(WALK.with_lecture()))
    learner = lab.learners[0]
    for _ in range(7):
        lab.step()
        while lab.busy:
            lab.work()
    order = []
    while learner.carry:
        order += [cell for cell in learner.shown().utilities if cell not in order]
        lab.animate(0.05)
    assert order == [(4, 3), (3, 3), (2, 3), (1, 3), (1, 2), (1, 1)]


def test_full_speed_stops_at_the_end_of_the_sequences():
    lab = Lab(WALK.with_lecture())
    lab.go("full")
    assert settled(lab).learners[0].estimate.utilities[1, 1] == pytest.approx(-1 / 3)
    literal = literal_differences(lab.setup.sequences, lab.mdp)
    assert literal[1, 1] == pytest.approx((-1 / 3, -1 / 9))
    assert [*literal] == [(1, 1), (1, 3), (2, 1), (2, 3)]


def test_full_speed_can_be_stopped():
    lab = settled(Lab(WALK))
    lab.go("full")
    for _ in range(20):
        lab.work()
    lab.go("full")
    assert 0 < settled(lab).activity.episodes < 100


def test_the_races_show_their_lessons():
    worths = {}
    for name in ("explore", "cliff"):
        lab = Lab(WALK.with_race(name))
        lab.go("full")
        worths |= {learner.name: learner.worth for learner in settled(lab).learners}
        assert {learner.run.episodes for learner in lab.learners} == {RACES[name].episodes}
    assert worths["Greedy"] < 0.5 < 0.655 < min(worths["ε-greedy"], worths["Optimist"])
    assert (worths["Q-learning"], worths["SARSA"]) == (-13, -17)


def test_a_gesture_is_undone_as_one():
    lab = Lab(WALK)
    for gamma in (0.9, 0.8):
        lab.change(WALK.with_world(replace(WALK.world, gamma=gamma)), gesture="gamma")
    lab.undo()
    assert (lab.setup, [*lab.undos]) == (WALK, [])
    lab.redo()
    assert settled(lab).mdp.gamma == 0.8


def test_an_active_agent_still_learns_where_there_is_no_exact_answer():
    lab = Lab(Setup(replace(preset("slippery"), step_reward=0.1), Settings("q")))
    lab.steer(RIGHT)
    assert "for ever" in settled(lab).unsolvable
    assert lab.learners[0].run.steps == 1


def test_any_editing_leaves_a_world():
    random, world = Random(0), preset("cliff")
    for _ in range(500):
        cell = random.randint(0, 13), random.randint(0, 6)
        brush = random.choice(["wall", "floor", "start", "exit", "reward", "cliff"])
        world = paint(world, cell, brush)
        assert (cell in world.walls) == (
            brush == "wall" and world.contains(cell) and cell != world.start
        )
        if world.contains(cell) and random.random() < 0.3:
            other = random.choice([*world.cells()])
            world = blow(connect(world, cell, other, 1), cell[0], random.randint(-2, 2))
            assert world.teleports[cell].to == other
        if random.random() < 0.1:
            world = resize(world, random.randint(1, 12), random.randint(1, 5))
    assert line((1, 1), (4, 1)) == [(1, 1), (2, 1), (3, 1), (4, 1)]


def test_a_version_1_link():
    world = World(3, 1, exits={(3, 1): 5}, slip=0.1, gamma=0.9)
    settings = Settings("sarsa", "optimism", 0.5, 0.2, 7)
    assert read_setup(fields_of(LINK_1)) == Setup(
        world, settings, "solve", show="difference", layer="q"
    )


def test_links_restore_setups():
    random = Random(0)
    setups = [WALK.with_lecture(), *map(WALK.with_race, RACES), *map(WALK.with_agent, AGENT_NAMES)]
    setups += [WALK.with_world(random_world(random)) for _ in range(30)]
    setups.append(WALK.with_world(replace(WALK.world, walk=False, step_reward=-0.5)))
    for setup in setups:
        again = read_setup(fields_of(write_link("grid", link_fields(setup))))
        assert (again.world, again.mode, again.inputs) == (setup.world, setup.mode, setup.inputs)
    assert link_fields(setups[-1]) == {"world": "random-walk", "moves": "actions", "step": "-0.5"}


def test_any_link_gives_a_lab_or_a_message():
    random, opened = Random(0), 0
    for _ in range(600):
        try:
            setup = read_setup(fields_of(mutated(LINK_1 + "&sequences=1,1+2,1+3,1", random)))
        except InputError:
            continue
        opened += 1
        lab = settled(Lab(setup))
        assert lab.activity or lab.problem
    assert opened > 50
    with pytest.raises(InputError, match="up to 30×30"):
        read_setup({"map": pack("S" + "." * 30)})
