"""Every failure as `{"error": {"message", "field"}}`, with nothing of the user's in the log."""

import logging
import sys
import traceback

from flask import Response
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from svm_core.errors import InputError
from svm_core.web.api.encoding import to_json
from svm_core.web.api.parsing import explain
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.responses import ErrorRecord, Fault, Refusal

logger = logging.getLogger(__name__)


def refusal_response(error: Exception) -> Response:
    """The answer to a request that failed before anything was sent."""
    status, problem = _describe(error)
    headers = error.get_headers() if isinstance(error, HTTPException) else []
    body = to_json(Refusal(error=problem))
    return Response(body, status, headers, content_type="application/json")


def error_record(error: Exception) -> ErrorRecord:
    """The last record of a stream that failed on the way."""
    status, problem = _describe(error)
    return ErrorRecord(type="error", status=status, error=problem)


def _describe(error: Exception) -> tuple[int, Fault]:
    if isinstance(error, ValidationError):
        error = explain(error)
    if isinstance(error, InputError):
        return 400, Fault(message=error.message, field=error.field)
    if isinstance(error, RequestEntityTooLarge):
        message = f"The request is too large: the limit is {LIMITS.body_bytes // 2**20} MB."
        return 413, Fault(message=message, field=None)
    if isinstance(error, HTTPException):
        return error.code or 500, Fault(message=error.description or error.name, field=None)
    # Python in a browser has no outer ring, no processes and little memory.
    if sys.platform == "emscripten" and isinstance(error, ImportError | OSError | MemoryError):
        message = "This cannot be done in a browser. It needs the server edition of SVM Playground."
        return 400, Fault(message=message, field=None)
    # An exception's text may quote the user's data, so only its kind and place are logged.
    place = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Unexpected %s\n%s", type(error).__name__, place)
    return 500, Fault(message="The server failed on this request.", field=None)
