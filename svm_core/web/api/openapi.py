"""The OpenAPI document, generated from the endpoints' own schemas."""

import inspect
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from svm_core.web.api.encoding import JSON, NDJSON
from svm_core.web.api.endpoint import Endpoint
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import ErrorRecord, Refusal

Json = dict[str, Any]
References = dict[object, Json]

API_VERSION = "1"
_REFERENCE = "#/components/schemas/{model}"
_REFUSALS = {
    "400": "The input is wrong, or past a limit.",
    "413": "The body is too large.",
    "503": "The server is busy: retry after `Retry-After` seconds.",
}


class Health(Schema):
    """The server is ready."""

    status: Literal["ok"]


def document(endpoints: list[Endpoint]) -> Json:
    references, schemas = _schemas(endpoints)
    healthy = {"description": "Ready.", "content": {JSON: {"schema": references[Health]}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "SVM Playground", "version": API_VERSION},
        "paths": {
            "/healthz": {"get": {"summary": "Check the server.", "responses": {"200": healthy}}},
            **{endpoint.path: {"post": _operation(endpoint, references)} for endpoint in endpoints},
        },
        "components": {"schemas": schemas},
    }


def _schemas(endpoints: list[Endpoint]) -> tuple[References, Json]:
    """A reference to each model, and the definitions that the references point to."""
    models: list[Any] = [Health, Refusal, ErrorRecord]
    for endpoint in endpoints:
        models += [endpoint.request, endpoint.query, endpoint.response, *endpoint.records]
    references, definitions = models_json_schema(
        [(model, "validation") for model in models if _is_model(model)],
        ref_template=_REFERENCE,
    )
    return {model: ref for (model, _), ref in references.items()}, definitions["$defs"]


def _is_model(candidate: object) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, BaseModel)


def _operation(endpoint: Endpoint, references: References) -> Json:
    summary, _, description = (inspect.getdoc(endpoint.handler) or "").partition("\n")
    body: Json
    if endpoint.request is bytes:
        file = {"type": "string", "format": "binary"}
        body = {"application/octet-stream": {"schema": file, "example": endpoint.example}}
    else:
        body = {JSON: {"schema": references[endpoint.request], "example": endpoint.example}}
    refusals = {
        status: {"description": meaning, "content": {JSON: {"schema": references[Refusal]}}}
        for status, meaning in _REFUSALS.items()
    }
    answer = {"description": "The answer.", "content": _answer_content(endpoint, references)}
    return {
        "operationId": endpoint.handler.__name__,
        "summary": summary,
        "description": description.strip(),
        "parameters": _parameters(endpoint.query) if endpoint.query else [],
        "requestBody": {"required": True, "content": body},
        "responses": {"200": answer, **refusals},
    }


def _parameters(query: type[BaseModel]) -> list[Json]:
    properties = query.model_json_schema(ref_template=_REFERENCE)["properties"]
    return [{"name": name, "in": "query", "schema": schema} for name, schema in properties.items()]


def _answer_content(endpoint: Endpoint, references: References) -> Json:
    if isinstance(endpoint.response, str):
        return {endpoint.response: {}}
    content: Json = {JSON: {"schema": references[endpoint.response]}}
    if endpoint.records:
        records = [references[record] for record in (*endpoint.records, ErrorRecord)]
        content[NDJSON] = {"schema": {"description": "One record a line.", "oneOf": records}}
    return content
