"""The kernels, a class each. To add one, list it in `KERNELS` and in `Settings.kernel`."""

from svm_core.errors import InputError
from svm_core.kernels.base import Kernel, grid_points
from svm_core.kernels.distances import Laplacian, Rbf
from svm_core.kernels.precomputed import Precomputed
from svm_core.kernels.products import Linear, Polynomial, Sigmoid

__all__ = [
    "KERNELS",
    "Kernel",
    "Linear",
    "Polynomial",
    "Precomputed",
    "Rbf",
    "grid_points",
    "make_kernel",
]

KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind for kind in (Rbf, Linear, Polynomial, Sigmoid, Laplacian, Precomputed)
}


def make_kernel(name: str, gamma: float = 1.0, degree: int = 3, coef0: float = 1.0) -> Kernel:
    if name not in KERNELS:
        raise InputError(f"kernel must be one of {', '.join(KERNELS)}, not {name!r}.", "kernel")
    return KERNELS[name](gamma, degree, coef0)
