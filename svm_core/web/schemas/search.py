"""What the map and the sweeps share: the values they try, their limits, and their stream."""

import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from svm_core.analysis.ladders import Parameter, ladder
from svm_core.errors import InputError
from svm_core.settings import Settings
from svm_core.web.schemas.limits import LIMITS, require_at_most
from svm_core.web.schemas.requests import Number, Schema, TrainingData

Values = Annotated[list[Number], Field(min_length=1, max_length=LIMITS.search_values)]

# A record for each result would cost more than computing the result does.
_BATCH_SECONDS = 0.05


class Planned(Schema):
    count: int = Field(description="How many results a complete search has.")


class Ended(Schema):
    status: Literal["complete", "stopped"] = Field(
        description="stopped: the deadline came first, and the later results are missing."
    )


def values_to_try(
    body: TrainingData,
    parameter: Parameter,
    given: list[float] | None,
    field: str,
    digits: tuple[int, ...],
) -> list[float]:
    """The distinct values of a request's `field` in increasing order, or else a ladder."""
    if given is None:
        return ladder(parameter, body.inputs, body.targets, body.settings, digits)
    for value in given:
        try:
            Settings.model_validate({parameter: value})
        except ValidationError:
            message = f"{field} holds {value:g}, which is out of range for {parameter}."
            raise InputError(message, field) from None
    return sorted(set(given))


def require_affordable(body: TrainingData, n_fits: int, field: str) -> None:
    """Refuse a search that is too large, by itself or for so many points."""
    require_at_most(n_fits, LIMITS.search_fits, "models in the search", field)
    require_at_most(n_fits * len(body.X), LIMITS.search_rows, "models × points", field)


def search_records(
    plan: Mapping[str, object], count: int, results: Iterable[object]
) -> Iterator[dict[str, object]]:
    """The plan, then the results a few at a time, then the whole."""
    plan = {**plan, "count": count}
    gathered: list[object] = []
    sent, due = 0, 0.0
    yield {"type": "start", **plan}
    for result in results:
        gathered.append(result)
        if time.monotonic() >= due:
            yield {"type": "results", "results": gathered[sent:]}
            sent, due = len(gathered), time.monotonic() + _BATCH_SECONDS
    status = "complete" if len(gathered) == count else "stopped"
    yield {"type": "done", **plan, "status": status, "results": gathered}
