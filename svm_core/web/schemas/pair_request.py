"""The base of requests that are about one of a model's machines."""

from typing import Self

from pydantic import Field, model_validator

from svm_core.errors import InputError
from svm_core.web.schemas.requests import TrainingData


class PairRequest(TrainingData):
    """Points and settings, and which machine is meant where there are more than two classes."""

    pair: int = Field(0, ge=0, description="The index of the machine that is meant.")

    @model_validator(mode="after")
    def _pair_exists(self) -> Self:
        if self.pair >= self.n_machines:
            message = f"pair must be less than {self.n_machines}, the number of pairs."
            raise InputError(message, "pair")
        return self
