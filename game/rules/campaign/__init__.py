"""The campaign: orders that the player fills by teaching a robot that takes them literally."""
