"""The page, its embeddable form, the health check and the API's description."""

import json
from functools import cache

from flask import Blueprint, Response, render_template

from svm_core.data import catalogue
from svm_core.settings import Settings
from svm_core.web.api.encoding import JSON, to_json
from svm_core.web.api.openapi import Health, document
from svm_core.web.assets import plotly_url
from svm_core.web.routes import all_endpoints
from svm_core.web.schemas.limits import LIMITS

blueprint = Blueprint("pages", __name__)


@cache
def boot_data() -> object:
    """What the page builds its controls from."""
    boot = {"settings": Settings.model_json_schema(), "limits": LIMITS, "datasets": catalogue()}
    return json.loads(to_json(boot))


@blueprint.get("/")
def index() -> str:
    return _render(embed=False)


@blueprint.get("/embed")
def embed() -> str:
    return _render(embed=True)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return Health(status="ok").model_dump()


@blueprint.get("/openapi.json")
def openapi() -> Response:
    return Response(_openapi_json(), content_type=JSON)


@cache
def _openapi_json() -> bytes:
    return to_json(document(all_endpoints()))


def _render(embed: bool) -> str:
    return render_template("index.html", boot=boot_data(), plotly_url=plotly_url(), embed=embed)
