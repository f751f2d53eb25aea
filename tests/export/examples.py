"""Request bodies that between them use every task, kernel and option."""

import numpy as np

from svm_core.data import generate

AWKWARD_TEXT = ["<b>x</b>", "=1+1", "say \"hi\",\nthen 'bye'"]


def body_of(name, **settings):
    data = generate(name, size=60, noise=0.3, seed=1)
    train, test = ~data.test, data.test
    return {
        "X": data.X[train].tolist(),
        "y": data.y[train].tolist(),
        "X_test": data.X[test].tolist(),
        "y_test": data.y[test].tolist(),
        "task": data.task,
        "solver": "exact",
        **settings,
    }


def moved(body, scale, shift):
    inputs = {key: (np.array(body[key]) * scale + shift).tolist() for key in ("X", "X_test")}
    return body | inputs


def relabelled(body, labels):
    names = dict(zip(sorted(set(body["y"])), labels, strict=True))
    return body | {key: [names[label] for label in body[key]] for key in ("y", "y_test")}


def retargeted(body, scale, shift):
    return body | {key: [t * scale + shift for t in body[key]] for key in ("y", "y_test")}


def awkward():
    """Three classes, with labels and names that markup, spreadsheets and Python would misread."""
    names = {"columns": AWKWARD_TEXT[:2], "target": AWKWARD_TEXT[2]}
    return relabelled(body_of("blobs"), [*AWKWARD_TEXT, '"""); raise SystemExit #\\']) | names


EXACT = {
    **{
        f"{name}-{kernel}{'-standardised' * standardize}": moved(
            body_of(name, kernel=kernel, C=2.0, standardize=standardize), 1.5, 0.25
        )
        for name in ("moons", "blobs", "sine")
        for kernel in ("linear", "rbf", "poly")
        for standardize in (False, True)
    },
    **{
        f"hard-{kernel}": body_of("separable", kernel=kernel, hard_margin=True)
        for kernel in ("linear", "rbf", "poly")
    },
    "hard-balanced": body_of("separable", hard_margin=True, class_weight="balanced"),
    "balanced": body_of("imbalanced", class_weight="balanced", C=0.3),
    "balanced-many": body_of("blobs", class_weight="balanced", C=0.3),
    "poly-options": body_of("circles", kernel="poly", degree=2, coef0=0.0, gamma=2.5),
    "poly-by-kernel": body_of("circles", kernel="poly", degree=24, coef0=1.0, gamma=0.05),
    "timestamps-linear": moved(body_of("overlapping", kernel="linear"), 3, 1.7e9),
    "timestamps-rbf": moved(body_of("moons", gamma=0.5), 3, 1.7e9),
    "unlike-units": moved(body_of("moons", standardize=True), [10, 3e4], [40, 6e4]),
    "large-targets": retargeted(body_of("sinc", standardize=True, epsilon=0.2), 4000, 9000),
    "tiny-targets": retargeted(body_of("sine", C=1e-6, epsilon=1e-7), 1e-6, 0),
    "empty-tube": body_of("sine", epsilon=10.0),
    "fractional-labels": relabelled(body_of("blobs"), [0.5, 2.5, 10.5, 11]),
    "awkward-text": awkward(),
}

SGD = {
    **{
        f"sgd-{name}-{kernel}{'-standardised' * standardize}": moved(
            body_of(name, kernel=kernel, solver="sgd", standardize=standardize, epochs=30), 1, 0.5
        )
        for name in ("blobs", "sine")
        for kernel in ("linear", "rbf", "poly")
        for standardize in (False, True)
    },
    "sgd-landmarks": body_of("moons", solver="sgd", gamma=1000.0, standardize=True),
    "sgd-textbook": body_of("moons", solver="sgd", update="plain", epochs=5, n_components=7),
}


def query_points(body):
    """Seeded points all over the data's box."""
    X = np.array(body["X"])
    return np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (200, X.shape[1]))


def trained(client, body, query=None):
    """What /api/train answers for an export's body."""
    fields = {key: value for key, value in body.items() if key not in _EXPORT_ONLY}
    if query is not None:
        fields["X_query"] = query.tolist()
    response = client.post("/api/train", json=fields)
    assert response.status_code == 200, response.json
    return response.json


def exported(client, kind, body):
    response = client.post(f"/api/export/{kind}", json=body)
    assert response.status_code == 200, response.json
    return response


_EXPORT_ONLY = ("columns", "target", "test_rows")
