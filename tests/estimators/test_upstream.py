"""scikit-learn's own tests of its SVMs, as installed, with our estimators in their place."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

MODULES = ["sklearn.svm.tests.test_svm", "sklearn.svm.tests.test_sparse"]
OF_LIBLINEAR = "linearsv|liblinear|lsvc|crammer|linear_svm|dual_auto"
# Tests that need what we leave out on purpose, by module and name.
LEFT_OUT = {
    "a private attribute": "svm.test_(tweak_params|gamma_scale|svc_raises_error_internal.*)",
    "probability": ".*prob[aA].*|sparse.test_(svc|unsorted_indices|sparse_svc_clone.*)",
    "negative weights": ".*negative.*",
    "an exact message": "svm.test_(svc_nonfinite.*|libsvm_convergence.*)|sparse.test_timeout",
}
# docs/library.md explains each of these.
DIFFERENT = {
    "svm.test_svr_errors",
    "svm.test_svc_ovr_tie_breaking",
    "svm.test_custom_kernel_not_array_input",
    "sparse.test_sparse_oneclasssvm",
}


@pytest.mark.slow
def test_scikit_learns_own_tests_pass():
    command = [sys.executable, "-m", "pytest", "-p", "tests.estimators.swap_in", "--tb=no"]
    report = subprocess.run(
        [*command, "-p", "no:cacheprovider", "--pyargs", *MODULES],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    ).stdout
    outcomes = re.findall(r"<(\w+) test_(\w+) (\w+)>", report)
    counted = [
        (outcome, name)
        for outcome, module, test in outcomes
        if not re.search(OF_LIBLINEAR, name := f"{module}.{test}")
        and not re.fullmatch("|".join(LEFT_OUT.values()), name)
    ]
    failed = {name for outcome, name in counted if outcome != "passed"}
    assert len(counted) > 60, report
    assert failed <= DIFFERENT
    assert len(failed) <= 0.1 * len({name for _, name in counted})
