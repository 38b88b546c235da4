"""Learning to fly: a drone, three imperfect pilots, and a tree that copies them."""
