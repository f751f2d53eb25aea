"""Where the rows of a wide table are drawn, in the shape of `responses.Projection`."""

import numpy as np

from svm_core.analysis.projection import least_margins, remaining_directions
from svm_core.arrays import Floats
from svm_core.model import Model
from svm_core.web.answers.rounding import round_together
from svm_core.web.schemas.train_request import TrainRequest


class Projector:
    """Projects the models of one run. Their remaining variance is the same, so it is found once."""

    def __init__(self, body: TrainRequest) -> None:
        self._body = body
        self._remaining: list[Floats] | None = None

    def __call__(self, model: Model, decisions: list[Floats]) -> dict[str, object]:
        """`decisions` holds f at the training rows and then any test rows, if there is a model."""
        body, f, least = self._body, None, None
        if decisions:
            f = np.concatenate([decision[:, body.pair] for decision in decisions])
        if len(model.machines) > 1:
            labelled = zip(decisions, (body.targets, body.test_targets), strict=False)
            least = np.concatenate([least_margins(model, *each) for each in labelled])
        if model.status == "running":
            f, least = (None if each is None else round_together(each) for each in (f, least))
        return {"pair": body.pair, "f": f, "least": least, "remaining": self._coordinates(model)}

    def _coordinates(self, model: Model) -> list[Floats]:
        if self._remaining is None:
            count = 0 if model.task.numeric_targets else 1 if model.machines else 2
            self._remaining = []
            if count:
                axes = remaining_directions(model, count)
                rows = [model.points, model.scaling.inputs(self._body.test_inputs)]
                along = np.vstack([each @ axes for each in rows]) - model.points.mean(axis=0) @ axes
                self._remaining = [round_together(np.ascontiguousarray(each)) for each in along.T]
        return self._remaining
