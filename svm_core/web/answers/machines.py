"""One machine and its certificate in the shape of `responses.Machine`."""

from dataclasses import replace

import numpy as np

from svm_core.model import Machine, Model
from svm_core.solvers.descent import Visit
from svm_core.solvers.exact.smo import SmoUpdate
from svm_core.web.answers.filling import fill
from svm_core.web.answers.rounding import round_each, round_together
from svm_core.web.schemas import responses

_KKT_CASES = 3


def describe_machine(model: Model, machine: Machine, rounded: bool) -> dict[str, object]:
    certificate = machine.certificate
    counts = np.bincount(certificate.case, minlength=_KKT_CASES).tolist()
    met = np.bincount(certificate.case[certificate.satisfied], minlength=_KKT_CASES).tolist()
    cases = [{"count": n, "satisfied": k} for n, k in zip(counts, met, strict=True)]
    uses_nu = model.settings.nu is not None or not model.task.has_targets
    return fill(
        responses.Machine,
        machine,
        certificate,
        kkt_cases=cases,
        nu_bounds=machine.nu_bounds if uses_nu else None,
        tests=[fill(responses.Test, test) for test in certificate.tests],
        line=_line(model, machine),
        update=_update(machine) if model.status == "running" else None,
        **_per_row(model, machine, rounded),
    )


def _line(model: Model, machine: Machine) -> dict[str, object] | None:
    if machine.w is None:
        return None
    scaling = model.scaling
    w = machine.w / scaling.input_scale
    b = (machine.offset - w @ scaling.input_offset) * scaling.target_scale + scaling.target_offset
    return {"w": w * scaling.target_scale, "b": b}


def _update(machine: Machine) -> object:
    """A solver counts its own rows, and the answer counts those of X."""
    update = machine.update
    if isinstance(update, SmoUpdate):
        return fill(responses.SmoUpdate, update, rows=machine.rows[list(update.rows)])
    return replace(update, row=int(machine.rows[update.row])) if isinstance(update, Visit) else None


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
    if model.task.numeric_targets:
        residual = model.scaling.outputs(targets) - decision
        columns["margin"] = residual
        columns["slack_above"] = np.where(residual > 0, slack, 0.0)
        columns["slack_below"] = np.where(residual > 0, 0.0, slack)
    elif machine.classes is None:
        columns["margin"] = decision
    else:
        columns["margin"] = np.where(targets == machine.classes[1], decision, -decision)
    if machine.margin_width:
        columns["distance"] = decision / machine.norm
    if rounded:
        columns = dict(zip(columns, round_each(np.array([*columns.values()])), strict=True))
        if model.task.numeric_targets:
            columns["decision"] = round_together(decision)
    return {"distance": None, "slack_above": None, "slack_below": None, **columns}
