"""One machine and its certificate in the shape of `responses.Machine`."""

import numpy as np

from svm_core.model import Machine, Model
from svm_core.web.answers.rounding import round_each, round_together

_KKT_CASES = 3


def describe_machine(model: Model, machine: Machine, rounded: bool) -> dict[str, object]:
    certificate = machine.certificate
    counts = np.bincount(certificate.case, minlength=_KKT_CASES).tolist()
    met = np.bincount(certificate.case[certificate.satisfied], minlength=_KKT_CASES).tolist()
    return {
        "classes": machine.classes,
        "rows": machine.rows,
        "support": machine.support,
        **_per_row(model, machine, rounded),
        "case": certificate.case,
        "satisfied": certificate.satisfied,
        "intercept": machine.intercept,
        "w": machine.w,
        "norm": machine.norm,
        "margin_width": machine.margin_width,
        "regulariser": certificate.regulariser,
        "loss": certificate.loss,
        "primal": certificate.primal,
        "dual": certificate.dual,
        "gap": certificate.gap,
        "balance_residual": certificate.balance_residual,
        "stationarity_residual": certificate.stationarity_residual,
        "kkt_satisfied": certificate.kkt_satisfied,
        "kkt_cases": [{"count": n, "satisfied": k} for n, k in zip(counts, met, strict=True)],
        "converged": certificate.converged,
        "method": machine.method,
        "step": machine.step,
        "moved": machine.moved,
        "estimated": machine.estimated,
        "kernel_error": machine.kernel_error,
        "n_components": machine.n_components,
    }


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
