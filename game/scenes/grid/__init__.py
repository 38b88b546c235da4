"""The Grid Lab: watch passive and active agents learn a world that you can edit."""

from game.scenes.grid.scene import GridScene
from game.shell import Shell


def open_scene(shell: Shell) -> GridScene:
    return GridScene(shell)
