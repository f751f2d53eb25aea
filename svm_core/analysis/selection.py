"""Finding the best model for a table, and an estimate of its score that the search cannot flatter.

The best of many cross-validated scores is partly luck. So the whole search is run again without
each fold in turn, and only that search's choice is scored on the fold: nested cross-validation.
The inner searches use the same folds, so a model trained without folds i and j serves two of them.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.folds import Fold, Split
from svm_core.analysis.grid import Candidate, Grid
from svm_core.analysis.judgement import Judgement, judge, metric_for, score
from svm_core.analysis.tuning import Cell, mean_and_spread, simplest_near_best
from svm_core.arrays import Floats
from svm_core.errors import InputError, OutOfTimeError
from svm_core.model import Decide, Model
from svm_core.settings import Settings

FEWEST_FOLDS = 3  # one to score on, one to choose by and one to train on
_MOST_WIDENINGS = 4


@dataclass(frozen=True, kw_only=True)
class Contender(Cell):
    """A candidate with its cross-validated score."""

    kernel: str
    epsilon: float | None

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.kernel, self.gamma, self.epsilon, self.C)


@dataclass(frozen=True)
class Finding:
    """What the search knows so far. It is complete once it has its `estimate`."""

    fits: int = 0
    planned: int = 0  # grows as the grid is widened
    best: Contender | None = None
    rivals: tuple[Contender, ...] = ()  # each other kernel's best
    widened: tuple[str, ...] = ()  # the parameters whose range was extended
    at_edge: tuple[str, ...] = ()  # those at the end of their range even so
    estimate: Judgement | None = None


def find_best(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    splits: Sequence[Split],
    grid: Grid,
    should_stop: Callable[[], bool] = lambda: False,
    decide: Decide = Model.decision,
    weights: Floats | None = None,
) -> Iterator[Finding]:
    """Findings as the work goes on, the last of them complete unless `should_stop` came to hold."""
    if len(splits) < FEWEST_FOLDS:
        raise InputError("The search needs at least three distinct rows of each class.", "y")
    return _Search(X, y, settings, splits, grid, should_stop, decide, weights).run()


class _Search:
    def __init__(
        self,
        X: Floats,
        y: NDArray[Any],
        settings: Settings,
        splits: Sequence[Split],
        grid: Grid,
        should_stop: Callable[[], bool],
        decide: Decide,
        weights: Floats | None,
    ) -> None:
        self._X, self._y, self._settings, self._grid = X, y, settings, grid
        self._should_stop, self._decide, self._weights = should_stop, decide, weights
        self._metric = metric_for(settings)
        self._held = [held for _, held in splits]
        # For each candidate and the folds that it was trained without: its predictions for each.
        self._predicted: dict[tuple[Candidate, frozenset[int]], dict[int, NDArray[Any]]] = {}
        self._stopped: set[tuple[Candidate, frozenset[int]]] = set()
        self._refused: set[Candidate] = set()
        self.finding = Finding(planned=planned_fits(grid, len(splits)))

    def run(self) -> Iterator[Finding]:
        with suppress(OutOfTimeError):
            yield from self._recommend()
            yield from self._estimate()

    def _recommend(self) -> Iterator[Finding]:
        best, contenders, grid = yield from self._choose(frozenset())
        kernels = [kernel for kernel in grid.axes if kernel != best.kernel]
        rivals = (self._simplest([c for c in contenders if c.kernel == k]) for k in kernels)
        self.finding = replace(
            self.finding,
            best=best,
            rivals=tuple(filter(None, rivals)),
            widened=grid.widened,
            at_edge=grid.edges(best.candidate),
        )
        yield self.finding

    def _estimate(self) -> Iterator[Finding]:
        predictions = []
        for fold in range(len(self._held)):
            choice, _, _ = yield from self._choose(frozenset([fold]))
            yield from self._fit([choice.candidate], frozenset([fold]))
            predictions.append(self._predicted[choice.candidate, frozenset([fold])][fold])
        truth = self._y[np.concatenate(self._held)]
        estimate = judge(self._metric, truth, truth, np.concatenate(predictions))
        self.finding = replace(self.finding, planned=self.finding.fits, estimate=estimate)
        yield self.finding

    def _choose(
        self, unseen: frozenset[int]
    ) -> Generator[Finding, None, tuple[Contender, list[Contender], Grid]]:
        """One whole search, which never looks at the `unseen` folds."""
        folds = [fold for fold in range(len(self._held)) if fold not in unseen]
        grid, widenings = self._grid, 0
        incumbent: list[Contender] = []
        while True:
            candidates = grid.candidates()
            for fold in folds:
                yield from self._fit(candidates, unseen | {fold})
            usable = (each for each in candidates if each not in self._refused)
            contenders = [self._contender(each, unseen, folds) for each in usable]
            # It wins near ties, or the search would drift along a ridge of equal models.
            best = self._simplest(incumbent + contenders, len(folds))
            if best is None:
                raise InputError("Every model in this grid would overflow. Lower γ.", "degree")
            if widenings == _MOST_WIDENINGS or not grid.edges(best.candidate):
                return best, contenders, grid
            grid, widenings, incumbent = grid.wider_around(best.candidate), widenings + 1, [best]

    def _simplest(self, contenders: list[Contender], folds: int = 0) -> Contender | None:
        return simplest_near_best(contenders, self._metric, folds or len(self._held))

    def _contender(self, of: Candidate, unseen: frozenset[int], folds: list[int]) -> Contender:
        keys = {fold: (of, unseen | {fold}) for fold in folds}
        scores = [
            score(self._metric, self._y[self._held[fold]], self._predicted[key][fold])
            for fold, key in keys.items()
        ]
        stopped = len(self._stopped.intersection(keys.values()))
        return Contender(
            of.C, of.gamma, *mean_and_spread(scores), stopped, kernel=of.kernel, epsilon=of.epsilon
        )

    def _fit(self, candidates: list[Candidate], without: frozenset[int]) -> Iterator[Finding]:
        """Train any that have not yet been trained without these folds."""
        missing = [each for each in candidates if (each, without) not in self._predicted]
        if not missing:
            return
        held = [self._held[fold] for fold in without]
        others = [rows for fold, rows in enumerate(self._held) if fold not in without]
        split = np.sort(np.concatenate(others)), np.concatenate(held)
        fold = Fold(self._X, self._y, split, self._settings, self._decide, self._weights)
        known = set(self._grid.candidates())
        unplanned = sum(each not in known for each in missing)
        self.finding = replace(self.finding, planned=self.finding.planned + unplanned)
        for candidate in missing:
            try:
                model = fold.fit(candidate.applied_to(self._settings), self._should_stop)
            except InputError as error:
                if error.field != "degree":  # only an overflow is the fault of this one alone
                    raise
                self._refused.add(candidate)
                continue
            if model.stop_reason == "deadline" or self._should_stop():
                raise OutOfTimeError
            if model.status != "converged":
                self._stopped.add((candidate, without))
            parts = np.split(fold.predicted, [len(held[0])])
            self._predicted[candidate, without] = dict(zip(without, parts, strict=False))
            self.finding = replace(self.finding, fits=self.finding.fits + 1)
            yield self.finding


def planned_fits(grid: Grid, folds: int) -> int:
    """Each candidate is trained without each fold, and without each pair of folds."""
    return len(grid.candidates()) * folds * (folds + 1) // 2
