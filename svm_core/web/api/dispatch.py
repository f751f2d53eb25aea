"""Serving an endpoint: read, admit, validate, compute in turns, and send."""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any

from flask import Response, request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from svm_core.web.api.encoding import JSON, NDJSON, accepts_gzip, gzip_each, to_json
from svm_core.web.api.endpoint import Endpoint
from svm_core.web.api.parsing import parse_json, parsing_bytes
from svm_core.web.api.refusals import error_record
from svm_core.web.scheduling.connection import departure_check
from svm_core.web.scheduling.job import Job
from svm_core.web.scheduling.scheduler import Scheduler
from svm_core.web.schemas.limits import LIMITS

_PIECE_BYTES = 64 * 2**10


class CutShort(ClientDisconnected):
    description = "The request body did not arrive in full."


def dispatch(endpoint: Endpoint, scheduler: Scheduler) -> Response:
    """Answer the current request."""
    wants_stream = request.accept_mimetypes.best_match([JSON, NDJSON]) == NDJSON
    job = Job(scheduler, departure_check(request.environ), wants_stream and bool(endpoint.records))
    with ExitStack() as cleanup:
        cleanup.callback(job.close)
        result = _call_handler(endpoint, job)
        if not job.streaming:
            with job.computing():
                response = _whole_response(_last_record(result) if endpoint.records else result)
            job.close(keeping_bytes=response.calculate_content_length() or 0)
        else:
            records = cleanup.enter_context(closing(result))
            with job.computing():
                first = next(records)
            response = _encoded_response(_lines(first, records, job), NDJSON)
            response.headers["X-Accel-Buffering"] = "no"
        response.call_on_close(cleanup.pop_all().close)
        return response


def _call_handler(endpoint: Endpoint, job: Job) -> Any:
    content = _read_body(job)
    job.admit()
    body: Any = content
    if endpoint.request is not bytes:
        job.claim_memory(parsing_bytes(content))
        with job.computing():
            body = parse_json(content, endpoint.request)
    job.claim_memory(endpoint.memory(body))
    with job.computing():
        return endpoint.handler(body, job)


def _read_body(job: Job) -> bytes:
    """Read in pieces, so that a body of unstated length is judged before it is all in memory."""
    body, stated = io.BytesIO(), request.content_length or 0
    while max(body.tell(), stated) <= LIMITS.body_bytes:
        try:
            piece = request.stream.read(_PIECE_BYTES)
        except Exception:  # Each server has its own errors for a body that is badly framed.
            raise CutShort from None
        if not piece:
            # Half a file would import as a smaller table.
            if body.tell() < stated:
                raise CutShort
            return body.getvalue()
        job.hold_upload(len(piece))
        body.write(piece)
    raise RequestEntityTooLarge


def _last_record(records: Iterator[Any]) -> dict[str, object]:
    last = dict(deque(records, maxlen=1).pop())
    del last["type"]
    return last


def _whole_response(result: object) -> Response:
    if isinstance(result, Response):
        return result
    response = _encoded_response(iter([to_json(result)]), JSON)
    response.make_sequence()
    return response


def _lines(first: object, records: Iterator[object], job: Job) -> Iterator[bytes]:
    yield to_json(first)
    try:
        while True:
            with job.computing():
                record = next(records, None)
                if record is None:
                    break
                line = to_json(record)
            yield line
    except Exception as error:
        yield to_json(error_record(error))
    finally:
        job.close()


def _encoded_response(pieces: Iterator[bytes], media_type: str) -> Response:
    response = Response(gzip_each(pieces) if accepts_gzip() else pieces, content_type=media_type)
    if accepts_gzip():
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    response.cache_control.no_store = True
    return response
