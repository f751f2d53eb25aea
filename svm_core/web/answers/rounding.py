"""Numbers cut to the precision that is drawn, so that an animation is small on the wire."""

import numpy as np

from svm_core.arrays import Floats

DIGITS = 4


def round_each(values: Floats) -> Floats:
    """Four significant digits of each value, so that however small a multiplier is, it is not 0."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** (DIGITS - 1 - np.floor(np.log10(np.abs(values))))
        rounded = np.rint(values * scale) / scale
    return np.where(np.isfinite(rounded), rounded, values)


def round_together(values: Floats) -> Floats:
    """Five digits of the values' range, so that a curve far from 0 keeps its shape."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** (DIGITS - np.floor(np.log10(np.ptp(values))))
        rounded = np.rint(values * scale) / scale
    return np.where(np.isfinite(rounded), rounded, values)
