"""What scikit-learn's tools ask of an estimator: parameters, tags, and arrays for answers.

NumPy and scikit-learn are used if they are installed, and nothing here needs them.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from inspect import signature
from typing import Any, ClassVar, Self

from learning.errors import InputError


class Estimator:
    """A subclass's `__init__` only stores its parameters, so that `clone` can copy it."""

    regression: ClassVar[bool]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        known = self.get_params()
        for name, value in params.items():
            if name not in known:
                raise InputError(
                    f'{type(self).__name__} has no parameter "{name}". It has: {", ".join(known)}.'
                )
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        usual = signature(type(self)).parameters
        given = self.get_params().items()
        changed = [f"{k}={v!r}" for k, v in given if repr(v) != repr(usual[k].default)]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        return Tags(
            estimator_type="regressor" if self.regression else "classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=None if self.regression else ClassifierTags(),
            regressor_tags=RegressorTags() if self.regression else None,
            input_tags=InputTags(allow_nan=True, string=True),
        )


def not_fitted(estimator: Estimator) -> Exception:
    message = f"This {type(estimator).__name__} is not fitted yet. Call fit first."
    if not find_spec("sklearn"):
        return InputError(message)
    from sklearn.exceptions import NotFittedError

    error: Exception = NotFittedError(message)
    return error


def as_array(values: Sequence[Any], dtype: type | None = None) -> Any:
    """A NumPy array, or without NumPy a list."""
    if not find_spec("numpy"):
        return list(values)
    import numpy

    return numpy.array(values, dtype)
