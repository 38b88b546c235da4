"""Three things that trees have done: flying, a chess endgame and a consultation."""
