"""Fitting and predicting, as the four estimators share them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import fsum
from typing import Any, Self

from learning.errors import InputError
from learning.estimators.protocol import Estimator, as_array, not_fitted
from learning.tables.frames import as_table, rows_like
from learning.tables.table import Table, Value
from learning.trees.evaluation import evaluate
from learning.trees.forests import Forest
from learning.trees.tree import Counts, Tree


class Model(Estimator, ABC):
    """`X` is a DataFrame, a 2-D array, or a list of rows or of dicts. `y` has a value a row."""

    @abstractmethod
    def _learn(self, table: Table) -> Tree | Forest: ...

    def fit(self, X: Any, y: Any) -> Self:
        if y is None:
            raise InputError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        table = as_table(X, y, task="regress" if self.regression else "classify")
        self._check_target(table)
        self._model = self._learn(table)
        names, importances = column_names(X), self._model.importances
        vars(self).pop("feature_names_in_", None)
        if names:
            self.feature_names_in_ = as_array(names, object)
        self.n_features_in_ = len(names or table.names)
        self.feature_importances_ = as_array(
            [importances.get(n, 0.0) for n in names or table.names]
        )
        return self

    def predict(self, X: Any) -> Any:
        return as_array(self._fitted.predict_table(self._rows(X)))

    def score(self, X: Any, y: Any) -> float:
        """The accuracy, or for a number R²."""
        rows = self._rows(X)
        truth = as_table([[0]] * len(rows), y, task=rows.task)
        self._check_target(truth)
        labelled = Table(rows.columns, rows.cells, truth.labels, rows.target, rows.target_column)
        return evaluate(self._fitted, labelled).score

    @property
    def _fitted(self) -> Tree | Forest:
        if "_model" not in vars(self):
            raise not_fitted(self)
        return self._model

    def _rows(self, X: Any) -> Table:
        """Named columns are matched by name. Others must be just those that `fit` had."""
        model, shape = self._fitted, list(getattr(X, "shape", ()))
        if len(shape) == 2 and shape[1] != self.n_features_in_ and not column_names(X):
            raise InputError(
                f"X has {shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return rows_like(model, X)

    def _check_target(self, table: Table) -> None:
        if None in table.labels:
            raise InputError(
                f"Input y contains NaN: row {table.labels.index(None) + 1} has no value."
            )


def column_names(X: Any) -> list[str]:
    """Those of a DataFrame or of dicts. None if the columns are known only by their places."""
    rows = X if isinstance(X, list | tuple) else [X]
    named = (
        getattr(r, "columns", r if isinstance(r, Mapping) else getattr(r, "_fields", ()))
        for r in rows
    )
    names = list({name: None for some in named for name in some})
    return [] if names == list(range(len(names))) else [*map(str, names)]


class Classifier(Model):
    regression = False

    @abstractmethod
    def _votes(self, rows: Table) -> list[Counts]:
        """For each row, the counts that its class is the majority of."""

    def fit(self, X: Any, y: Any) -> Self:
        super().fit(X, y)
        self.classes_ = self._as_classes(self._classes)
        return self

    def predict(self, X: Any) -> Any:
        return self._as_classes(self._fitted.predict_table(self._rows(X)))

    def predict_proba(self, X: Any) -> Any:
        """A row of shares for each row, in the order of `classes_`."""
        classes = self._classes
        votes = [(counts, fsum(counts.values())) for counts in self._votes(self._rows(X))]
        return as_array([[counts.get(c, 0) / total for c in classes] for counts, total in votes])

    @property
    def _classes(self) -> list[Any]:
        return sorted(self._fitted.classes, key=lambda label: (isinstance(label, str), label))

    def _as_classes(self, labels: list[Value]) -> Any:
        """An array of both text and numbers would turn the numbers into text."""
        mixed = len({isinstance(label, str) for label in self._fitted.classes}) > 1
        return as_array(labels, object if mixed else None)

    def _check_target(self, table: Table) -> None:
        super()._check_target(table)
        if any(isinstance(label, float) and not label.is_integer() for label in table.classes):
            raise InputError(
                "Unknown label type: continuous. To predict a number, use TreeRegressor or "
                "ForestRegressor."
            )
