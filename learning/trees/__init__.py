"""One tree engine: questions, impurity, growing, pruning, evaluation and exports."""
