"""Assignments, and the marking of hand-ins. A file's answers are read; its verdicts never are."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self
from urllib.parse import parse_qs

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from svm_core.data.spreadsheet_escaping import guard_formula
from svm_core.errors import InputError
from svm_core.lessons.exercise import Exercise
from svm_core.lessons.library import LessonError, Library
from svm_core.lessons.scene import Pair, Points, Scene
from svm_core.settings import Settings

_ANSWERS = re.compile(r'<script type="application/json" id="hand-in">([^<]*)</script>')


@dataclass(frozen=True)
class Assignment:
    title: str
    places: list[str]  # each is "lesson/step"

    @classmethod
    def from_link(cls, link: str, library: Library) -> Self:
        fields = parse_qs(link.strip().partition("#")[2])
        places = re.findall(r"[\w-]+/[\w-]+", fields.get("steps", [""])[0])
        if "homework" not in fields or not places:
            raise InputError("Give the whole assignment link, which holds “#homework=”.", "link")
        for place in places:
            library.find(*place.split("/"))
        return cls(fields["homework"][0], list(dict.fromkeys(places)))

    @property
    def header(self) -> list[str]:
        return ["File", "Student", "Mark", "Out of", *self.places, "Notes"]

    def unmarked(self, name: str, note: str) -> list[str]:
        return [name, *[""] * (len(self.header) - 2), note]


class _Read(BaseModel):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


class Work(_Read):
    """What was on the student's screen when they answered a step."""

    X: list[list[float]]
    y: list[float] | list[str]
    test: list[bool]
    settings: Settings
    line: tuple[Pair, Pair] | None = None
    probe: Pair | None = None
    answer: float | None = None

    @property
    def scene(self) -> Scene:
        points = Points.split(np.array(self.X), np.array(self.y), np.array(self.test, bool))
        return Scene(points, self.settings, self.line, self.probe)


class HandIn(_Read):
    version: Literal[1]
    title: str
    student: str = Field(min_length=1, max_length=200)
    answers: dict[str, Any]  # read one by one, so that a damaged answer costs only its own mark


def variant_for(title: str, student: str) -> str:
    return f"{title} / {student}"


def mark_file(
    name: str, text: str, assignment: Assignment, library: Library, check_time: Callable[[], bool]
) -> list[str]:
    """A row under the assignment's header. A step has 1, 0, or nothing if it has no answer."""
    found = _ANSWERS.search(text)
    try:
        hand_in = HandIn.model_validate_json(found[1] if found else "")
    except ValidationError:
        return assignment.unmarked(name, "This is not a hand-in as the playground saved it.")
    variant = variant_for(assignment.title, hand_in.student)
    notes = [] if hand_in.title == assignment.title else [f"It was made for “{hand_in.title}”."]
    marks = dict.fromkeys(assignment.places, "")
    for place in filter(hand_in.answers.__contains__, marks):
        exercise = Exercise(*library.find(*place.split("/")), check_time, variant)
        passed, obstacle = _judge(exercise, hand_in.answers[place])
        marks[place] = str(int(passed))
        notes += [f"{place}: {obstacle}"] if obstacle else []
    try:
        check_time()
    except InputError:
        # The judge gave up on some answer, which must not count as a wrong one.
        return assignment.unmarked(name, "Judging this file took too long, so it has no mark.")
    total = list(marks.values()).count("1")
    return [name, hand_in.student, str(total), str(len(marks)), *marks.values(), " ".join(notes)]


def _judge(exercise: Exercise, answer: Any) -> tuple[bool, str | None]:
    try:
        work = Work.model_validate(answer)
        scene = work.scene
    except (ValueError, IndexError):
        return False, "The answer is damaged."
    try:
        verdict = exercise.judge(scene, work.answer)
    except LessonError as fault:
        return False, str(fault)
    return verdict.passed, verdict.obstacle


def csv_line(cells: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(guard_formula, cells))
    return line.getvalue()
