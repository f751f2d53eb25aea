"""What a model can be asked to learn. Code asks a task about itself, and never compares names."""

from dataclasses import dataclass
from typing import Literal

TaskName = Literal["classification", "regression", "one_class"]


@dataclass(frozen=True)
class Task:
    name: TaskName
    has_classes: bool = False  # y holds labels, and there is a machine for each pair of them
    numeric_targets: bool = False  # y holds numbers, which f should come near

    @property
    def has_targets(self) -> bool:
        return self.has_classes or self.numeric_targets


CLASSIFICATION = Task("classification", has_classes=True)
REGRESSION = Task("regression", numeric_targets=True)
ONE_CLASS = Task("one_class")  # find a region that holds most of the points

TASKS: dict[str, Task] = {task.name: task for task in (CLASSIFICATION, REGRESSION, ONE_CLASS)}
