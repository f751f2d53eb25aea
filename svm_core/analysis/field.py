"""Where to evaluate a model so that a drawing of it hides nothing.

An even grid steps over whatever is narrower than its spacing, and an RBF kernel with a large γ
makes islands as narrow as it likes. They can only lie around support vectors, so more lines are
added there.
"""

import numpy as np

from svm_core.arrays import Floats
from svm_core.model import Model

# Lines to put around a support vector, in half kernel widths: the fullest set that fits is used.
_OFFSET_SETS = (np.arange(-4, 5), np.array([-2, 0, 2]), np.array([0]))


def grid_lines(model: Model, axis: int, even: Floats, most: int) -> Floats:
    """At most `most` increasing positions along one input, covering the same span as `even`."""
    if model.kernel.width is None:
        return even
    scale, offset = model.scaling.input_scale[axis], model.scaling.input_offset[axis]
    width = scale * model.kernel.width
    if even[1] - even[0] <= width:
        return even
    return _refine(even, model.points[model.support, axis] * scale + offset, width / 2, most)


def _refine(even: Floats, centres: Floats, step: float, most: int) -> Floats:
    low, high = even[0], even[-1]
    for offsets in _OFFSET_SETS:
        # On a common lattice, neighbouring points share their lines.
        nodes = np.unique(np.round((centres - low) / step))
        lines = low + step * np.unique(nodes[:, None] + offsets)
        lines = np.union1d(even, lines[(lines > low) & (lines < high)])
        if len(lines) <= most:
            return lines
    return np.linspace(low, high, most)
