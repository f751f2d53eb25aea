"""What the solvers' steps are written in: loops under numba, and NumPy calls without it."""

import numpy as np

from svm_core.arrays import Flags, Floats, compiled_brief, compiled_or


@compiled_or(np.dot)
def dot(x: Floats, y: Floats) -> float:
    """x·y"""
    total = 0.0
    for k in range(len(x)):
        total += x[k] * y[k]
    return total


@compiled_or(lambda y, a, x: np.add(y, a * x, out=y))
def add_scaled(y: Floats, a: float, x: Floats) -> None:
    """y ← y + a·x"""
    for k in range(len(y)):
        y[k] += a * x[k]


@compiled_or(lambda y, a, x, c: np.multiply(y + a * x, c, out=y))
def add_and_shrink(y: Floats, a: float, x: Floats, c: float) -> None:
    """y ← (y + a·x)·c"""
    for k in range(len(y)):
        y[k] = (y[k] + a * x[k]) * c


@compiled_or(lambda y, a, x, z: np.add(y, a * (x - z), out=y))
def add_difference(y: Floats, a: float, x: Floats, z: Floats) -> None:
    """y ← y + a·(x − z)"""
    for k in range(len(y)):
        y[k] += a * (x[k] - z[k])


@compiled_brief
def size_of(x: Floats) -> float:
    """‖x‖₁"""
    return float(np.abs(x).sum())


@compiled_or(lambda x: np.abs(x).max())
def largest_size(x: Floats) -> float:
    """max |x|. Sizes sort as their bits do, and the maximum of integers vectorises."""
    bits = 0
    for k in range(len(x)):
        bits = max(bits, int(np.float64(abs(x[k])).view(np.int64)))
    return float(np.int64(bits).view(np.float64))


@compiled_or(np.where)
def where(condition: Flags, x: Floats, y: Floats | float) -> Floats:
    """x where the condition holds, and y elsewhere. numba's own takes seconds to compile."""
    chosen = np.empty(len(x))
    for k in range(len(x)):
        if isinstance(y, float):
            chosen[k] = x[k] if condition[k] else y
        else:
            chosen[k] = x[k] if condition[k] else y[k]
    return chosen
