"""Grid worlds, their exact solvers, and agents that learn them."""
