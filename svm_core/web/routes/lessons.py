"""`POST /api/lessons`, `/api/lessons/step` and `/api/lessons/judge`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from svm_core.errors import InputError
from svm_core.lessons.exercise import Exercise, Verdict
from svm_core.lessons.figures import COVERING, Mark
from svm_core.lessons.library import LessonError, Library, read_folder
from svm_core.lessons.scene import Figure, Pair, Points, Scene
from svm_core.lessons.schema import Attempt
from svm_core.settings import Settings
from svm_core.web.api.endpoint import EXAMPLE_POINTS, endpoint
from svm_core.web.assets import PAGE_ROOT
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.requests import Schema, TrainingData

FOLDER = PAGE_ROOT / "static" / "lessons"

Slug = Annotated[str, Field(max_length=100)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Position = Annotated[list[Coordinate], Field(min_length=2, max_length=2)]
Handles = Annotated[list[Position], Field(min_length=2, max_length=2)]


class LessonsRequest(Schema):
    """An empty object."""


class StepTitle(Schema):
    id: str
    title: str


class LessonTitle(StepTitle):
    summary: str
    steps: list[StepTitle]


class LessonsAnswer(Schema):
    lessons: list[LessonTitle]
    faults: list[str] = Field(description="One for each file that could not be read.")


class StepRequest(Schema):
    lesson: Slug
    step: Slug


_EXAMPLE_STEP = {"lesson": "sgd", "step": "gap"}


class StepScene(Schema):
    """The training points come first, then the test points."""

    X: list[list[float]]
    y: list[float]
    test: list[bool]
    settings: Settings
    line: Handles | None
    probe: Position | None
    answer: float | None
    range: Handles | None = Field(description="The ends of each axis; null to fit the points.")
    equal: bool = Field(description="Whether the axes share a scale.")


class StepAnswer(Schema):
    """`text`, `ask` and `choices` are HTML with MathML."""

    text: str
    ask: str
    choices: list[str]
    kind: Literal["choice", "number", "action"]
    controls: list[str]
    figure: Figure | None
    cover: Handles | None = Field(description="The box of a figure that replaces the plane.")
    view: dict[str, str]
    start: StepScene
    right: StepScene


class JudgeRequest(StepRequest):
    playground: TrainingData
    line: Handles | None = None
    probe: Position | None = None
    answer: Coordinate | None = Field(None, description="A number, or a choice counted from 1.")
    solved: bool = Field(False, description="Keep the explanation up, whatever the answer.")


class JudgeAnswer(Schema):
    """`feedback` and `live` are HTML with MathML."""

    passed: bool
    feedback: str
    live: str
    marks: list[Mark]
    obstacle: str | None = Field(description="Why the step cannot be judged as things stand.")


@endpoint("/api/lessons", request=LessonsRequest, response=LessonsAnswer)
def list_lessons(_: LessonsRequest, __: Job) -> LessonsAnswer:
    """List the lessons and their steps."""
    library = _library()
    lessons = [
        LessonTitle(
            id=file.id,
            title=file.lesson.title,
            summary=file.lesson.summary,
            steps=[StepTitle(id=step.id, title=step.title) for step in file.lesson.steps],
        )
        for file in library.files.values()
    ]
    return LessonsAnswer(lessons=lessons, faults=library.faults)


@endpoint("/api/lessons/step", request=StepRequest, response=StepAnswer, example=_EXAMPLE_STEP)
def open_step(body: StepRequest, job: Job) -> dict[str, object]:
    """Give a step's text, its example and its worked answer."""
    with _exercise(body, job) as exercise:
        step = exercise.step
        return {
            "text": exercise.render(step.text),
            "ask": exercise.render(step.ask),
            "choices": [exercise.render(choice.text) for choice in step.choices],
            "kind": step.kind,
            "controls": step.controls,
            "figure": step.figure,
            "cover": COVERING.get(step.figure) if step.figure else None,
            "view": step.view.model_dump(exclude_none=True),
            "start": _describe(exercise, exercise.start, Attempt()),
            "right": _describe(exercise, exercise.right, step.right),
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
    points = Points(data.inputs, data.targets, data.test_inputs, data.test_targets)
    line = (_pair(body.line[0]), _pair(body.line[1])) if body.line else None
    scene = Scene(points, data.settings, line, _pair(body.probe) if body.probe else None)
    with _exercise(body, job) as exercise:
        return exercise.judge(scene, body.answer, solved=body.solved)


def _pair(position: list[float]) -> Pair:
    return position[0], position[1]


def _library() -> Library:
    return read_folder(FOLDER)


@contextmanager
def _exercise(body: StepRequest, job: Job) -> Iterator[Exercise]:
    file = _library().files.get(body.lesson)
    if file is None:
        raise InputError("There is no such lesson.", "lesson")
    step = next((step for step in file.lesson.steps if step.id == body.step), None)
    if step is None:
        raise InputError("The lesson has no such step.", "step")

    def never_stop_short() -> bool:
        """A model cut off by the deadline would be judged as if it were the reader's."""
        job.give_way_or_refuse()
        return False

    try:
        yield Exercise(file, step, never_stop_short)
    except LessonError as fault:
        raise InputError(str(fault), "lesson") from fault


def _describe(exercise: Exercise, scene: Scene, attempt: Attempt) -> dict[str, object]:
    points = scene.points
    return {
        "X": points.X.tolist() + points.X_test.tolist(),
        "y": points.y.tolist() + points.y_test.tolist(),
        "test": [False] * len(points.y) + [True] * len(points.y_test),
        "settings": scene.settings,
        "line": scene.line,
        "probe": scene.probe,
        "answer": exercise.answer_of(attempt),
        "range": None if attempt.stretch else exercise.example.range,
        "equal": scene.settings.task == "classification" and not attempt.stretch,
    }
