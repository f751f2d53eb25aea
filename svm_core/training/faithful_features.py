"""Features for SGD that stand in for the RBF kernel.

A number that the user chose gives that many Fourier features, however rough. "auto" takes enough
of them to be faithful, and turns to landmarks where no affordable number is.
"""

import math
from collections.abc import Callable

from svm_core.kernels.approximation import Approximation
from svm_core.kernels.features import FeatureMap, kernel_error
from svm_core.kernels.fourier import FourierFeatures
from svm_core.kernels.landmarks import LandmarkFeatures, choose_landmarks
from svm_core.training.feature_choice import MOST_AUTOMATIC, FeatureChoice, most_waves
from svm_core.training.formulation import Formulation
from svm_core.training.rehearsal import Miss, Rehearsal

_FEWEST_AUTOMATIC = 64
_MOST_BY_HAND = 8192
_MOST_LANDMARKS = 2500  # inverting their factor takes four matrices of this size, in one step
# Past this many rows × features an epoch is slow, and landmarks usually need far fewer.
_EPOCH_WORK, _ALWAYS_WORTH_TRYING = 1_000_000, 1024
_HOPELESS = 4  # times the affordable number: a forecast past this is not worth a trial
# What landmarks may leave of K: this share of the smaller of its variation and 1/C, down to
# where rounding takes over.
_LANDMARK_ERROR, _LEAST_LANDMARK_ERROR = 1e-5, 1e-13


def approximate(
    formulation: Formulation, should_stop: Callable[[], bool]
) -> tuple[FeatureChoice, Approximation]:
    """`formulation` states its problems with the true kernel."""
    settings, points = formulation.settings, formulation.points
    rehearsal = Rehearsal(formulation.parts, points, should_stop)
    affordable = most_waves(points.shape[1], formulation.affordable)
    rows = sum(len(part.rows) for part in formulation.parts)
    most = min(affordable, MOST_AUTOMATIC, max(_EPOCH_WORK // rows, _ALWAYS_WORTH_TRYING))
    features: FeatureMap
    if settings.n_components == "auto":
        features, miss = _enough_waves(formulation, rehearsal, most, should_stop)
    else:
        features = _waves(formulation, settings.n_components)
        miss = rehearsal.miss(features)
    faithful = miss.excess <= 1
    if settings.n_components == "auto" and not faithful:
        error, most = _landmark_error(formulation), min(formulation.affordable, _MOST_LANDMARKS)
        features, whole = choose_landmarks(formulation.kernel, points, error, most, should_stop)
        miss = rehearsal.miss(features, thorough=not whole)
        faithful = whole or miss.excess <= 1
    approximation = Approximation(
        "landmarks" if isinstance(features, LandmarkFeatures) else "fourier",
        features.size,
        min(affordable, _MOST_BY_HAND),
        settings.n_components == "auto",
        miss.roughness,
        miss.disagreement,
        faithful,
    )
    error = kernel_error(features, formulation.kernel, points, settings.seed)
    return FeatureChoice(features, error, features.size), approximation


def _waves(formulation: Formulation, size: int) -> FourierFeatures:
    dimension, seed = formulation.points.shape[1], formulation.settings.seed
    return FourierFeatures(formulation.kernel.gamma, dimension, size, seed)


def _enough_waves(
    formulation: Formulation, rehearsal: Rehearsal, most: int, should_stop: Callable[[], bool]
) -> tuple[FourierFeatures, Miss]:
    """The first faithful Fourier features that are tried, or else the last."""
    most -= most % 2
    # A miss falls about as 1/size² in the plane, and as 1/√size in many dimensions.
    power = 0.5 if formulation.points.shape[1] <= 2 else 2
    size = min(_FEWEST_AUTOMATIC, most)
    while True:
        features = _waves(formulation, size)
        miss = rehearsal.miss(features, thorough=False)
        growth = miss.excess**power
        if growth <= 1 or size == most or not size * growth < _HOPELESS * most or should_stop():
            return features, miss
        size = min(size << max(round(math.log2(growth)), 1), most)


def _landmark_error(formulation: Formulation) -> float:
    """An error in K reaches f multiplied by β, and f itself may be as small as K's variation."""
    points = formulation.points
    variation = 1 - float(formulation.kernel.matrix(points[:1], points).mean())
    problem = formulation.parts[0].problem
    largest_c = problem.bound.max() / problem.spread
    return float(max(_LANDMARK_ERROR * min(variation, 1 / largest_c), _LEAST_LANDMARK_ERROR))
