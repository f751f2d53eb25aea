"""One step, ready to be read and answered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from jinja2 import TemplateError

from svm_core.errors import InputError
from svm_core.lazy import cached_property
from svm_core.lessons import figures, text
from svm_core.lessons.examples import points_of
from svm_core.lessons.facts import Facts
from svm_core.lessons.library import LessonError, LessonFile
from svm_core.lessons.marks import Mark, mark
from svm_core.lessons.names import FUNCTIONS, SETTINGS
from svm_core.lessons.scene import Pair, Points, Scene, Staging
from svm_core.lessons.schema import Attempt, Step
from svm_core.lessons.variants import varied
from svm_core.settings import Settings

# What a slip in a lesson's expression can raise.
_SLIPS = (
    TemplateError,
    SyntaxError,
    ArithmeticError,
    LookupError,
    TypeError,
    ValueError,
)
_STRAYED = "This question is about the example as it opened, and you have changed that."


@dataclass(frozen=True)
class Verdict:
    """The step's answer to what the reader has on the screen. Text is HTML."""

    passed: bool
    """Whether the answer is right for the screen as it is now."""
    feedback: str
    live: str
    marks: list[Mark]
    obstacle: str | None
    """Plain text: why the step cannot be judged as things stand."""


class Exercise:
    """With a `variant`, such as a student's name, the numbers that may vary follow from that."""

    def __init__(
        self,
        file: LessonFile,
        step: Step,
        should_stop: Callable[[], bool] = lambda: False,
        variant: str | None = None,
    ) -> None:
        example = file.lesson.examples[step.example]
        self.step, self.example = varied(step, example, variant) if variant else (step, example)
        self.report = file.lesson.report if step.report is None else step.report
        self._place = f"{file.name}: step {step.id}"
        self._should_stop = should_stop
        self._facts: list[tuple[Scene, Facts]] = []

    @cached_property
    def start(self) -> Scene:
        step, example = self.step, self.example
        settings = Settings.model_validate(example.settings | step.settings)
        points = self._moved(points_of(example).stretched(step.scale), step.move)
        return Scene(points, settings, step.line, step.probe)

    @cached_property
    def right(self) -> Scene:
        return self._after(self.step.right)

    @cached_property
    def wrong(self) -> Scene:
        return self._after(self.step.wrong)

    def render(self, source: str) -> str:
        """A piece of the step's text, about its own example."""
        with self._blaming_the_file():
            return text.render(source, self._names(self.start))

    def holds(self, expression: str) -> bool:
        """Whether something is true of the step's own example."""
        with self._blaming_the_file():
            return bool(text.evaluate(expression, self._names(self.start)))

    def answer_of(self, attempt: Attempt) -> float | None:
        """What a reader would type: a computed answer is rounded as the text rounds it."""
        if not isinstance(attempt.answer, str):
            return attempt.answer
        with self._blaming_the_file():
            return float(f"{text.evaluate(attempt.answer, self._names(self.start)):.3g}")

    def judge(self, scene: Scene, answer: float | None, *, solved: bool = False) -> Verdict:
        """With `solved`, the step was answered before, and the reader is free to explore."""
        step = self.step
        if obstacle := self._obstacle(scene):
            return Verdict(False, "", "", [], obstacle)
        marks = self._name_tags(scene)
        try:
            with self._blaming_the_file(spare=(InputError,)):
                if step.figure:
                    marks += figures.draw(step.figure, scene, self._facts_of(scene))
                strayed = self._has_strayed(scene, solved)
                passed = not strayed and self._passes(scene, answer)
                names = self._names(scene, answer=answer, passed=passed or solved)
                live = text.render(step.live, names)
                if strayed and not solved:
                    return Verdict(False, "", live, marks, _STRAYED)
                words = step.explain if passed else "" if solved else step.hint
                # A prediction's words are about the example, before it came true.
                feedback = text.render(words, self._names(self.start) if step.choices else names)
                return Verdict(passed, feedback, live, marks, None)
        except InputError as error:
            return Verdict(False, "", "", marks, error.message)

    def _has_strayed(self, scene: Scene, solved: bool) -> bool:
        """Whether the screen shows something other than what the question was about."""
        if not solved:
            return self.step.is_about_its_start and not scene.same_as(self.start)
        return bool(self.step.choices) and not any(map(scene.looks_like, (self.start, self.right)))

    def _passes(self, scene: Scene, answer: float | None) -> bool:
        step = self.step
        if step.check is None:
            picked = [choice for number, choice in enumerate(step.choices, 1) if number == answer]
            return any(self.holds(choice.holds) for choice in picked)
        if step.kind == "number" and answer is None:
            return False
        return bool(text.evaluate(step.check, self._names(scene, answer=answer)))

    def _obstacle(self, scene: Scene) -> str | None:
        """A change that would make the step's words untrue, or its question trivial."""
        step, points, given = self.step, scene.points, self.start.points
        open_to_change = {*step.controls, *step.right.settings, *step.wrong.settings}
        for name, field in Settings.model_fields.items():
            differs = getattr(scene.settings, name) != getattr(self.start.settings, name)
            if differs and name not in open_to_change:
                return f"This step keeps the setting “{field.title}” as it was."
        relabelled = self.example.task.has_classes and list(points.y) != list(given.y)
        recounted = (points.X.shape, points.X_test.shape) != (given.X.shape, given.X_test.shape)
        if self.example.names and (recounted or relabelled):
            return "In this step you can move points, but not add, erase or flip them."
        # Otherwise erasing the awkward points would answer most questions about a setting.
        fixed = not (step.is_about_its_start or step.right.move)
        fixed &= not (step.right.stretch and points.same_as(self.right.points))
        if (fixed and not points.same_as(given)) or points.X.shape[1] != given.X.shape[1]:
            return "This question is about the step's own points."
        return None

    def _name_tags(self, scene: Scene) -> list[Mark]:
        names = [] if self.step.figure in figures.COVERING else self.example.names
        position = scene.points.position
        return [mark("dot", "name", [position(row)], name) for row, name in enumerate(names)]

    def _moved(self, points: Points, moves: dict[str, Pair]) -> Points:
        for name, position in moves.items():
            points = points.moved(self.example.names.index(name), position)
        return points

    def _after(self, attempt: Attempt) -> Scene:
        scene = self.start.with_settings(attempt.settings)
        points = scene.points.stretched(attempt.stretch) if attempt.stretch else scene.points
        points = self._moved(points, attempt.move)
        line, probe = attempt.line or scene.line, attempt.probe or scene.probe
        return replace(scene, points=points, line=line, probe=probe)

    def _facts_of(self, scene: Scene) -> Facts:
        """Scenes that are alike share their facts, so that each is trained once."""
        for known, facts in self._facts:
            if known.same_as(scene):
                return facts
        staging = Staging(self.step.figure, self.step.pause, self.example.names)
        facts = Facts(scene, staging, self._should_stop)
        self._facts.append((scene, facts))
        return facts

    def _names(
        self, scene: Scene, answer: float | None = None, passed: bool = False
    ) -> text.LookUp:
        rows = {name: row for row, name in enumerate(self.example.names)}
        given = FUNCTIONS | rows | self.step.given | {"answer": answer, "passed": passed}

        def look_up(name: str) -> Any:
            if name in given:
                return given[name]
            if name in SETTINGS:
                return getattr(scene.settings, name)
            if name in {"start", "right", "wrong"}:
                return self._facts_of(getattr(self, name))
            return getattr(self._facts_of(scene), name)

        return look_up

    @contextmanager
    def _blaming_the_file(self, *, spare: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        try:
            yield
        except spare:
            raise
        except _SLIPS as slip:
            raise LessonError(f"{self._place}: {slip}") from slip
