"""The seeded choice of test points."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def hold_out(strata: NDArray[Any], share: float, seed: int) -> NDArray[np.bool_]:
    """Mark `share` of each stratum as test points, always leaving it one to train on.

    With the same seed, a larger share only adds test points.
    """
    shuffled = np.random.default_rng([seed, 1]).permutation(len(strata))
    order = shuffled[np.argsort(strata[shuffled], kind="stable")]
    sizes = np.unique(strata, return_counts=True)[1]
    test = np.zeros(len(strata), dtype=bool)
    for start, size in zip(np.cumsum(sizes) - sizes, sizes, strict=True):
        test[order[start : start + min(round(share * size), size - 1)]] = True
    return test
