"""Answers as bytes: JSON straight from NumPy arrays, compressed for clients that accept it."""

from collections.abc import Iterable, Iterator

import numpy as np
from flask import request
from pydantic import BaseModel

from svm_core.web.api.speedups import json_line, zlib

JSON = "application/json"
NDJSON = "application/x-ndjson"

_GZIP_CONTAINER = 16 + zlib.MAX_WBITS


def to_json(value: object) -> bytes:
    """One line of JSON from dicts, dataclasses, models and arrays. NaN and ±∞ become null."""
    return json_line(value, _simplify)


def _simplify(value: object) -> object:
    if isinstance(value, BaseModel):
        return dict(value)
    # orjson leaves arrays of text, and those that are not contiguous, to us.
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be sent as JSON")


def accepts_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def gzip_each(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """One gzip stream, flushed after each piece so that the client can read it at once."""
    compressor = zlib.compressobj(1, wbits=_GZIP_CONTAINER)
    for piece in pieces:
        yield compressor.compress(piece) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()
