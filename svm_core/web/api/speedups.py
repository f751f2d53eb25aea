"""The two compiled packages that make answers quicker, and what stands in where they do not run."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial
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
        if is_dataclass(item):
            return {field.name: getattr(item, field.name) for field in fields(item)}
        return simplify(item)

    dumps = partial(json.dumps, default=plain, ensure_ascii=False, separators=(",", ":"))
    text = dumps(value)
    if "NaN" in text or "Infinity" in text:  # which are not JSON, and become null
        text = dumps(json.loads(text, parse_constant=lambda _: None))
    return text.encode() + b"\n"


def _orjson_line(value: object, simplify: Simplify) -> bytes:
    import orjson

    return orjson.dumps(value, simplify, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


json_line = _orjson_line if find_spec("orjson") else standard_json_line
