"""The Levels: their files, what the player can do in each kind, pars, stars and progress."""
