"""The lecture's chess endgame: king and rook against king and knight."""
