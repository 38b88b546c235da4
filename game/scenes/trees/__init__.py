"""The Tree Lab: grow, question, prune and test a decision tree on any table."""

from game.scenes.trees.scene import TreeLab

open_scene = TreeLab
