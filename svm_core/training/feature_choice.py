"""Which explicit features a solver works in, if any."""

from dataclasses import dataclass

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.kernels import Kernel, Linear, make_kernel
from svm_core.kernels.features import FeatureMap, PolynomialFeatures, exact_features
from svm_core.settings import Settings

_MOST_EXACT_FEATURES = 300  # past this the exact solver does better through the kernel
_MOST_SGD_FEATURES = 20_000
_MOST_FREQUENCY_ENTRIES = 8192 * 1000  # features × inputs
MOST_AUTOMATIC = 4096  # Fourier features or landmarks


@dataclass(frozen=True)
class FeatureChoice:
    features: FeatureMap | None  # None where the solver works through the kernel
    # These two are set where the features only approximate the kernel.
    kernel_error: float | None = None
    n_components: int | None = None


def most_waves(dimension: int, affordable: int) -> int:
    """Each frequency has a number for each input, so very wide rows allow fewer features too."""
    return min(affordable, _MOST_FREQUENCY_ENTRIES // dimension)


def most_features(settings: Settings, dimension: int, affordable: int) -> int:
    """The most features for each point that `choose_features` could give."""
    kernel = make_kernel(settings.kernel, 1.0, settings.degree, settings.coef0)
    if isinstance(kernel, Linear):
        return dimension
    limit = _MOST_EXACT_FEATURES if settings.solver == "exact" else _MOST_SGD_FEATURES
    if kernel.finite:
        terms = PolynomialFeatures.count(kernel, dimension)
        return terms if terms <= min(limit, affordable) else 0
    if settings.solver == "exact":
        return 0
    size = MOST_AUTOMATIC if settings.n_components == "auto" else settings.n_components
    return min(size, most_waves(dimension, affordable))


def choose_features(
    kernel: Kernel, points: Floats, settings: Settings, affordable: int
) -> FeatureChoice:
    """`affordable` is the number of features for each point that memory allows."""
    dimension = points.shape[1]
    if settings.solver == "exact":
        most = min(_MOST_EXACT_FEATURES, affordable // 3)
        return FeatureChoice(exact_features(kernel, dimension, most))
    if not kernel.finite:
        affordable = most_waves(dimension, affordable)
        if (2 if settings.n_components == "auto" else settings.n_components) > affordable:
            raise InputError(
                f"At most {affordable:,} Fourier features fit in memory with data of this size.",
                "n_components",
            )
        return FeatureChoice(None)  # until `faithful_features` has found what can stand in for it
    exact = exact_features(kernel, dimension, min(_MOST_SGD_FEATURES, affordable))
    if exact is None:
        terms = PolynomialFeatures.count(kernel, dimension)
        raise InputError(
            f"This polynomial has {terms:.3g} terms, too many for SGD. "
            "Lower the degree, or use the exact solver.",
            "degree",
        )
    return FeatureChoice(exact)
