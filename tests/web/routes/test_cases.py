"""The small inputs with known answers, through the API."""

import pytest

from benchmarks.client import PLANE
from tests.cases import CASES, COPIES, LARGE_TARGETS, OVERLAP, REFUSALS, TWINS, two_classes
from tests.web.api_client import plane_values, stream, train

RUNS = [
    pytest.param(case, solver, id=f"{case.name}, {solver}")
    for case in CASES
    for solver in case.solvers
]


@pytest.mark.parametrize(("case", "solver"), RUNS)
def test_known_answer(client, case, solver):
    answer = train(client, **case.request, solver=solver)
    if solver == "sgd" and answer.status == "stopped":
        # SGD may fall short only where C is huge, and then it has to say so.
        assert case.request.get("C", 1) >= 1e3
        assert not answer.machines[0].converged
        return
    assert answer.status == case.status
    tolerance = 1e-2 if solver == "sgd" else 10.0**-case.digits
    for name in ("w", "intercept", "alpha", "decision"):
        if (expected := getattr(case, name)) is not None:
            assert getattr(answer.machines[0], name) == pytest.approx(expected, abs=tolerance)
    if case.warning:
        assert case.warning in [warning.code for warning in answer.warnings]
    if case.prediction:
        assert answer.query.prediction == case.prediction


@pytest.mark.parametrize(("body", "field", "words"), REFUSALS)
def test_known_refusal(client, body, field, words):
    response = client.post("/api/train", json=body)
    assert (response.status_code, response.json["error"]["field"]) == (400, field)
    assert words in response.json["error"]["message"]


def test_copies_share_their_multiplier(client):
    [machine] = train(client, **COPIES, solver="exact").machines
    assert sum(machine.alpha[:3]) == pytest.approx(0.5)


def test_overlap_is_shown_by_its_hulls(client):
    *_, done = stream(client, **two_classes(*OVERLAP, hard_margin=True), grid=PLANE)
    assert (done.status, done.machines, done.field) == ("not_separable", [], None)
    assert [sorted(hull) for hull in done.overlap.hulls] == [[0, 1, 2], [3, 4, 5]]


def test_twins_are_at_c_or_are_named_as_the_clash(client):
    [machine] = train(client, **two_classes(*TWINS), solver="exact").machines
    assert (machine.case[0], machine.case[2]) == (2, 2)
    overlap = train(client, **two_classes(*TWINS, hard_margin=True)).overlap
    assert (overlap.twins, sorted(overlap.rows)) == (True, [0, 2])


def test_twins_alone_have_a_flat_field_and_no_margin_width(client):
    answer = train(client, **two_classes([(1, 1)], [(1, 1)]), solver="exact", grid=PLANE)
    assert answer.machines[0].margin_width is answer.machines[0].distance is None
    assert not plane_values(answer.field).any()


@pytest.mark.parametrize("solver", ["sgd", "exact"])
def test_large_targets_are_followed_once_standardised(client, solver):
    answer = train(client, **LARGE_TARGETS, solver=solver, standardize=True)
    assert answer.train.r2 > 0.9
