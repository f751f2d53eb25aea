"""Declaring an API route. `dispatch.py` serves it and `openapi.py` documents it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

from svm_core.web.scheduling.job import Job

Body = TypeVar("Body", bound=BaseModel | bytes)

EXAMPLE_POINTS = {"X": [[row, row % 3] for row in range(12)], "y": [0, 1] * 6}


@dataclass(frozen=True)
class Endpoint:
    """A POST route with its schemas."""

    path: str
    handler: Callable[[Any, Job], object]
    request: type[Any]
    response: type[BaseModel] | str
    records: Sequence[type[BaseModel]]
    memory: Callable[[Any], int]
    query: type[BaseModel] | None
    example: Mapping[str, object] | str


def endpoint(
    path: str,
    *,
    request: type[Body],
    response: type[BaseModel] | str,
    records: Sequence[type[BaseModel]] = (),
    memory: Callable[[Body], int] = lambda body: getattr(body, "memory_bytes", 0),
    query: type[BaseModel] | None = None,
    example: Mapping[str, object] | str | None = None,
) -> Callable[[Callable[[Body, Job], object]], Endpoint]:
    """Serve `handler(body, job)` at `POST path`, documented by its docstring.

    `request` is the body's model, or `bytes` for a file. `response` is the answer's model, or the
    media type of a handler that returns a Flask response. Any other handler returns what
    `to_json` takes, and raises `InputError` to refuse.

    With `records`, the handler is a generator of those models' shapes. A client that accepts
    NDJSON gets them all; any other gets the last, without its `type`. An error before the first
    record is an ordinary refusal, and one after it is an `error` record.

    `memory` gives the most bytes that the handler may need for a body, beyond the body itself. By
    default that is the body's own `memory_bytes`, if it has one.

    `query` documents the model that the handler reads with `parse_query`.

    `example` is a body that gets a 200, as fields or as a file's text. It is published, and the
    tests of every route start from it. An `X` or `y` that it leaves out is filled in.
    """
    if issubclass(request, BaseModel) and not isinstance(example, str):
        points = {
            name: rows for name, rows in EXAMPLE_POINTS.items() if name in request.model_fields
        }
        example = {**points, **(example or {})}
    return lambda handler: Endpoint(
        path, handler, request, response, records, memory, query, example or {}
    )
