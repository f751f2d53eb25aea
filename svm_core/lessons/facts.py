"""The numbers that a lesson's text, checks and claims may name. All come from a real solver."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from svm_core.analysis import metrics
from svm_core.analysis.folds import split_rows
from svm_core.analysis.grid import grid_for
from svm_core.analysis.judgement import Judgement, judge_test
from svm_core.analysis.selection import Finding, find_best
from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.lazy import cached_property
from svm_core.lessons import lagrange, losses, street
from svm_core.lessons.line import Line
from svm_core.lessons.solution import Solution
from svm_core.solvers.descent import Visit
from svm_core.solvers.exact.smo import SmoUpdate
from svm_core.training import Training

_FOLDS = 5


@dataclass(frozen=True)
class Projection:
    """The probe, and the nearest point to it on the boundary."""

    x: Floats
    f: float
    foot: Floats
    distance: float


@dataclass(frozen=True)
class Slide:
    """A place on the line of SMO's pair: the two multipliers, and the dual there."""

    first: float
    second: float
    dual: float


class Facts(Solution):
    """The solution, and all that lessons say around it."""

    # Single updates.

    def iterate(self, updates: int) -> Self:
        """The facts of the solver's own iterate after that many updates."""
        points, facts = self._scene.points, self._of(self._scene)
        training = Training(points.X, points.y, self._scene.settings, should_stop=self._should_stop)
        training.advance(updates)
        facts._fitted = training.frame()
        return facts

    @cached_property
    def before(self) -> Self:
        return self.iterate(self.step.pause)

    @cached_property
    def after(self) -> Self:
        return self.iterate(self.step.pause + 1)

    @property
    def smo(self) -> SmoUpdate:
        if not isinstance(update := self.after._machine.update, SmoUpdate):
            raise InputError("This step needs an update by SMO.")
        return update

    @property
    def visit(self) -> Visit:
        if not isinstance(update := self.after._machine.update, Visit):
            raise InputError("This step needs an update by SGD.")
        return update

    def slid_to(self, second: float) -> Slide:
        """With α₂ at any value, and α₁ wherever that keeps Σαy as it is."""
        update, alpha = self.smo, self.before.alpha
        first = update.before[0] + update.slope * (second - update.before[1])
        alpha[list(update.rows)] = first, second
        beta = alpha * self.y
        return Slide(first, second, float(alpha.sum() - beta @ self._gram @ beta / 2))

    @property
    def slid(self) -> Slide:
        """At the probe, which the box figure measures in units of C."""
        return self.slid_to(
            np.clip(self._probe[0] * self._scene.settings.C, self.smo.L, self.smo.H)
        )

    @cached_property
    def _gram(self) -> Floats:
        model = self.before._model
        gram: Floats = model.kernel.matrix(model.points, model.points)
        return gram

    # Other losses.

    @cached_property
    def logistic(self) -> losses.Rival:
        return losses.minimise(losses.logistic, self.x, self.y, self._scene.settings.C)

    @cached_property
    def squares(self) -> losses.Rival:
        return losses.minimise(losses.squared, self.x, self.y, self._scene.settings.C)

    @property
    def loss(self) -> losses.Charges:
        return losses.charges(float(np.clip(self._probe[0], -2, 3)))

    # Judging a model, as the Judge tab does.

    @property
    def test_y(self) -> Floats:
        return np.where(self._held_out[0] == self._scene.points.y[self.y.argmax()], 1.0, -1.0)

    @property
    def test_f(self) -> Floats:
        return self._model.decision(self._scene.points.X_test)[:, 0]

    @property
    def auc(self) -> float:
        if (curve := metrics.roc(self.test_y > 0, self.test_f)) is None:
            raise InputError("This step needs test points of both classes.")
        return curve.auc

    @cached_property
    def judged(self) -> Judgement:
        points, (truth, predicted) = self._scene.points, self._held_out
        training, test = (points.X, points.y), (points.X_test, truth)
        if (judgement := judge_test(self._scene.settings, training, test, predicted)) is None:
            raise InputError("This step needs test points that are not copies of others.")
        return judgement

    @cached_property
    def search(self) -> Finding:
        X, y, settings = self.x, self._scene.points.y, self._scene.settings
        folds, grid = split_rows(y, settings, _FOLDS, X), grid_for(X, y, settings)
        *_, finding = find_best(X, y, settings, folds, grid, self._should_stop)
        return finding

    @cached_property
    def tuned(self) -> Self:
        """The facts with the settings that the search chose."""
        assert self.search.best
        return self.at(**dict(self.search.best.candidate.applied_to(self._scene.settings)))

    # The figures.

    @property
    def _probe(self) -> Floats:
        if self._scene.probe is None:
            raise InputError("This step needs a probe.", "probe")
        return np.array(self._scene.probe)

    def pushed(self, distance: float) -> lagrange.Optimum:
        """The bowl's optimum with the constraint pushed `distance` further in."""
        wall = self._scene.held_line.shifted(distance)
        return lagrange.solve(wall, equality=self.step.figure == "equality")

    @property
    def optimum(self) -> lagrange.Optimum:
        return self.pushed(0)

    @property
    def spot(self) -> lagrange.Spot:
        """The bowl at the point of the constraint nearest to the probe."""
        wall = self._scene.held_line
        return lagrange.spot(wall, wall.foot(self._probe))

    @property
    def street(self) -> street.Street:
        return street.measure(self._scene.held_line, self.x, self.y)

    @property
    def probe(self) -> Projection:
        if not self.norm:
            raise InputError("There is no boundary, because w is 0.")
        boundary, x = Line(self.w / self.norm, -self.b / self.norm), self._probe
        return Projection(x, self.f_at(x), boundary.foot(x), float(boundary.distance(x)))

    @property
    def probed(self) -> float:
        """f at the probe, with any kernel."""
        return self.f_at(self._probe)
