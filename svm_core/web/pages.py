"""The page, its embeddable form, and the health check."""

from functools import cache
from typing import Literal

import orjson
from flask import Blueprint, render_template

from svm_core.data import catalogue
from svm_core.settings import Settings
from svm_core.web.api.encoding import to_json
from svm_core.web.assets import PLOTLY_URL
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.requests import Schema

blueprint = Blueprint("pages", __name__)


class Health(Schema):
    """The server is ready."""

    status: Literal["ok"]


@cache
def boot_data() -> object:
    """What the page builds its controls from."""
    boot = {"settings": Settings.model_json_schema(), "limits": LIMITS, "datasets": catalogue()}
    return orjson.loads(to_json(boot))


@blueprint.get("/")
def index() -> str:
    return _render(embed=False)


@blueprint.get("/embed")
def embed() -> str:
    return _render(embed=True)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return Health(status="ok").model_dump()


def _render(embed: bool) -> str:
    return render_template("index.html", boot=boot_data(), plotly_url=PLOTLY_URL, embed=embed)
