"""A model evaluated on a grid, in the compact form that the page draws."""

import base64
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.field import grid_lines
from svm_core.arrays import Floats
from svm_core.kernels import grid_points
from svm_core.model import Model
from svm_core.web.answers.rounding import round_together
from svm_core.web.answers.scoring import GiveWay, decision_in_slices
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.requests import Grid
from svm_core.web.schemas.train_request import TrainRequest

FRAME_GRID_SIZE = 32
# The borders of a vote are not interpolated, so on the coarse grid they would be a staircase.
_VOTING_FRAME_GRID_SIZE, _FEW_MACHINES = 80, 15
# How many times more lines than were asked for a narrow kernel may get.
_REFINEMENT = 3
_MACHINES_PER_SLICE = 6
_FLOAT16_MAX = float(np.finfo(np.float16).max)


def field_of(model: Model, body: TrainRequest, grid: Grid, pause: GiveWay) -> dict[str, object]:
    """A `Plane` or a `Curve`, which is coarser for a model that is still running."""
    pair, coarse, encoding = body.pair, model.status == "running", model.scaling.encoding
    spans = [grid.x] if grid.y is None else [grid.x, grid.y]
    lines_in_frame = (
        _VOTING_FRAME_GRID_SIZE if 1 < len(model.machines) <= _FEW_MACHINES else FRAME_GRID_SIZE
    )
    size = min(grid.size, lines_in_frame) if coarse and grid.y else grid.size
    affordable = int((LIMITS.grid_values / len(model.machines)) ** (1 / len(spans)))
    most = max(size, min(_REFINEMENT * size, affordable))
    columns = body.slice.columns if body.slice else list(range(len(spans)))
    axes = encoding.sources.searchsorted(columns).tolist() if encoding else columns
    lines = [
        grid_lines(model, axis, np.linspace(low, high, size), most)
        for axis, (low, high) in zip(axes, spans, strict=True)
    ]
    if body.slice:
        decision = _on_slice(model, body.slice_row, axes, lines, pause)
    elif grid.y:
        decision = _on_plane(model, lines[0], lines[1], pause)
    else:
        decision = decision_in_slices(model, lines[0][:, None], pause)
    if grid.y is None:
        curve = np.ascontiguousarray(decision[:, pair])
        return {
            "x": lines[0],
            "curve": round_together(curve) if coarse else curve,
            "vote": _vote(model, decision),
        }
    return {
        "x": lines[0],
        "y": lines[1],
        "values": _base64(decision[:, pair].clip(-_FLOAT16_MAX, _FLOAT16_MAX).astype("<f2")),
        "vote": _vote(model, decision),
    }


def _on_slice(
    model: Model, row: NDArray[Any], axes: list[int], lines: list[Floats], pause: GiveWay
) -> Floats:
    """One line of the grid at a time, since all its points as whole rows could be very large."""
    points = np.repeat(model.scaling.encoded(row), len(lines[0]), axis=0)
    points[:, axes[0]] = lines[0]
    encoded = replace(model, scaling=replace(model.scaling, encoding=None))
    if len(axes) == 1:
        return decision_in_slices(encoded, points, pause)
    decisions = []
    for height in lines[1]:
        points[:, axes[1]] = height
        decisions.append(decision_in_slices(encoded, points, pause))
    return np.concatenate(decisions)


def _on_plane(model: Model, xs: Floats, ys: Floats, pause: GiveWay) -> Floats:
    if not model.kernel.quick_on_grid:
        return decision_in_slices(model, grid_points(xs, ys), pause)
    grids = np.empty((len(model.machines), len(ys), len(xs)))
    for start in range(0, len(grids), _MACHINES_PER_SLICE):
        some = slice(start, start + _MACHINES_PER_SLICE)
        grids[some] = replace(model, machines=model.machines[some]).decision_grid(xs, ys)
        pause()
    return grids.reshape(len(grids), -1).T


def _vote(model: Model, decision: Floats) -> str | None:
    return _base64(model.vote(decision).astype(np.uint8)) if len(model.machines) > 1 else None


def _base64(values: NDArray[Any]) -> str:
    return base64.b64encode(values.tobytes()).decode()
