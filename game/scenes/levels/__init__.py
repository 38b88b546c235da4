"""The Levels: build trees and design rewards yourself, against the machine."""

from game.scenes.levels.scene import LevelsScene

open_scene = LevelsScene
