"""`POST /api/lessons`, and under it `step`, `judge` and `mark`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from svm_core.errors import InputError
from svm_core.lessons.examples import columns_of
from svm_core.lessons.exercise import Exercise, Verdict
from svm_core.lessons.figures import COVERING
from svm_core.lessons.homework import Assignment, csv_line, mark_file, variant_for
from svm_core.lessons.library import LessonError, Library, read_folder
from svm_core.lessons.marks import Mark
from svm_core.lessons.scene import Figure, Pair, Points, Scene
from svm_core.lessons.schema import Attempt, ReportPart
from svm_core.settings import Settings
from svm_core.web.api.endpoint import EXAMPLE_POINTS, endpoint
from svm_core.web.assets import PAGE_ROOT
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.weighted_request import AnyTaskRequest

FOLDER = PAGE_ROOT / "static" / "lessons"

Slug = Annotated[str, Field(max_length=100)]
Name = Annotated[str, Field(max_length=200)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Position = Annotated[list[Coordinate], Field(min_length=2, max_length=2)]
Handles = Annotated[list[Position], Field(min_length=2, max_length=2)]


class LessonsRequest(Schema):
    """An empty object."""


class StepTitle(Schema):
    id: str
    title: str


class ListedStep(StepTitle):
    varies: bool = Field(description="Whether each student gets other numbers.")


class LessonTitle(StepTitle):
    summary: str
    steps: list[ListedStep]


class LessonsAnswer(Schema):
    lessons: list[LessonTitle]
    faults: list[str] = Field(description="One for each file that could not be read.")


class Homework(Schema):
    title: Name
    student: Name


class StepRequest(Schema):
    lesson: Slug
    step: Slug
    homework: Homework | None = Field(None, description="Gives that student's own numbers.")


_EXAMPLE_STEP = {"lesson": "sgd", "step": "gap"}


class StepScene(Schema):
    """The training points come first, then the test points."""

    X: list[list[float]]
    y: list[float] | list[str]
    test: list[bool]
    columns: list[str] = Field(description="A real table's inputs, and then its target.")
    settings: Settings
    line: Handles | None
    probe: Position | None
    answer: float | None
    range: Handles | None = Field(description="The ends of each axis; null to fit the points.")
    equal: bool = Field(description="Whether the axes share a scale.")


class StepAnswer(Schema):
    """`text`, `ask` and `choices` are HTML, with LaTeX in elements of class `math`."""

    text: str
    ask: str
    choices: list[str]
    kind: Literal["choice", "number", "action"]
    controls: list[str]
    figure: Figure | None
    cover: Handles | None = Field(description="The box of a figure that replaces the plane.")
    view: dict[str, str]
    report: list[ReportPart] | None = Field(description="The parts that it uses; null for all.")
    start: StepScene
    right: StepScene


class JudgeRequest(StepRequest):
    playground: AnyTaskRequest
    line: Handles | None = None
    probe: Position | None = None
    answer: float | None = Field(None, description="A number, or a choice counted from 1.")
    solved: bool = Field(False, description="The step was answered before.")


class JudgeAnswer(Schema):
    """`feedback` and `live` are HTML, like a step's text."""

    passed: bool
    feedback: str
    live: str
    marks: list[Mark]
    obstacle: str | None = Field(description="Why the step cannot be judged as things stand.")


class MarkRequest(Schema):
    link: str = Field(max_length=20_000, description="The assignment link.")
    name: str = Field(max_length=1000, description="The file's name.")
    text: str = Field(description="The hand-in.")


class MarkAnswer(Schema):
    table: list[list[str]] = Field(description="The header, and this file's row.")
    csv: list[str] = Field(description="The same two, as lines of a CSV file.")


@endpoint("/api/lessons", request=LessonsRequest, response=LessonsAnswer)
def list_lessons(_: LessonsRequest, __: Job) -> LessonsAnswer:
    """List the lessons and their steps."""
    library = _library()
    lessons = [
        LessonTitle(
            id=file.id,
            title=file.lesson.title,
            summary=file.lesson.summary,
            steps=[
                ListedStep(id=step.id, title=step.title, varies=bool(step.vary))
                for step in file.lesson.steps
            ],
        )
        for file in library.files.values()
    ]
    return LessonsAnswer(lessons=lessons, faults=library.faults)


@endpoint("/api/lessons/step", request=StepRequest, response=StepAnswer, example=_EXAMPLE_STEP)
def open_step(body: StepRequest, job: Job) -> dict[str, object]:
    """Give a step's text, its example and its worked answer."""
    with _exercise(body, job) as exercise:
        step, start = exercise.step, _describe(exercise, exercise.start, Attempt())
        right = _describe(exercise, exercise.right, step.right)
        return {
            "text": exercise.render(step.text),
            "ask": exercise.render(step.ask),
            "choices": [exercise.render(choice.text) for choice in step.choices],
            "kind": step.kind,
            "controls": step.controls,
            "figure": step.figure,
            "cover": COVERING.get(step.figure) if step.figure else None,
            "view": step.view.model_dump(exclude_none=True),
            "report": exercise.report,
            "start": start,
            "right": right | {"answer": None} if body.homework else right,
        }


@endpoint(
    "/api/lessons/judge",
    request=JudgeRequest,
    response=JudgeAnswer,
    memory=lambda body: body.playground.memory_bytes,
    example={**_EXAMPLE_STEP, "playground": {**EXAMPLE_POINTS, "kernel": "linear", "C": 10}},
)
def judge_step(body: JudgeRequest, job: Job) -> Verdict:
    """Solve what the reader has on the screen, and judge it."""
    data = body.playground
    if set(data.weights or ()) - {1}:
        return Verdict(False, "", "", [], "In a lesson every point keeps a weight of 1.")
    points = Points(data.inputs, data.targets, data.test_inputs, data.test_targets)
    line = (_pair(body.line[0]), _pair(body.line[1])) if body.line else None
    scene = Scene(points, data.settings, line, _pair(body.probe) if body.probe else None)
    with _exercise(body, job) as exercise:
        return exercise.judge(scene, body.answer, solved=body.solved)


@endpoint(
    "/api/lessons/mark",
    request=MarkRequest,
    response=MarkAnswer,
    example={"link": "#homework=1&steps=sgd/gap", "name": "empty.html", "text": ""},
)
def mark_hand_in(body: MarkRequest, job: Job) -> MarkAnswer:
    """Judge a hand-in's answers again, whatever it says of them."""
    job.give_way_or_refuse()
    library = _library()
    assignment = Assignment.from_link(body.link, library)
    row = mark_file(body.name, body.text, assignment, library, _never_stopping_short(job))
    table = [assignment.header, row]
    return MarkAnswer(table=table, csv=list(map(csv_line, table)))


def _pair(position: list[float]) -> Pair:
    return position[0], position[1]


def _library() -> Library:
    return read_folder(FOLDER)


def _never_stopping_short(job: Job) -> Callable[[], bool]:
    """A model cut off by the deadline would be judged as if it were the reader's."""

    def should_stop() -> bool:
        job.give_way_or_refuse()
        return False

    return should_stop


@contextmanager
def _exercise(body: StepRequest, job: Job) -> Iterator[Exercise]:
    file, step = _library().find(body.lesson, body.step)
    variant = variant_for(body.homework.title, body.homework.student) if body.homework else None
    try:
        yield Exercise(file, step, _never_stopping_short(job), variant)
    except LessonError as fault:
        raise InputError(str(fault), "lesson") from fault


def _describe(exercise: Exercise, scene: Scene, attempt: Attempt) -> dict[str, object]:
    points = scene.points
    return {
        "X": points.X.tolist() + points.X_test.tolist(),
        "y": points.y.tolist() + points.y_test.tolist(),
        "test": [False] * len(points.y) + [True] * len(points.y_test),
        "columns": columns_of(exercise.example),
        "settings": scene.settings,
        "line": scene.line,
        "probe": scene.probe,
        "answer": exercise.answer_of(attempt),
        "range": None if attempt.stretch else exercise.example.range,
        "equal": points.X.shape[1] == 2 and not attempt.stretch,
    }
