"""The opening place: press space, and the robot fetches a sweet, names it and shelves it."""

from game.scenes.warehouse.scene import WarehouseScene

open_scene = WarehouseScene
