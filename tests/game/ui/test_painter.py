from random import Random

import pygame
import pytest

from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.painter import Painter
from game.ui.sprites import Sprites
from game.ui.surfaces import flood
from game.ui.text import Typeface
from game.ui.theme import CREAM
from game.views.tree.branches import Branches
from tests.game.harness import HeadlessHost


def fork(ui, *arguments):
    branches = Branches(ui)
    branches.fork(*arguments)
    branches.finish()


def random_shape(random):
    box = Box(*(random.uniform(-20, 220) for _ in range(2)), *random.sample(range(120), 2))
    colour, radius = f"#{random.randrange(1 << 24):06X}", random.randrange(20)
    return random.choice(
        [
            lambda ui: ui.rect(box, colour, radius),
            lambda ui: ui.rect(box, None, radius, colour, 2),
            lambda ui: ui.card(box, colour),
            lambda ui: ui.shade(box, colour),
            lambda ui: ui.text("a ∧ χ² ≥ 1", box.x, box.y, colour=colour),
            lambda ui: ui.icon("star", box.x, box.y, colour),
            lambda ui: fork(ui, box.cx, box.y, [box.x, box.right], box.bottom, colour, 2),
        ]
    )


@pytest.mark.parametrize("scale", [1, 1.25, 2])
def test_painting_only_the_changes_gives_the_same_pixels_as_painting_all(scale):
    random, sprites, size = Random(1), Sprites(), (round(240 * scale),) * 2
    typeface, surface = Typeface(HeadlessHost(), sprites), pygame.Surface(size, depth=32)
    painter, shapes = Painter(surface), [random_shape(random) for _ in range(15)]
    for _ in range(80):
        shapes[random.randrange(15)] = random_shape(random)
        if random.random() < 0.3:  # and another comes to the front
            shapes.append(shapes.pop(random.randrange(15)))
        ui = Canvas(Box(0, 0, 240, 240), scale, sprites, typeface)
        ui.rect(ui.visible, CREAM)
        for shape in shapes:
            shape(ui)
        painter.paint(ui.marks)
        fresh = pygame.Surface(size, depth=32)
        Painter(fresh).paint(ui.marks)
        assert pygame.image.tobytes(surface, "RGB") == pygame.image.tobytes(fresh, "RGB")
    assert painter.paint(list(ui.marks)) == []


def test_flooding_is_filling():
    random = Random(2)
    for _ in range(50):
        area = pygame.Rect([random.randrange(150) for _ in range(4)])
        flooded, filled = (pygame.Surface((300, 300), depth=32) for _ in range(2))
        flood(flooded, (1, 2, 3), area)
        filled.fill((1, 2, 3), area)
        assert pygame.image.tobytes(flooded, "RGB") == pygame.image.tobytes(filled, "RGB")
