"""One machine and its certificate in the shape of `responses.Machine`."""

import numpy as np

from svm_core.model import Machine, Model
from svm_core.web.answers.filling import fill
from svm_core.web.answers.rounding import round_each, round_together
from svm_core.web.schemas import responses

_KKT_CASES = 3


def describe_machine(model: Model, machine: Machine, rounded: bool) -> dict[str, object]:
    certificate = machine.certificate
    counts = np.bincount(certificate.case, minlength=_KKT_CASES).tolist()
    met = np.bincount(certificate.case[certificate.satisfied], minlength=_KKT_CASES).tolist()
    cases = [{"count": n, "satisfied": k} for n, k in zip(counts, met, strict=True)]
    per_row = _per_row(model, machine, rounded)
    return fill(responses.Machine, machine, certificate, kkt_cases=cases, **per_row)


def _per_row(model: Model, machine: Machine, rounded: bool) -> dict[str, object]:
    slack, decision = machine.certificate.slack, machine.decision
    targets = model.targets[machine.rows]
    columns = {
        "dual_coef": machine.dual_coef,
        "alpha": np.abs(machine.dual_coef),
        "bound": machine.bound,
        "decision": decision,
        "slack": slack,
        "violation": machine.certificate.violation,
    }
    if machine.classes is None:
        residual = model.scaling.outputs(targets) - decision
        columns["margin"] = residual
        columns["slack_above"] = np.where(residual > 0, slack, 0.0)
        columns["slack_below"] = np.where(residual > 0, 0.0, slack)
    else:
        columns["margin"] = np.where(targets == machine.classes[1], decision, -decision)
    if machine.margin_width:
        columns["distance"] = decision / machine.norm
    if rounded:
        columns = dict(zip(columns, round_each(np.array([*columns.values()])), strict=True))
        if machine.classes is None:
            columns["decision"] = round_together(decision)
    return {"distance": None, "slack_above": None, "slack_below": None, **columns}
