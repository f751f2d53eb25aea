"""What a figure is made of: marks in the axes' units. The page only turns them into pixels."""

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel

Shape = Literal["path", "area", "arrow", "dot", "label"]


class Mark(BaseModel):
    shape: Shape
    role: str
    points: list[list[float]]
    text: str


def mark(shape: Shape, role: str, points: ArrayLike, text: str = "") -> Mark:
    return Mark(shape=shape, role=role, points=np.asarray(points).round(4).tolist(), text=text)


def curve(role: str, across: ArrayLike, up: ArrayLike) -> Mark:
    return mark("path", role, np.column_stack([across, up]))


def axes(across: Mapping[float, str], up: Mapping[float, str], title: str) -> Iterator[Mark]:
    """A level line at each tick of `up`, and the words of both sets of ticks."""
    (left, right), (bottom, top) = ((min(ticks), max(ticks)) for ticks in (across, up))
    for height, words in up.items():
        yield mark("path", "axis", [[left, height], [right, height]])
        yield mark("label", "axis", [[left - 0.06 * (right - left), height]], words)
    for place, words in across.items():
        yield mark("label", "axis", [[place, bottom - 0.06 * (top - bottom)]], words)
    yield mark("label", "axis", [[(left + right) / 2, bottom - 0.14 * (top - bottom)]], title)
