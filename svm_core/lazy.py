"""A property that is computed on first use."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

_Value = TypeVar("_Value")


def cached_property(compute: Callable[[Any], _Value]) -> functools.cached_property[_Value]:
    """Python 3.11's has one lock for all instances, so a slow request would hold up every other."""
    lazy = functools.cached_property(compute)
    vars(lazy)["lock"] = nullcontext()
    return lazy
