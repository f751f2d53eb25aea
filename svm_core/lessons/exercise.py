"""One step, ready to be read and answered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from jinja2 import TemplateError
from math_core import LatexError

from svm_core.data import generate
from svm_core.errors import InputError
from svm_core.lessons import figures, text
from svm_core.lessons.facts import Facts
from svm_core.lessons.library import LessonError, LessonFile
from svm_core.lessons.names import FUNCTIONS, SETTINGS
from svm_core.lessons.scene import Pair, Points, Scene
from svm_core.lessons.schema import Attempt, Example, Step
from svm_core.settings import Settings

# What a slip in a lesson's expression or formula can raise.
_SLIPS = (
    TemplateError,
    LatexError,
    SyntaxError,
    ArithmeticError,
    LookupError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Verdict:
    """The step's answer to what the reader has on the screen. Text is HTML."""

    passed: bool
    feedback: str
    live: str
    marks: list[figures.Mark]
    obstacle: str | None
    """Plain text: why the step cannot be judged as things stand."""


class Exercise:
    def __init__(
        self, file: LessonFile, step: Step, should_stop: Callable[[], bool] = lambda: False
    ) -> None:
        self.step = step
        self.example = file.lesson.examples[step.example]
        self._place = f"{file.name}: step {step.id}"
        self._should_stop = should_stop
        self._facts: list[tuple[Scene, Facts]] = []

    @cached_property
    def start(self) -> Scene:
        step, example = self.step, self.example
        settings = Settings.model_validate(example.settings | step.settings)
        return Scene(self._moved(_points_of(example), step.move), settings, step.line, step.probe)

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
        """With `solved`, a number was right before: it stays so while the reader explores."""
        step = self.step
        if obstacle := self._obstacle(scene):
            return Verdict(False, "", "", [], obstacle)
        marks = self._name_tags(scene)
        try:
            with self._blaming_the_file(spare=(InputError,)):
                if step.figure:
                    marks += figures.draw(step.figure, scene, self._facts_of(scene))
                passed = solved or self._passes(scene, answer)
                names = self._names(scene, answer=answer, passed=passed)
                # A prediction is about the example, whatever the reader has since done to it.
                about = self._names(self.start) if step.choices else names
                feedback = text.render(step.explain if passed else step.hint, about)
                return Verdict(passed, feedback, text.render(step.live, names), marks, None)
        except InputError as error:
            return Verdict(False, "", "", marks, error.message)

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
        relabelled = scene.settings.task == "classification" and list(points.y) != list(given.y)
        if self.example.names and (points.X.shape != given.X.shape or relabelled):
            return "In this step you can move points, but not add, erase or flip them."
        # Otherwise erasing the awkward points would answer most questions about a setting.
        fixed = step.kind == "action" and not step.right.move
        if (fixed and not points.same_as(given)) or points.X.shape[1] != given.X.shape[1]:
            return "This question is about the step's own points."
        return None

    def _name_tags(self, scene: Scene) -> list[figures.Mark]:
        names = [] if self.step.figure in figures.COVERING else self.example.names
        position = scene.points.position
        return [
            figures.mark("dot", "name", [position(row)], name) for row, name in enumerate(names)
        ]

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
            if replace(known, points=scene.points) == scene and known.points.same_as(scene.points):
                return facts
        facts = Facts(scene, self.step.figure, self._should_stop)
        self._facts.append((scene, facts))
        return facts

    def _names(
        self, scene: Scene, answer: float | None = None, passed: bool = False
    ) -> text.LookUp:
        rows = {name: row for row, name in enumerate(self.example.names)}
        given = FUNCTIONS | rows | {"answer": answer, "passed": passed}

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


def _points_of(example: Example) -> Points:
    if example.data:
        drawn = generate(**example.data.model_dump())
        X, y, test = drawn.X, drawn.y, drawn.test
        return Points(X[~test], y[~test], X[test], y[test])
    table = np.array(example.points)
    return Points(table[:, :-1], table[:, -1], table[:0, :-1], table[:0, -1])
