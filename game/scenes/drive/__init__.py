"""Learning to fly: a tree copies three imperfect pilots, and flies better than any of them."""

from game.scenes.drive.scene import DriveScene

open_scene = DriveScene
