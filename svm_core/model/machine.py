"""One solution of the problem, and what is known about it."""

import math
from dataclasses import dataclass

from svm_core.arrays import Floats, Indices
from svm_core.certificate import Certificate
from svm_core.model.functions import Function
from svm_core.problem import Method


@dataclass(frozen=True)
class Checkpoint:
    """What the certificate said of one iterate on the way."""

    step: int
    primal: float
    dual: float
    kkt_satisfied: float


@dataclass(frozen=True)
class Machine:
    """Arrays have an entry for each of `rows`.

    `decision` is in the user's units. With `standardize`, everything else belongs to the
    standardised problem, which is the one that was solved.
    """

    classes: tuple[int, int] | None  # the negative and the positive one, as indices
    rows: Indices
    dual_coef: Floats
    decision: Floats
    bound: Floats
    intercept: float
    function: Function  # of points in working units
    offset: float  # added to `function`, it gives f in working units
    w: Floats | None
    certificate: Certificate
    history: tuple[Checkpoint, ...]
    method: Method
    step: int
    moved: tuple[int, int] | None
    kernel_error: float | None
    n_components: int | None
    updates: int = 0  # single updates so far, where SGD's `step` counts epochs
    update: object | None = None  # the arithmetic of the latest one
    implied: float | None = None  # the C, or in regression the ε, that ν amounts to

    @property
    def support(self) -> Indices:
        return self.rows[self.dual_coef.nonzero()[0]]

    @property
    def norm(self) -> float:
        return math.sqrt(2 * self.certificate.regulariser)

    @property
    def margin_width(self) -> float | None:
        """2 / ‖w‖; None without two classes, and where w = 0."""
        return 2 / self.norm if self.classes is not None and self.norm else None

    @property
    def estimated(self) -> bool:
        """Whether the multipliers are estimates rather than the solver's own unknowns."""
        return self.method == "plain_sgd"

    @property
    def nu_bounds(self) -> tuple[float, float]:
        """The shares of margin errors and of support vectors, by weight. ν lies between them."""
        errors = self.certificate.slack > self.certificate.tolerance
        total = float(self.bound.sum()) or 1.0
        return float(self.bound @ errors) / total, float(self.bound @ (self.dual_coef != 0)) / total
