"""The shape of a score that has been set against the constant guess."""

from typing import Literal

from pydantic import Field

from svm_core.analysis.judgement import Metric
from svm_core.web.schemas.requests import Schema


class Judgement(Schema):
    """A score on rows that the model has not seen, beside always giving the same answer."""

    metric: Metric
    score: float | None
    low: float | None = Field(description="The low end of its 95% interval.")
    high: float | None = Field(description="The high end; null if it is unbounded.")
    guess: int | float | str = Field(description="The commonest training class, or the mean.")
    guess_score: float | None = Field(description="The score of always answering `guess`.")
    verdict: Literal["better", "unclear", "no_better"] = Field(
        description="Against the guess. unclear: ahead of it, but perhaps by luck."
    )
    rows: int = Field(description="How many rows were scored.")
    repeats: int = Field(description="How many more were left out as copies of other rows.")
