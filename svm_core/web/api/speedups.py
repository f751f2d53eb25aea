"""The two compiled packages that make answers quicker, and what stands in where they do not run."""

import json
import math
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

# ISA-L, because zlib would take a fifth of the time of a whole animation.
if not TYPE_CHECKING and find_spec("isal"):
    from isal import isal_zlib as zlib
else:
    import zlib

__all__ = ["json_line", "zlib"]

Simplify = Callable[[object], object]


def standard_json_line(value: object, simplify: Simplify) -> bytes:
    """What orjson writes, by the standard library."""

    def plain(item: object) -> object:
        if isinstance(item, float):
            return item if math.isfinite(item) else None
        if item is None or isinstance(item, str | int):
            return item
        if isinstance(item, list | tuple):
            return [plain(entry) for entry in item]
        if isinstance(item, dict):
            return {name: plain(entry) for name, entry in item.items()}
        if is_dataclass(item):
            return {field.name: plain(getattr(item, field.name)) for field in fields(item)}
        return plain(simplify(item))

    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _orjson_line(value: object, simplify: Simplify) -> bytes:
    import orjson

    return orjson.dumps(value, simplify, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


json_line = _orjson_line if find_spec("orjson") else standard_json_line
