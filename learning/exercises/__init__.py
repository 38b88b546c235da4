"""Exercises for a pencil, a class's homework made of them, and worked solutions.

Start at `topics`, which makes an exercise from a topic and a seed.
"""
