import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.metrics.pairwise import rbf_kernel

from svm_core import SVC, NuSVC, NuSVR, OneClassSVM

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# Each holds estimators that an earlier version fitted and pickled, with what they answered then.
KEPT = sorted(Path(__file__).with_name("pickles").iterdir())

X = np.random.default_rng(0).normal(size=(30, 3))
Y = np.arange(30) % 3
FRESH = {
    "nu": (NuSVC(kernel="sigmoid", nu=0.9), X, Y),
    "nu regression": (NuSVR(kernel="poly", standardize=True), X, X[:, 0]),
    "one class": (OneClassSVM(kernel="laplacian"), X, None),
    "sparse": (SVC(kernel="linear"), sparse.csr_array(X), Y),
    "precomputed": (SVC(kernel="precomputed"), rbf_kernel(X), Y),
    "callable": (SVC(kernel=rbf_kernel), X, Y),
    "fourier": (SVC(solver="sgd", n_components=8), X, Y),
    "landmarks": (SVC(solver="sgd", gamma=50), X, Y),
}


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_kept_pickles_load_and_answer_the_same(path):
    for case in pickle.loads(path.read_bytes()).values():
        first = case["estimator"]
        assert repr(clone(first)).startswith(type(first).__name__)
        for estimator in (first, pickle.loads(pickle.dumps(first))):
            for name, expected in case.get("expected", {}).items():
                np.testing.assert_equal(np.shape(answer(estimator, name, case)), np.shape(expected))
                assert np.ravel(answer(estimator, name, case)).tolist() == pytest.approx(
                    np.ravel(expected).tolist(), abs=1e-11
                )


def answer(estimator, name, case):
    if name in ("primal", "converged"):
        return getattr(estimator.model_.machines[0].certificate, name)
    value, query = getattr(estimator, name), case["query"]
    if hasattr(estimator, "feature_names_in_"):
        query = pd.DataFrame(query, columns=estimator.feature_names_in_)
    return value(query) if callable(value) else value


class Watchful(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("svm_core") or "SV" in name
        return super().find_class(module, name)


@pytest.mark.parametrize(("estimator", "rows", "y"), FRESH.values(), ids=FRESH)
def test_a_pickle_names_no_inner_class(estimator, rows, y):
    fitted = clone(estimator).fit(rows, y)
    once = Watchful(io.BytesIO(pickle.dumps(fitted))).load()
    loaded = pickle.loads(pickle.dumps(once))
    method = "decision_function" if hasattr(fitted, "decision_function") else "predict"
    assert getattr(loaded, method)(rows) == pytest.approx(getattr(fitted, method)(rows), abs=1e-10)
    assert repr(loaded.certificate_) == repr(fitted.certificate_)
    assert (loaded.warnings_, loaded.history_) == (fitted.warnings_, fitted.history_)


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="later version"):
        SVC().__setstate__(SVC().__getstate__() | {"format": 2})
