"""What searches share: the values they try, their limits, and the shape of their stream."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from svm_core.analysis.ladders import Parameter, is_valid, ladder
from svm_core.errors import InputError
from svm_core.web.schemas.limits import LIMITS, require_at_most
from svm_core.web.schemas.requests import Number, Schema, TrainingData

Values = Annotated[list[Number], Field(min_length=1, max_length=LIMITS.search_values)]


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
    return checked_values(parameter, given, field)


def checked_values(parameter: Parameter, given: list[float], field: str) -> list[float]:
    for value in given:
        if not is_valid(parameter, value):
            message = f"{field} holds {value:g}, which is out of range for {parameter}."
            raise InputError(message, field)
    return sorted(set(given))


def require_affordable(body: TrainingData, n_fits: int, field: str) -> None:
    """Refuse a search that is too large, by itself or for so many points."""
    require_at_most(n_fits, LIMITS.search_fits, "models in the search", field)
    require_at_most(n_fits * len(body.X), LIMITS.search_rows, "models × points", field)


def records_of(
    plan: type[Schema], progress: type[Schema], answer: type[Schema]
) -> list[type[BaseModel]]:
    """The three records of a search's stream: `start`, `results` and `done`."""
    bases = {"start": plan, "results": progress, "done": answer}
    name = answer.__name__.removesuffix("Answer")
    literal: Any = Literal
    return [
        create_model(name + kind.title(), __base__=base, type=(literal[kind], ...))
        for kind, base in bases.items()
    ]
