"""Solves with a Cholesky factor R, which is upper triangular. Each works in place.

R may be larger than the vector, and what lies below its diagonal is never read.
"""

from svm_core.arrays import Floats, compiled_step
from svm_core.vectors import add_scaled, dot


@compiled_step
def solve_transposed(factor: Floats, vector: Floats) -> None:
    """v ← R⁻ᵀv, by forward substitution."""
    size = len(vector)
    for k in range(size):
        vector[k] /= factor[k, k]
        add_scaled(vector[k + 1 :], -vector[k], factor[k, k + 1 : size])


@compiled_step
def solve_upper(factor: Floats, vector: Floats) -> None:
    """v ← R⁻¹v, by back substitution."""
    size = len(vector)
    for k in range(size - 1, -1, -1):
        vector[k] = (vector[k] - dot(vector[k + 1 :], factor[k, k + 1 : size])) / factor[k, k]
