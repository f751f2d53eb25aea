"""Declaring an API route. `dispatch.py` serves it and `openapi.py` documents it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

from svm_core.web.server.job import Job

Body = TypeVar("Body", bound=BaseModel | bytes)


@dataclass(frozen=True)
class Endpoint:
    """A POST route with its schemas."""

    path: str
    handler: Callable[[Any, Job], object]
    request: type[Any]
    response: type[BaseModel] | str
    records: Sequence[type[BaseModel]]
    is_heavy: Callable[[Any], bool]
    query: type[BaseModel] | None


def endpoint(
    path: str,
    *,
    request: type[Body],
    response: type[BaseModel] | str,
    records: Sequence[type[BaseModel]] = (),
    is_heavy: Callable[[Body], bool] = lambda _: False,
    query: type[BaseModel] | None = None,
) -> Callable[[Callable[[Body, Job], object]], Endpoint]:
    """Serve `handler(body, job)` at `POST path`, documented by its docstring.

    `request` is the body's model, or `bytes` for a file. `response` is the answer's model, or the
    media type of a handler that returns a Flask response. Any other handler returns what
    `to_json` takes, and raises `InputError` to refuse.

    With `records`, the handler is a generator of those models' shapes. A client that accepts
    NDJSON gets them all; any other gets the last, without its `type`. An error before the first
    record is an ordinary refusal, and one after it is an `error` record.

    `is_heavy` marks the bodies that may need much memory. Large bodies always count as heavy.
    `query` documents the model that the handler reads with `parse_query`.
    """
    return lambda handler: Endpoint(path, handler, request, response, records, is_heavy, query)
