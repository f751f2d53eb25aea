"""Which iterates are worth showing. Looking at them never alters the solver's path.

Nearly all that can be seen happens early, so an iterate becomes a frame when f has changed enough
since the last one. Later only the KKT conditions settle, and frames come as the run grows longer.
"""

import math
from collections.abc import Iterator

import numpy as np

from svm_core.arrays import Floats
from svm_core.model import Model
from svm_core.training.loop import Training

MOST_FRAMES = 100

_VISIBLE_CHANGE = 0.05  # in f, as a share of its size
_SETTLING_GROWTH = 0.3  # in the number of updates, after which there is a frame whatever f did
# A look costs a pass over the points, so past this many updates not every one gets a look.
_WATCHED_SINGLY = 200
_GROWTH_BETWEEN_LOOKS = 1 / 16
# This share of the frames is kept for even steps towards SGD's cap, to show a long run's progress.
_MILESTONES = 0.2


def watch(training: Training, most: int = MOST_FRAMES) -> Iterator[Model]:
    """At most `most` iterates, from the untrained model on, and then the final model."""
    if most and training.active:
        yield from _frames(training, most)
    yield training.finish()


def _frames(training: Training, most: int) -> Iterator[Model]:
    sparsity, milestones = MOST_FRAMES / most, int(_MILESTONES * most)
    allowance = most - milestones
    milestone_gap = max(run.cap for run in training.runs) // (milestones + 1) + 1
    yield training.frame()
    shown, shown_at, used = _decisions(training), 0, 1
    updates, milestone = 0, milestone_gap
    earliest = _earliest(0, used / allowance, sparsity)
    while True:
        look = updates + 1
        if updates * sparsity >= _WATCHED_SINGLY:
            look += int(updates * sparsity * _GROWTH_BETWEEN_LOOKS)
        training.advance(math.ceil(min(max(look, earliest), milestone)), whole_epochs=True)
        if not training.active:
            return
        updates, decisions = max(run.updates for run in training.runs), _decisions(training)
        much_longer = updates > shown_at * (1 + _SETTLING_GROWTH * sparsity)
        if updates >= milestone:
            milestone = milestone_gap * (updates // milestone_gap + 1)
        elif much_longer or _differ(decisions, shown, sparsity):
            used += 1
        else:
            continue
        yield training.frame()
        shown, shown_at = decisions, updates
        earliest = _earliest(updates, used / allowance, sparsity)


def step_through(training: Training, pair: int, first: int, count: int) -> Iterator[Model]:
    """The iterates after `first`, `first` + 1, … updates of machine `pair`, while it goes on."""
    for updates in range(first, first + count) if training.runs else ():
        training.advance(updates)
        run = training.runs[pair]
        # A run that stops short falls back on its best iterate, which is an earlier one.
        if run.updates != updates or run.stop_reason in ("deadline", "precision"):
            return
        yield training.frame()


def _earliest(updates: int, share_used: float, sparsity: float) -> float:
    """Nobody knows how long the run will be, so the gaps widen as the frames are used up."""
    if share_used >= 1:
        return math.inf
    return float(updates * (1 + share_used**5) ** (2 * sparsity) + sparsity - 1)


def _decisions(training: Training) -> Floats:
    return np.concatenate([run.iterate.values + run.iterate.intercept for run in training.runs])


def _differ(now: Floats, before: Floats, sparsity: float) -> bool:
    change = now - before
    return bool(change @ change > _VISIBLE_CHANGE**2 * sparsity * (now @ now))
