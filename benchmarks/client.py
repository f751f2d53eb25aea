"""Requests as the page sends them, and a client light enough to share two cores with the server."""

import gzip
import http.client
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

from svm_core.data import generate
from svm_core.web.schemas.limits import LIMITS

PLANE = {"x": [-1.5, 1.5], "y": [-1.5, 1.5]}


@dataclass(frozen=True)
class Reply:
    status: int
    wire: bytes
    seconds: float

    def records(self) -> list[dict[str, Any]]:
        """The lines of a stream, or the one JSON answer."""
        return [orjson.loads(line) for line in gzip.decompress(self.wire).splitlines()]

    def answer(self) -> dict[str, Any]:
        """The last record, but for its change from the frame before: a crowd gets fewer frames."""
        last = gzip.decompress(self.wire).rstrip().rpartition(b"\n")[2]
        return orjson.loads(last) | {"change": None}


def post(connection: http.client.HTTPConnection, body: bytes, stream: bool = False) -> Reply:
    accept = "application/x-ndjson" if stream else "application/json"
    started = time.perf_counter()
    connection.request("POST", "/api/train", body, {"Accept": accept, "Accept-Encoding": "gzip"})
    response = connection.getresponse()
    return Reply(response.status, response.read(), time.perf_counter() - started)


def page_request(name: str = "moons", size: int = 200, draw: int = 0, **settings: object) -> bytes:
    """`size` training points of a generated set, a quarter as many to test, and a grid."""
    data = generate(name, size=size, seed=draw, test_share=0)
    test = generate(name, size=size // 4, seed=draw + 1000, test_share=0)
    grid = PLANE if data.X.shape[1] == 2 else {"x": PLANE["x"]}
    points = {"X": data.X, "y": data.y, "X_test": test.X, "y_test": test.y}
    return encode({**points, "task": data.task, "grid": grid, **settings})


def noise_request(size: int, n_features: int, n_classes: int, **settings: object) -> bytes:
    """Labels with no pattern, so that every point is a support vector and no solver is quick."""
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (size, n_features)).round(3)
    return encode({"X": X, "y": np.arange(size) % n_classes, "C": 1e4, **settings})


def heaviest_requests(size: int = LIMITS.points) -> dict[str, bytes]:
    """Requests at the limits, each in a different direction."""
    others = np.random.default_rng(1).uniform(-1, 1, (size, 2))
    plane = {
        "X_test": others,
        "y_test": np.arange(size) % 2,
        "X_query": others,
        "grid": {**PLANE, "size": LIMITS.grid_size},
        "gamma": 1000,
    }
    return {
        "100 features, SGD": noise_request(size, 100, 2),
        "100 features, exact": noise_request(size, 100, 2, solver="exact"),
        "10 classes in the plane, SGD": noise_request(size, 2, 10, **plane),
        "10 classes in the plane, exact": noise_request(size, 2, 10, solver="exact", **plane),
    }


def encode(body: dict[str, object]) -> bytes:
    return orjson.dumps(body, default=np.ndarray.tolist)
