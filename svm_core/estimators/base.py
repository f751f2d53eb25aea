"""What all the estimators share: their parameters, fitting, and evaluating f."""

import sys
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import _check_sample_weight, _num_samples

from svm_core.arrays import Floats
from svm_core.errors import AdviceWarning, InputError, NotSeparableError
from svm_core.estimators import inputs, storage
from svm_core.estimators.cores import every_core
from svm_core.estimators.fitted import Fitted
from svm_core.estimators.parameters import DEFAULTS, Parameters, checked
from svm_core.model import Model
from svm_core.model.advice import advise
from svm_core.solvers.protocol import MEMORY_MB
from svm_core.training import fit

_STOP_REASONS = {
    "epochs": "it reached its cap on epochs",
    "steps": "it reached max_iter",
    "precision": "rounding errors outweigh any further progress",
    "features": "no features that fit in cache_size are faithful to the kernel",
}
_PASSED_AS_THEY_ARE = (
    *("degree", "coef0", "cache_size", "max_iter", "shrinking", "verbose", "solver"),
    *("standardize", "learning_rate", "epochs", "n_components", "update"),
)
_FEW_PRODUCTS = 100_000  # work too small for any thread, and quicker than borrowing the cores
_FITTED = {"model_", "warnings_", "support_vectors_", "feature_names_in_", "_fitted_rows_"}
_LARGEST_CACHE = 1e9  # megabytes, which stands for no limit


@dataclass(eq=False, repr=False, kw_only=True)
class BaseSvm(Fitted, BaseEstimator, ABC):  # type: ignore[misc]
    # scikit-learn's parameters, with its defaults.
    kernel: str | Callable[[Any, Any], Any] = DEFAULTS.kernel
    degree: int = DEFAULTS.degree
    gamma: Literal["scale", "auto"] | float = DEFAULTS.gamma
    coef0: float = 0.0
    tol: float = DEFAULTS.tolerance
    cache_size: float = MEMORY_MB
    max_iter: int = -1
    shrinking: bool = True  # has no effect: the solver chooses its own working sets
    verbose: int = False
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
    def _own_parameters(self) -> dict[str, Any]:
        """The fields of `Parameters` that this kind of machine adds."""

    def _targets_and_weights(
        self, y: Any, weights: Floats | None
    ) -> tuple[NDArray[Any] | None, Floats | None]:
        return y, weights

    def fit(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Self:
        """Train. `sample_weight` scales each row's C. A run that stops short warns."""
        for name in vars(self).keys() & _FITTED:
            delattr(self, name)  # a failed fit must not leave the last model in place
        parameters = self._parameters()
        memory_mb = min(parameters.cache_size, _LARGEST_CACHE)
        if callable(self.kernel):
            X, y = inputs.checked_for_own_kernel(self, X, y)
            rows = inputs.kernel_values(self.kernel, X, X, _num_samples(X))
            self._fitted_rows_ = X
        else:
            X, y = inputs.checked_for_fit(self, X, y)
            rows = inputs.training_rows(X, parameters.solver, memory_mb)
        if self.gamma == "auto" and parameters.gamma == "scale":
            parameters = parameters.model_copy(update={"gamma": 1 / rows.shape[1]})
        weights = None
        if sample_weight is not None:
            weights = _check_sample_weight(
                sample_weight, X, dtype=np.float64, ensure_non_negative=True
            )
        y, weights = self._targets_and_weights(y, weights)

        steps = sys.maxsize if parameters.max_iter < 0 else parameters.max_iter
        with _cores_for(len(rows) ** 2 * rows.shape[1]):
            model = fit(rows, y, parameters, weights=weights, max_steps=steps, memory_mb=memory_mb)
        if model.overlap:
            raise NotSeparableError(model.overlap.rows.tolist())
        self.model_, self.warnings_ = model, advise(model)
        self.shape_fit_ = getattr(X, "shape", (len(rows),))
        own_kernel = parameters.kernel == "precomputed"
        # The model's own copy of the rows is centred.
        self.support_vectors_ = np.empty((0, 0)) if own_kernel else X[self.support_]
        self._report(model)
        return self

    def _parameters(self) -> Parameters:
        seed = self.random_state
        if isinstance(seed, np.random.RandomState):
            seed = seed.randint(2**31)
        given = {name: getattr(self, name) for name in _PASSED_AS_THEY_ARE} | {
            "kernel": "precomputed" if callable(self.kernel) else self.kernel,
            "gamma": "scale" if self.gamma == "auto" else self.gamma,  # until X is known
            "tolerance": self.tol,
            "seed": self.seed if seed is None else seed,
            "random_state": seed,
        }
        return checked(type(self).__name__, given | self._own_parameters())

    def _report(self, model: Model) -> None:
        if self.verbose:
            print(*(machine.certificate for machine in model.machines), sep="\n")
        if model.stop_reason:
            worst = min(machine.certificate.kkt_satisfied for machine in model.machines)
            warnings.warn(
                f"Training stopped short of the optimum after {model.step} steps, because "
                f"{_STOP_REASONS[model.stop_reason]}. {worst:.1%} of the points meet KKT."
                + "".join(f" {notice.message}" for notice in self.warnings_),
                ConvergenceWarning,
                stacklevel=3,
            )
            return
        for notice in self.warnings_:
            warnings.warn(notice.message, AdviceWarning, stacklevel=3)

    def _evaluate(self, X: Any, read: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        """Whatever `read` makes of f, which it is given for some rows at a time."""
        model = self._model
        if callable(self.kernel):
            X = inputs.kernel_values(self.kernel, X, self._fitted_rows_, len(model.points))
        else:
            X = inputs.checked_for_prediction(self, X)
        if inputs.is_sparse(X) and not inputs.is_sparse(self.support_vectors_):
            name = type(self).__name__
            raise InputError(f"You cannot use sparse input in {name!r} trained on dense data.", "X")
        with _cores_for(X.shape[0] * X.shape[1] * len(model.points)):
            parts = [
                read(decision)
                for points in inputs.working_points(X, model)
                for decision in model.decision_in_blocks(points)
            ]
        return np.concatenate(parts)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"  # so folds cut columns too
        tags.input_tags.sparse = not tags.input_tags.pairwise
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return storage.store(self.__dict__)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(storage.restore(state))


def _cores_for(products: int) -> AbstractContextManager[None]:
    return every_core() if products > _FEW_PRODUCTS else nullcontext()
