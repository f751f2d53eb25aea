"""Answers as bytes: JSON straight from NumPy arrays, compressed for clients that accept it."""

from collections.abc import Iterable, Iterator

import numpy as np
import orjson
from flask import request
from isal import isal_zlib
from pydantic import BaseModel

JSON = "application/json"
NDJSON = "application/x-ndjson"

_GZIP_CONTAINER = 16 + isal_zlib.MAX_WBITS


def to_json(value: object) -> bytes:
    """One line of JSON from dicts, dataclasses, models and arrays. NaN and ±∞ become null."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps(value, default=_simplify, option=options)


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
    # ISA-L, because zlib would take a fifth of the time of a whole animation.
    compressor = isal_zlib.compressobj(1, wbits=_GZIP_CONTAINER)
    for piece in pieces:
        yield compressor.compress(piece) + compressor.flush(isal_zlib.Z_SYNC_FLUSH)
    yield compressor.flush()
