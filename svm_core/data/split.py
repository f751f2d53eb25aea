"""The seeded choice of test points."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def hold_out(strata: NDArray[Any], share: float, seed: int) -> NDArray[np.bool_]:
    """Mark `share` of each stratum as test points, always leaving it one to train on.

    With the same seed, a larger share only adds test points.
    """
    order = np.random.default_rng([seed, 1]).permutation(len(strata))
    test = np.zeros(len(strata), dtype=bool)
    for stratum in np.unique(strata):
        rows = order[strata[order] == stratum]
        test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return test
