"""Trees and forests with scikit-learn's `fit` and `predict`. They need none of its code."""
