"""The named data sets, and the seeded split of any other points."""

from typing import Literal

import numpy as np
from pydantic import Field

from svm_core.data import Dataset, DatasetOptions, generate
from svm_core.data.datasets import NAMES, SplitOptions, split_points
from svm_core.tasks import TaskName
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.requests import Labels, Schema


class GenerateRequest(DatasetOptions):
    name: Literal[NAMES]  # type: ignore[valid-type]


class GenerateAnswer(Schema):
    X: list[list[float]]
    y: list[float] | list[str]
    test: list[bool] = Field(description="Whether each point is held out for testing.")
    task: TaskName
    columns: list[str] = Field(description="The names of the inputs.")
    target: str


class SplitRequest(SplitOptions):
    y: Labels
    task: TaskName = "classification"


class SplitAnswer(Schema):
    test: list[bool] = Field(description="Whether each point is held out for testing.")


@endpoint(
    "/api/generate", request=GenerateRequest, response=GenerateAnswer, example={"name": "moons"}
)
def generate_dataset(body: GenerateRequest, job: Job) -> Dataset:
    """Draw a generated set, or load a bundled one."""
    return generate(body.name, **body.model_dump(exclude={"name"}))


@endpoint("/api/split", request=SplitRequest, response=SplitAnswer)
def split(body: SplitRequest, job: Job) -> dict[str, object]:
    """Choose test points: the same share of each class, or of all points in regression."""
    return {"test": split_points(np.array(body.y), body.task, body)}
