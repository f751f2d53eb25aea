"""What a lesson file may hold. docs/lessons.md describes it for teachers."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from svm_core.data import DatasetOptions
from svm_core.data.bundled import BUNDLED
from svm_core.data.datasets import GENERATED, SplitOptions
from svm_core.lessons.line import Line
from svm_core.lessons.names import KNOWN_NAMES
from svm_core.lessons.scene import Figure, Pair
from svm_core.lessons.text import names_in_expression, names_in_text
from svm_core.settings import Settings
from svm_core.tasks import TASKS, Task

SLUG = r"[a-z0-9]+(?:-[a-z0-9]+)*"


def _valid_settings(changes: dict[str, Any]) -> dict[str, Any]:
    Settings.model_validate(changes)
    return changes


def _valid_line(handles: tuple[Pair, Pair]) -> tuple[Pair, Pair]:
    Line.through(handles)
    return handles


SomeSettings = Annotated[dict[str, Any], AfterValidator(_valid_settings)]
Handles = Annotated[tuple[Pair, Pair], AfterValidator(_valid_line)]
Span = tuple[int, int] | Pair | tuple[Pair, Pair]
ReportPart = Literal["scores", "kkt", "objective", "charts", "nu_bounds"]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Generated(DatasetOptions):
    name: str

    @field_validator("name")
    @classmethod
    def _exists(cls, name: str) -> str:
        if name not in GENERATED:
            raise ValueError(f"choose one of {', '.join(GENERATED)}")
        return name


class RealTable(SplitOptions):
    """A bundled set with all of its columns, and ways to spoil it for a lesson's sake."""

    name: Literal[tuple(BUNDLED)]  # type: ignore[valid-type]
    rows: int | None = Field(None, ge=8)
    positives: int | None = Field(None, ge=2)
    copies: int = Field(1, ge=1, le=5)
    shuffled: bool = False


class Example(Table):
    """Points, written out, generated or from a table, and how to train on them."""

    points: list[list[float]] = []
    data: Generated | None = None
    table: RealTable | None = None
    names: list[Annotated[str, Field(pattern=r"^[A-Z]$")]] = []
    settings: SomeSettings = {}
    range: tuple[Pair, Pair] | None = None

    @property
    def task(self) -> Task:
        return TASKS[Settings.model_validate(self.settings).task]

    @model_validator(mode="after")
    def _has_usable_points(self) -> Self:
        if sum(map(bool, (self.points, self.data, self.table))) != 1:
            raise ValueError("give one of points, data and table")
        row = ["x", "t"] if self.task.numeric_targets else ["x1", "x2"]
        row += ["y"] if self.task.has_classes else []
        if any(len(point) != len(row) for point in self.points):
            raise ValueError(f"write each point as [{', '.join(row)}]")
        if len(self.names) > len(self.points):
            raise ValueError("there are more names than points written out")
        if taken := set(self.names) & KNOWN_NAMES:
            raise ValueError(f"{min(taken)} already means something, so it cannot name a point")
        return self


class Attempt(Table):
    """Something a reader might do: give an answer, change the playground, or both.

    An answer given as text is an expression, for a number that only the solver knows.
    """

    answer: float | str | None = None
    settings: SomeSettings = {}
    move: dict[str, Pair] = {}
    stretch: Pair | None = None
    line: Handles | None = None
    probe: Pair | None = None


class Choice(Table):
    text: str
    holds: str


class View(Table):
    tab: Literal["report", "inspector", "compare", "lift", "tune", "judge"] = "report"
    lift: Literal["decision", "squares"] | None = None
    search: Literal["map", "C", "gamma", "epsilon"] | None = None


class Step(Table):
    id: str = Field(pattern=f"^{SLUG}$")
    title: str
    example: str
    settings: SomeSettings = {}
    move: dict[str, Pair] = {}
    scale: float = Field(1, gt=0)
    given: dict[str, float] = {}
    vary: dict[str, Span] = {}
    pause: int = Field(0, ge=0, le=100_000)
    figure: Figure | None = None
    line: Handles | None = None
    probe: Pair | None = None
    view: View = View()
    report: list[ReportPart] | None = None
    controls: list[str] = []
    text: str
    live: str = ""
    ask: str
    choices: list[Choice] = []
    check: str | None = None
    hint: str
    explain: str
    right: Attempt
    wrong: Attempt
    claims: dict[str, str] = Field(min_length=1)

    @property
    def kind(self) -> Literal["choice", "number", "action"]:
        if self.choices:
            return "choice"
        return "action" if self.right.answer is None else "number"

    @property
    def is_about_its_start(self) -> bool:
        """Whether the question is put to the example as it opens, with nothing to change first."""
        only_answers = self.right == Attempt(answer=self.right.answer)
        return self.kind == "choice" or (self.kind == "number" and only_answers)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.choices) == bool(self.check):
            raise ValueError("give either choices or a check")
        numbers = range(1, len(self.choices) + 1)
        if self.choices and not all(each.answer in numbers for each in (self.right, self.wrong)):
            raise ValueError(f"right and wrong each need an answer from 1 to {len(numbers)}")
        if self.figure in {"equality", "inequality", "street"} and not self.line:
            raise ValueError(f"the {self.figure} figure needs a line")
        if self.figure in {"projection", "probe", "losses"} and not self.probe:
            raise ValueError(f"the {self.figure} figure needs a probe")
        if unknown := set(self.controls) - set(Settings.model_fields):
            raise ValueError(f"there is no control called {min(unknown)}")
        return self

    def names_used(self) -> set[str]:
        texts = [self.text, self.live, self.ask, self.hint, self.explain]
        texts += [choice.text for choice in self.choices]
        expressions = [self.check or "true", *self.claims.values()]
        expressions += [str(attempt.answer or 0) for attempt in (self.right, self.wrong)]
        expressions += [choice.holds for choice in self.choices]
        return set().union(*map(names_in_text, texts), *map(names_in_expression, expressions))


class Lesson(Table):
    title: str
    summary: str
    report: list[ReportPart] | None = None
    examples: dict[str, Example]
    steps: list[Step] = Field(min_length=1)

    @model_validator(mode="after")
    def _steps_refer_to_what_exists(self) -> Self:
        for step in self.steps:
            try:
                self._check_references(step)
            except ValueError as fault:
                raise ValueError(f"step {step.id}: {fault}") from fault
        return self

    def _check_references(self, step: Step) -> None:
        if sum(other.id == step.id for other in self.steps) > 1:
            raise ValueError("another step has the same id")
        if step.example not in self.examples:
            raise ValueError(f"there is no example called {step.example}")
        points = set(self.examples[step.example].names)
        if unknown := {*step.move, *step.right.move, *step.wrong.move} - points:
            raise ValueError(f"there is no point called {min(unknown)} to move")
        if unknown := step.names_used() - KNOWN_NAMES - points - set(step.given):
            raise ValueError(f"{min(unknown)} is not a known name")
        numbers = {"scale", *step.given, *Settings.model_fields}
        numbers |= {"rows", "positives"} if self.examples[step.example].table else set()
        for name, span in step.vary.items():
            positions = points | ({"line"} if step.line else set())
            if name not in (positions if isinstance(span[0], tuple) else numbers):
                raise ValueError(f"{name} cannot vary between {span[0]} and {span[1]}")
