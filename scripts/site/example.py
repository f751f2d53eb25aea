"""The opening example, solved by the app's own routes, for the page to show while Python loads."""

import json
import re
from typing import Any

import numpy as np
from flask.testing import FlaskClient

from scripts.site import ROOT
from svm_core.web.routes import all_endpoints
from svm_core.web.schemas.limits import LIMITS

# How many times the points' extent the grid spans, so that it fills a plane of any usual shape.
_SPAN = 3.5


def exchanges(client: FlaskClient) -> list[dict[str, Any]]:
    """The page's first two requests with their answers, as static/js/site/example.js reads them."""
    generated = _exchange(client, "/api/generate", _opening_example())
    X, y, test = (np.array(generated["answer"][name]) for name in ("X", "y", "test"))
    points = {"X": X[~test], "y": y[~test], "X_test": X[test], "y_test": y[test]}
    body = {name: rows.tolist() for name, rows in points.items()}
    body["grid"] = {"size": LIMITS.grid_size} | {
        axis: [(low + high + side * _SPAN * (high - low)) / 2 for side in (-1, 1)]
        for axis, low, high in zip("xy", X.min(axis=0), X.max(axis=0), strict=True)
    }
    return [generated, _exchange(client, "/api/train", body)]


def _opening_example() -> dict[str, Any]:
    source = (ROOT / "static/js/controls/datasets.js").read_text("utf-8")
    [literal] = re.findall(r"OPENING_EXAMPLE = (\{.*\});", source)
    return dict(json.loads(re.sub(r"(\w+):", r'"\1":', literal)))


def _exchange(client: FlaskClient, path: str, body: dict[str, Any]) -> dict[str, Any]:
    [schema] = (endpoint.request for endpoint in all_endpoints() if endpoint.path == path)
    fields = schema.model_json_schema()["properties"]
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
    with client.post(path, json=body) as response:
        if response.status_code != 200:
            raise RuntimeError(f"{path} refused the opening example: {response.text}")
        return {"path": path, "defaults": defaults, "body": body, "answer": response.json}
