"""The app without the packages that only speed it up or only serve it."""

import json
import subprocess
import sys

import pytest

from svm_core.web.api import encoding
from svm_core.web.api.speedups import standard_json_line
from svm_core.web.routes import all_endpoints

BARE = """
import gzip, json, sys, threading, time

for name in ("orjson", "isal", "gunicorn", "threadpoolctl", "plotly", "mmap", "resource"):
    sys.modules[name] = None
del time.thread_time, threading.Thread.start

from svm_core.web.factory import create_app

headers = {"Accept": "application/x-ndjson", "Accept-Encoding": "gzip"}
body = {"X": [[0, 0], [1, 1]], "y": [0, 1], "kernel": "linear"}
response = create_app().test_client().post("/api/train", json=body, headers=headers)
print(json.loads(gzip.decompress(response.data).splitlines()[-1])["status"])
"""


@pytest.mark.slow
def test_one_thread_trains_with_no_server_and_no_speedups():
    bare = subprocess.run([sys.executable, "-c", BARE], capture_output=True, text=True)
    assert bare.stdout == "converged\n", bare.stderr


@pytest.mark.parametrize(
    "route",
    [route for route in all_endpoints() if route.request is not bytes],
    ids=lambda r: r.path,
)
def test_the_standard_library_writes_the_same_answers_as_orjson(client, monkeypatch, route):
    quick = client.post(route.path, json=route.example)
    monkeypatch.setattr(encoding, "json_line", standard_json_line)
    plain = client.post(route.path, json=route.example)
    read = json.loads if quick.is_json else bytes
    assert read(plain.data) == read(quick.data)
