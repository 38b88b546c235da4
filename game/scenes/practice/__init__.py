"""Practice: exercises and homework for students, and setting and marking for teachers."""

from game.scenes.practice.scene import Practice as open_scene

__all__ = ["open_scene"]
