import json

import pytest

from game import links
from game.rules.levels.solving import prove
from tests.game.levels.playing import built_in_levels, opened, work_shift


@pytest.mark.parametrize("level", built_in_levels(), ids=lambda level: level.id)
def test_the_solver_s_moves_win_three_stars_on_screen(level):
    proof = prove(level)
    game = opened(f"{level.id}&moves={links.pack(json.dumps(proof.solution))}")
    if level.kind == "finale":
        game.click("Job: 2")
    assert work_shift(game) == proof.stars == 3
    assert 0 < proof.random_wins <= 1
