"""What happens in the game, with no drawing."""
