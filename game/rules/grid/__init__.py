"""The Grid Lab's state: what is set up, who is learning, and what is in motion."""
