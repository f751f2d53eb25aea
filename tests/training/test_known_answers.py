import numpy as np
import pytest

from svm_core.certificate import AT_BOUND
from svm_core.errors import InputError
from svm_core.model.advice import advise
from svm_core.settings import Settings
from svm_core.training import fit
from tests.cases import CASES, COPIES, LARGE_TARGETS, REFUSALS, TWINS, two_classes


def trained(request, **changes):
    fields = {name: value for name, value in request.items() if name in Settings.model_fields}
    return fit(np.array(request["X"], float), np.array(request["y"]), Settings(**fields | changes))


@pytest.mark.parametrize(
    ("case", "solver"),
    [pytest.param(c, solver, id=f"{c.name}, {solver}") for c in CASES for solver in c.solvers],
)
def test_case(case, solver):
    model = trained(case.request, solver=solver)
    if solver == "sgd" and case.request.get("C", 1) >= 1e6 and model.status == "stopped":
        assert not model.machines[0].certificate.converged
        return
    assert model.status == case.status
    if case.status == "not_separable":
        assert not model.machines
        return
    (machine,) = model.machines
    assert machine.certificate.gap >= 0
    found = {
        "w": machine.w,
        "intercept": machine.intercept,
        "alpha": np.abs(machine.dual_coef),
        "decision": machine.decision,
    }
    margin = max(10.0**-case.digits, 1e-2 if solver == "sgd" else 0)
    for name, value in found.items():
        if getattr(case, name) is not None:
            assert value == pytest.approx(getattr(case, name), abs=margin), name
    if case.warning:
        assert case.warning in [notice.code for notice in advise(model)]
    if case.prediction:
        assert model.predict(np.array(case.request["X_query"], float)).tolist() == case.prediction


@pytest.mark.parametrize(("request_", "field", "words"), REFUSALS)
def test_refusal(request_, field, words):
    with pytest.raises(InputError, match=words) as refusal:
        trained(request_)
    assert refusal.value.field == field


@pytest.mark.parametrize(("solver", "margin"), [("exact", 1e-6), ("sgd", 1e-2)])
def test_copies_share_one_multiplier(solver, margin):
    dual_coef = trained(COPIES, solver=solver).machines[0].dual_coef
    assert -dual_coef[:3].sum() == pytest.approx(0.5, abs=margin)


@pytest.mark.parametrize("solver", ["exact", "sgd"])
def test_twins_are_both_at_c(solver):
    case = trained(two_classes(*TWINS), solver=solver).machines[0].certificate.case
    assert case[0] == case[2] == AT_BOUND


@pytest.mark.parametrize("solver", ["exact", "sgd"])
def test_standardised_large_targets_are_followed(solver):
    model = trained(LARGE_TARGETS, solver=solver, standardize=True)
    assert np.corrcoef(model.machines[0].decision, LARGE_TARGETS["y"])[0, 1] > 0.98
    assert np.ptp(model.machines[0].decision) > 5000
    assert not advise(model)


def test_a_point_on_the_margin_that_is_not_needed_is_no_support_vector():
    model = trained(two_classes([(-0.5, 0)], [(0.5, 0), (0.5, 0.8)], hard_margin=True))
    assert model.machines[0].support.tolist() == [0, 1]
