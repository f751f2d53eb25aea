"""A search as a stream of records, which ends with what it has when the deadline comes."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from svm_core.errors import OutOfTimeError
from svm_core.model import Decide
from svm_core.web.answers.scoring import decision_in_slices
from svm_core.web.scheduling.job import Job

Result = TypeVar("Result")

# A record for each result would cost more than computing the result does.
_BATCH_SECONDS = 0.05


def decide_for(job: Job) -> Decide:
    """Predicts in slices. At the deadline it ends the search that `batches` is reading."""

    def give_way() -> None:
        if job.give_way_or_stop():
            raise OutOfTimeError

    return partial(decision_in_slices, pause=give_way)


def batches(results: Iterable[Result]) -> Iterator[list[Result]]:
    """The results a few at a time, the first of them at once."""
    batch: list[Result] = []
    due = 0.0
    with suppress(OutOfTimeError):
        for result in results:
            batch.append(result)
            if time.monotonic() >= due:
                yield batch
                batch, due = [], time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch


def search_records(
    plan: Mapping[str, object],
    count: int,
    results: Iterable[Result],
    summarise: Callable[[list[Result]], Mapping[str, object]] = lambda _: {},
) -> Iterator[dict[str, object]]:
    """The plan, then the results a few at a time, then the whole. Both carry a summary so far."""
    plan = {**plan, "count": count}
    gathered: list[Result] = []
    yield {"type": "start", **plan}
    for batch in batches(results):
        gathered += batch
        yield {"type": "results", "results": batch, **summarise(gathered)}
    status = "complete" if len(gathered) == count else "stopped"
    yield {"type": "done", **plan, "status": status, "results": gathered, **summarise(gathered)}
