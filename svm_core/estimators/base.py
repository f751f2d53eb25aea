"""What the classifier and the regressor share: fitting, input checks and fitted attributes."""

import math
import sys
import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import ValidationError
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.utils.validation import _check_sample_weight, validate_data

from svm_core.arrays import Floats, Indices
from svm_core.errors import InputError, NotSeparableError
from svm_core.model import Model
from svm_core.model.advice import Notice, advise
from svm_core.model.scaling import check_size
from svm_core.settings import Settings
from svm_core.training import MEMORY_MB, fit

DEFAULTS = Settings()
_STOP_REASONS = {
    "epochs": "it reached its cap on epochs",
    "steps": "it reached max_iter",
    "precision": "rounding errors outweigh any further progress",
}


@dataclass(eq=False, repr=False, kw_only=True)
class BaseSvm(BaseEstimator, ABC):  # type: ignore[misc]
    # scikit-learn's parameters, with its defaults.
    C: float = DEFAULTS.C
    kernel: Literal["rbf", "linear", "poly"] = DEFAULTS.kernel
    degree: int = DEFAULTS.degree
    gamma: Literal["scale", "auto"] | float = DEFAULTS.gamma
    coef0: float = 0.0
    tol: float = DEFAULTS.tolerance
    cache_size: float = MEMORY_MB
    max_iter: int = -1
    random_state: int | np.random.RandomState | None = None  # overrides `seed`
    # Ours.
    solver: Literal["exact", "sgd"] = "exact"
    standardize: bool = DEFAULTS.standardize
    learning_rate: float = DEFAULTS.learning_rate
    epochs: int = DEFAULTS.epochs
    n_components: Literal["auto"] | int = DEFAULTS.n_components
    seed: int = DEFAULTS.seed
    update: Literal["variance_reduced", "plain"] = DEFAULTS.update

    @abstractmethod
    def _task_settings(self) -> dict[str, Any]: ...

    @abstractmethod
    def _check_targets(self, y: NDArray[Any]) -> NDArray[Any]: ...

    def _row_weights(self, y: NDArray[Any], weights: Floats | None) -> Floats | None:
        return weights

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train. `sample_weight` scales each row's C. A run that stops short warns."""
        for name in ("model_", "support_vectors_", "feature_names_in_"):
            self.__dict__.pop(name, None)  # a failed fit must not leave the last model in place
        if _is_plain(X) and type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuf":
            inputs, targets = np.asarray(X), y
            self.n_features_in_ = inputs.shape[1]
        else:
            inputs, targets = validate_data(self, X, y, dtype=np.float64)
        targets = self._check_targets(targets)
        weights = None
        if sample_weight is not None:
            weights = _check_sample_weight(sample_weight, inputs, ensure_non_negative=True)

        model = fit(
            inputs,
            targets,
            self._settings(),
            weights=self._row_weights(targets, weights),
            max_steps=sys.maxsize if self.max_iter < 0 else self.max_iter,
            memory_mb=self.cache_size,
        )
        if model.overlap:
            raise NotSeparableError(model.overlap.rows.tolist())
        if model.stop_reason:
            worst = min(machine.certificate.kkt_satisfied for machine in model.machines)
            warnings.warn(
                f"Training stopped short of the optimum after {model.step} steps, because "
                f"{_STOP_REASONS[model.stop_reason]}. {worst:.1%} of the points meet KKT.",
                ConvergenceWarning,
                stacklevel=2,
            )
        self.model_ = model
        self.support_vectors_ = inputs[self.support_]  # the model's own copy is centred
        return self

    def _settings(self) -> Settings:
        seed = self.seed if self.random_state is None else self.random_state
        if isinstance(seed, np.random.RandomState):
            seed = seed.randint(2**31)
        return _checked_settings(
            solver=self.solver,
            kernel=self.kernel,
            C=1.0 if math.inf == self.C else self.C,
            hard_margin=bool(math.inf == self.C),
            gamma=1 / self.n_features_in_ if self.gamma == "auto" else self.gamma,
            degree=self.degree,
            coef0=self.coef0,
            tolerance=self.tol,
            standardize=self.standardize,
            learning_rate=self.learning_rate,
            epochs=self.epochs if self.max_iter < 1 else min(self.epochs, self.max_iter),
            n_components=self.n_components,
            seed=seed,
            update=self.update,
            **self._task_settings(),
        )

    def _decision(self, X: ArrayLike) -> Floats:
        model = self._model
        named = hasattr(self, "feature_names_in_")
        if named or not _is_plain(X) or np.shape(X)[1] != self.n_features_in_:
            X = validate_data(self, X, dtype=np.float64, reset=False)
        inputs = np.asarray(X)
        check_size(inputs, "X")
        return model.decision(inputs)

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    @property
    def _model(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self.model_

    def _of_machines(self, values: list[Any]) -> Any:
        """The value itself where there is one machine; otherwise one for each pair of classes."""
        return values[0] if len(values) == 1 else values

    @property
    def _orientation(self) -> float:
        """Past two classes, scikit-learn makes the first class of each pair the positive one."""
        return 1.0 if len(self._model.machines) == 1 else -1.0

    @property
    def support_(self) -> Indices:
        return self._model.support

    @property
    def intercept_(self) -> Floats:
        return np.array([self._orientation * machine.intercept for machine in self._model.machines])

    @property
    def coef_(self) -> Floats:
        weights = [machine.w for machine in self._model.machines if machine.w is not None]
        if not weights:
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._orientation * np.array(weights)

    @property
    def n_iter_(self) -> Any:
        return np.array([machine.step for machine in self._model.machines])

    @property
    def slack_(self) -> Any:
        """ξ for each row of X; NaN where a machine did not train on the row."""
        slack = np.full((len(self._model.machines), len(self._model.points)), np.nan)
        for machine, row in zip(self._model.machines, slack, strict=True):
            row[machine.rows] = machine.certificate.slack
        return slack[0] if len(slack) == 1 else slack

    @property
    def certificate_(self) -> Any:
        return self._of_machines([machine.certificate for machine in self._model.machines])

    @property
    def history_(self) -> Any:
        return self._of_machines([machine.history for machine in self._model.machines])

    @property
    def warnings_(self) -> tuple[Notice, ...]:
        return advise(self._model)


def _checked_settings(**parameters: Any) -> Settings:
    try:
        return Settings(**parameters)
    except ValidationError as error:
        faults = error.errors()
        name = str(faults[0]["loc"][0])
        rules = [f["msg"].removeprefix("Input should be ") for f in faults if f["loc"][0] == name]
        shown = "tol" if name == "tolerance" else name
        raise InputError(
            f"{shown} must be {' or '.join(rules)}, not {parameters[name]!r}.", shown
        ) from None


def _is_plain(X: object) -> bool:
    """Whether X can skip scikit-learn's checks, which take longer than a small fit does."""
    return (
        type(X) is np.ndarray
        and X.dtype == np.float64
        and X.ndim == 2
        and X.size > 0
        and bool(np.isfinite(X).all())
    )
