import subprocess
import sys
from itertools import islice, pairwise

import numpy as np
import pytest

from svm_core import problem as problems
from svm_core.data import generate
from svm_core.kernels import make_kernel
from svm_core.settings import Settings
from svm_core.solvers import exact
from svm_core.solvers.protocol import Budget
from svm_core.spaces import KernelSpace
from svm_core.training import fit


def stated(machine):
    data = generate("sine" if machine == "regression" else "moons", size=60)
    space, bound = KernelSpace(make_kernel("rbf", 2.0), data.X), np.linspace(0.5, 2, 60)
    if machine == "regression":
        return problems.regression(space, data.y, bound, 0.05, 1e-3)
    if machine == "nu":
        return problems.nu_classification(space, 1.0 * data.y, bound, 0.4, 1e-3)
    return problems.classification(space, 1.0 * data.y, bound, 1e-3)


def single_steps(problem):
    return (pause.iterate() for pause in exact.solve(problem, Budget(10**7, lambda step: 1)))


@pytest.mark.parametrize("machine", ["classification", "regression", "nu"])
def test_a_step_carries_its_own_arithmetic(machine):
    problem, clipped = stated(machine), set()
    iterates = list(islice(single_steps(problem), 25))
    for earlier, iterate in pairwise(iterates):
        step, rows = iterate.update, list(iterate.moved)
        rescaling = iterate.implied / earlier.implied if machine == "nu" else 1
        signs, gram = np.array(step.signs), problem.space.gram(np.array(rows))
        errors = (rescaling * earlier.values - problem.targets)[rows] + problem.epsilon * signs
        assert signs * step.before == pytest.approx(rescaling * earlier.dual_coef[rows])
        assert signs * step.after == pytest.approx(iterate.dual_coef[rows])
        assert step.upper == pytest.approx(problem.equivalent(iterate).bound[rows])
        assert step.errors == pytest.approx(errors)
        assert step.eta == pytest.approx(gram.trace() - 2 * gram[0, 1])
        top = step.before[1] + signs[1] * (errors[0] - errors[1]) / step.eta
        assert step.unclipped == pytest.approx(top)
        assert step.after[1] == pytest.approx(np.clip(top, step.L, step.H))
        for end in (step.L, step.H):  # each end of the line touches the box
            alphas = np.array([step.before[0] + step.slope * (end - step.before[1]), end])
            assert np.minimum(alphas, step.upper - alphas).min() == pytest.approx(0, abs=1e-9)
        clipped.add(step.L < top < step.H)
    assert clipped == {False, True}


@pytest.mark.parametrize("machine", ["classification", "regression", "nu"])
def test_pausing_at_every_step_leaves_the_path_alone(machine):
    def first_candidate(steps):
        pauses = exact.solve(stated(machine), Budget(10**7, lambda step: steps))
        return next(pause for pause in pauses if pause.candidate).iterate()

    stepped, direct = first_candidate(1), first_candidate(1 << 60)
    assert (stepped.step, stepped.dual_coef.tolist()) == (direct.step, direct.dual_coef.tolist())


WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = None
from svm_core.data import generate
from svm_core.settings import Settings
from svm_core.training import fit

data = generate("moons", size=450)
for kernel in ("rbf", "linear"):
    model = fit(data.X, data.y, Settings(solver="exact", kernel=kernel, C=1000))
    print(model.status, model.machines[0].certificate.dual)
"""


def test_the_same_steps_run_without_numba():
    output = subprocess.check_output(
        [sys.executable, "-W", "error", "-c", WITHOUT_NUMBA], text=True
    )
    data = generate("moons", size=450)
    for kernel, line in zip(("rbf", "linear"), output.splitlines(), strict=True):
        model = fit(data.X, data.y, Settings(solver="exact", kernel=kernel, C=1000))
        status, dual = line.split()
        assert status == "converged"
        assert float(dual) == pytest.approx(model.machines[0].certificate.dual, rel=1e-3)
