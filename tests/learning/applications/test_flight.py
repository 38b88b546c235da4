import shutil
import subprocess

import pytest

from learning.applications.flight.log import EXAMPLES, recording
from learning.applications.flight.pilots import TEACHERS, manual
from learning.applications.flight.school import (
    EXAM_COURSES,
    autopilot,
    cloning,
    examining,
    examining_tree,
)
from learning.applications.flight.simulator import (
    ACTIONS,
    CEILING,
    CLIMB,
    GATES,
    HOLD,
    INSTRUMENTS,
    TICK,
    TICKS,
    fly,
)
from learning.trees.exports import export
from learning.work import finish

SOME_COURSES = EXAM_COURSES[:15]


@pytest.fixture(scope="module")
def log():
    return finish(recording(6000))


@pytest.fixture(scope="module")
def clone(log):
    return finish(cloning(log))


def test_the_log_has_twenty_numbers_and_an_action(log):
    assert (len(log), log.names, len(INSTRUMENTS)) == (6000, INSTRUMENTS, 20)
    assert all(column.numeric for column in log.columns)
    assert set(log.classes) == set(ACTIONS)
    assert finish(recording(500)) == log.take(range(500))


def test_no_exam_course_is_in_the_log():
    assert len(EXAM_COURSES) == 100
    assert EXAM_COURSES[0] > EXAMPLES // TICKS


def test_the_weather_does_not_depend_on_the_pilot():
    high, steady = fly(lambda readings: CLIMB, 3), fly(manual, 3)
    assert (high.gates, high.updraught) == (steady.gates, steady.updraught)
    assert high.y < CEILING
    assert (high.passed, high.clean, steady.clean) == (GATES, 0, GATES)


def test_doing_nothing_misses_most_gates():
    assert finish(examining(lambda seed: lambda readings: HOLD, SOME_COURSES)).score < 0.3


def test_the_pruned_tree_flies_better_and_slips_less_than_each_teacher(clone):
    pruned = finish(examining_tree(clone.pruned, SOME_COURSES))
    rivals = [finish(examining(teacher.pilot, SOME_COURSES)) for teacher in TEACHERS]
    for rival in [*rivals, finish(examining_tree(clone.whole, SOME_COURSES))]:
        assert pruned.score > rival.score
        assert pruned.slips < rival.slips
    assert clone.pruned.leaf_count < clone.whole.leaf_count / 10


def test_a_minute_is_enough_for_a_clone():
    minute = finish(recording(round(60 / TICK)))
    assert finish(examining_tree(finish(cloning(minute)).pruned, SOME_COURSES)).score > 0.8


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_compiled_c_flies_the_same_actions(clone, tmp_path):
    seen = []
    pilot = autopilot(clone.pruned)
    for seed in EXAM_COURSES[:3]:
        fly(lambda readings: seen.append(readings) or pilot(readings), seed)
    rows = ",\n".join("{" + ", ".join(map(str, readings)) + "}" for readings in seen)
    (tmp_path / "pilot.c").write_text(
        f"{export(clone.pruned, 'c')}#include <stdio.h>\nstruct row rows[] = {{{rows}}};\n"
        f"int main(void) {{ for (int n = 0; n < {len(seen)}; n++) puts(predict(rows + n)); }}\n"
    )
    subprocess.run(["cc", "-std=c99", "-Wall", "-Werror", "pilot.c"], cwd=tmp_path, check=True)
    flown = subprocess.run([tmp_path / "a.out"], capture_output=True, text=True, check=True)
    assert flown.stdout.split() == [pilot(readings) for readings in seen]
    assert set(flown.stdout.split()) == set(ACTIONS)
