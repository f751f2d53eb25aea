"""From a request's bytes to its model, or to a refusal that names the field in plain words."""

from typing import TypeVar

from flask import request
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from svm_core.errors import InputError
from svm_core.web.schemas.limits import LIMITS, require_at_most

Body = TypeVar("Body", bound=BaseModel)

_EXPECTED_TYPE = {
    "float_type": "a number",
    "float_parsing": "a number",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "string_type": "text",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "list_type": "a list",
    "tuple_type": "a list",
    "model_type": "an object",
    "dict_type": "an object",
    "literal_error": "{expected}",
}
_COMPLAINT = {
    "missing": "is required",
    "extra_forbidden": "is not a known field",
    "finite_number": "must be a finite number, not NaN or infinite",
    "greater_than": "must be more than {gt:.10g}",
    "greater_than_equal": "must be at least {ge:.10g}",
    "less_than": "must be less than {lt:.10g}",
    "less_than_equal": "must be at most {le:.10g}",
    "too_short": "has too few entries: it needs at least {min_length:,}",
    "too_long": "has too many entries: the limit is {max_length:,}",
    "string_too_short": "is too short: it needs at least {min_length:,} characters",
    "string_too_long": "is too long: the limit is {max_length:,} characters",
}
_LONGEST_NAME = 80
# A value is held at once in pydantic's tree, as a Python object and in an array.
_COPIES, _VALUE_BYTES, _CONTAINER_BYTES = 2, 90, 400


def parsing_bytes(body: bytes) -> int:
    """The most memory that parsing may take. A body with too many values is refused unparsed."""
    n_values = body.count(b",")
    require_at_most(n_values, LIMITS.json_values, "values in the request", None)
    n_bytes = _COPIES * len(body) + _VALUE_BYTES * n_values
    for mark, what in ((b"[", "lists"), (b"{", "objects"), (b":", "fields")):
        count = body.count(mark)
        require_at_most(count, LIMITS.json_containers, f"{what} in the request", None)
        n_bytes += _CONTAINER_BYTES * count
    return n_bytes


def parse_json(body: bytes, model: type[Body]) -> Body:
    """Validate strictly: text is not a number, and neither is `true`."""
    if not body:
        raise InputError("The request body is empty: send a JSON object.")
    return model.model_validate_json(body, strict=True)


def parse_query(model: type[Body]) -> Body:
    """Validate the current request's query string."""
    return model.model_validate(request.args.to_dict())


def explain(error: ValidationError) -> InputError:
    """The first fault that pydantic found, as a sentence."""
    faults = error.errors(include_url=False, include_input=False)
    first = faults[0]
    context = first.get("ctx", {})
    if first["type"] == "json_invalid":
        if "recursion limit" in context["error"]:
            return InputError("The request body is nested too deeply.")
        return InputError(f"The request body is not valid JSON: {context['error']}.")
    if isinstance(context.get("error"), InputError):
        return InputError(context["error"].message, context["error"].field)
    path = _path(first)
    # A union reports one fault for each of its alternatives.
    alternatives = [fault for fault in faults if _path(fault) == path]
    field = ".".join(part for part in path if isinstance(part, str))[:_LONGEST_NAME]
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    subject = name[1 : _LONGEST_NAME + 1] or "The request body"
    return InputError(f"{subject} {_complaint(alternatives)}.", field or None)


def _path(fault: ErrorDetails) -> list[int | str]:
    """Where the fault lies, without the names that pydantic gives to a union's alternatives."""
    if fault["type"] == "extra_forbidden":
        return list(fault["loc"])
    return [part for part in fault["loc"] if isinstance(part, int) or _is_field_name(part)]


def _is_field_name(part: str) -> bool:
    return part.isidentifier() and part not in ("int", "float", "str", "bool")


def _complaint(alternatives: list[ErrorDetails]) -> str:
    for fault in alternatives:
        if fault["type"] in _COMPLAINT:
            return _COMPLAINT[fault["type"]].format(**fault.get("ctx", {}))
        if fault["type"] not in _EXPECTED_TYPE:
            return f"is not valid: {fault['msg'].removeprefix('Value error, ').rstrip('.')}"
    kinds = [_EXPECTED_TYPE[fault["type"]].format(**fault.get("ctx", {})) for fault in alternatives]
    if "a number" in kinds:
        kinds = [kind for kind in kinds if kind != "a whole number"]
    return "must be " + " or ".join(dict.fromkeys(kinds))
