"""`show` from Python's side: what the page is given, what comes back, and who may see it."""

import json
import re
import subprocess
import sys
import types
import urllib.request
import webbrowser
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from svm_core import SVC
from svm_core.errors import InputError
from svm_core.notebook import show

X = np.random.default_rng(0).normal(size=(30, 2))
Y = (X[:, 0] * X[:, 1] > 0).astype(int)
TABLE = pd.DataFrame(
    {"a": X[:, 0], "b": X[:, 1], "c": X.sum(axis=1), "kind": np.where(Y, "u", "v")}
)


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def fetch(page, path, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(urljoin(page.url, path), data, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.loads(response.read() or "null")


def test_pages_share_one_server_on_loopback_and_keep_their_own_edits(opened):
    many = np.random.default_rng(1).normal(size=(20_000, 2))
    large, small = show(many, many[:, 0] > 0), show(X, Y)
    assert opened == [large.url, small.url]
    assert urljoin(large.url, "/") == urljoin(small.url, "/")
    assert large.url.startswith("http://127.0.0.1:")

    document = fetch(large, "document")
    document["data"]["inputs"][1]["values"][0] = 7
    document["data"]["test_rows"] = [2]
    fetch(large, "document", document, "PUT")
    assert large.X.tolist() == [[many[0, 0], 7], *many[1:].tolist()]
    assert np.flatnonzero(large.test).tolist() == [2]
    assert (small.X.tolist(), small.y.tolist()) == (X.tolist(), Y.tolist())


@pytest.mark.parametrize("path", ["/", "/document", "/guess/document", "/api/train", "/healthz"])
def test_nothing_is_served_without_the_key(path):
    with pytest.raises(HTTPError, match="404"):
        fetch(show(X, Y), path)


def test_what_is_not_a_document_replaces_nothing():
    page = show(X, Y)
    with pytest.raises(HTTPError, match="400"):
        fetch(page, "document", [1], "PUT")
    assert page.X.tolist() == X.tolist()


def test_a_table_keeps_every_column_under_its_name():
    whole = show(TABLE, "kind")
    assert (whole.columns, whole.y.tolist()) == (["a", "b", "c"], TABLE["kind"].tolist())
    assert (whole.settings["solver"], whole.settings["standardize"]) == ("exact", True)
    chosen = show(TABLE, TABLE["kind"], columns=["c", 0])
    assert (chosen.columns, chosen.X.tolist()) == (["a", "c"], TABLE[["a", "c"]].values.tolist())
    assert show(TABLE, "c", columns=["a"]).settings["task"] == "regression"
    assert show(X).settings["task"] == "one_class"
    gaps = pd.DataFrame({"n": pd.array([1, None], "Int64"), "t": [None, "u"], "f": [np.nan, 2]})
    assert show(gaps, [0, 1]).X.tolist() == [[1, None, None], [None, "u", 2]]


@pytest.mark.parametrize(
    "model",
    [
        svm.SVC(),
        svm.SVC(kernel="poly", degree=2, gamma="auto", C=np.float32(5)),
        svm.SVC(kernel="linear", class_weight="balanced"),
        SVC(C=np.inf, gamma=4),
        SVC(solver="sgd", n_components=8, random_state=3),
        make_pipeline(StandardScaler(), svm.SVC(gamma=2)),
        GridSearchCV(svm.SVC(), {"C": [30, 100]}),
        svm.SVR(epsilon=0.3, C=3),
        svm.NuSVC(nu=0.4),
        svm.NuSVR(nu=0.4),
        svm.OneClassSVM(nu=0.2),
    ],
)
def test_the_page_trains_the_model_that_it_was_given(model):
    is_regression = isinstance(model, svm.SVR | svm.NuSVR)
    inputs, targets = (X[:, :1], X[:, 1]) if is_regression else (X, Y)
    page = show(inputs, targets, model.fit(inputs, targets))
    answer = fetch(page, "api/train", {"X": page.X.tolist(), "y": page.y.tolist(), **page.settings})
    expected = (model.predict if is_regression else model.decision_function)(inputs)
    assert answer["machines"][0]["decision"] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], []), "at least one row"),
        ((X, Y[1:]), "one value for each of the 30 rows"),
        ((X, None, svm.SVC()), "needs y"),
        (([[0, 1], [np.inf, 2]], [0, 1]), "x1 is missing, infinite or too large in row 1"),
        ((TABLE.assign(day=pd.Timestamp(0)), Y), "Column day must hold numbers or text"),
        ((TABLE, "species"), "no column 'species'"),
        ((X[:2], pd.Series(["u", None])), "mixes text"),
        ((X[:2], [2**60, 2**60 + 1]), "too long"),
        ((X, [f"id{row}" for row in range(30)]), "Too many classes"),
        ((np.zeros((20_001, 2)),), "Too many points"),
        ((X, Y, svm.LinearSVC()), "not LinearSVC"),
        ((X, Y, svm.SVC(kernel="precomputed")), "cannot show this model: its kernel"),
        ((X, Y, svm.SVC(class_weight={0: 2})), "its class_weight"),
        ((X, Y, make_pipeline(MinMaxScaler(), svm.SVC())), "only pipeline"),
    ],
)
def test_what_cannot_be_shown_is_refused(opened, arguments, message):
    with pytest.raises(InputError, match=message):
        show(*arguments)
    assert opened == []


def test_colab_is_asked_to_show_the_port(monkeypatch, opened):
    asked = []
    output = types.SimpleNamespace(
        serve_kernel_port_as_iframe=lambda port, path, height: asked.append(f"{port}{path}")
    )
    monkeypatch.setitem(sys.modules, "google.colab", types.ModuleType("google.colab"))
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    page = show(X, Y)
    assert (asked, opened) == ([page.url.removeprefix("http://127.0.0.1:")], [])


@pytest.mark.slow
def test_a_script_serves_its_tab_after_its_last_line_until_enter_is_pressed():
    script = "import svm_core, webbrowser; webbrowser.open = bool; svm_core.show([[0, 1]])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        page = types.SimpleNamespace(url=process.stdout.readline().split()[-1])
        assert process.stdout.read(28) == "The playground is still open"
        assert len(fetch(page, "api/generate", {"name": "iris"})["y"]) == 150
        process.communicate("\n", timeout=60)
    assert process.returncode == 0


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs" / "notebooks.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names)
    assert names["refitted"].score(names["X"].to_numpy(), names["y"]) > 0.9
