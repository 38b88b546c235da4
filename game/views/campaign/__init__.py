"""Pictures for the campaign: its people, the shop, and the robot at work."""
