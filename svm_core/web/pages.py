"""The page, its embeddable form, and the health check."""

from dataclasses import asdict
from functools import cache

import orjson
from flask import Blueprint, render_template

from svm_core.limits import LIMITS
from svm_core.settings import Settings
from svm_core.web.assets import PLOTLY_URL
from svm_core.web.encoding import to_json

blueprint = Blueprint("pages", __name__)


@cache
def boot_data() -> object:
    """What the page builds its controls from."""
    from svm_core.data import catalogue

    boot = {"settings": Settings.model_json_schema(), "limits": asdict(LIMITS)}
    return orjson.loads(to_json({**boot, "datasets": catalogue()}))


@blueprint.get("/")
def index() -> str:
    return _render(embed=False)


@blueprint.get("/embed")
def embed() -> str:
    return _render(embed=True)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


def _render(embed: bool) -> str:
    return render_template("index.html", boot=boot_data(), plotly_url=PLOTLY_URL, embed=embed)
