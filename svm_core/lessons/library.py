"""The lessons in a folder: every `.toml` file, in order of name."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from svm_core.errors import InputError
from svm_core.lessons.schema import SLUG, Lesson, Step


class LessonError(Exception):
    """A fault in a lesson's file, which its message names."""


@dataclass(frozen=True)
class LessonFile:
    id: str
    name: str
    lesson: Lesson


@dataclass(frozen=True)
class Library:
    files: dict[str, LessonFile]
    faults: list[str]

    def find(self, lesson: str, step: str) -> tuple[LessonFile, Step]:
        if (file := self.files.get(lesson)) is None:
            raise InputError(f"There is no lesson “{lesson}”.", "lesson")
        for candidate in file.lesson.steps:
            if candidate.id == step:
                return file, candidate
        raise InputError(f"The lesson “{lesson}” has no step “{step}”.", "step")


def read_folder(folder: Path) -> Library:
    """A broken file is reported and leaves the others usable."""
    library = Library({}, [])
    for path in sorted(folder.glob("*.toml")):
        try:
            file = read_file(path)
        except LessonError as fault:
            library.faults.append(str(fault))
            continue
        if (first := library.files.setdefault(file.id, file)) is not file:
            library.faults.append(f"{path.name}: {first.name} already has the id {file.id}")
    return library


def read_file(path: Path) -> LessonFile:
    named = re.fullmatch(rf"(?:\d+-)?({SLUG})", path.stem)
    if not named:
        raise LessonError(f"{path.name}: use only a-z, 0-9 and hyphens in the file's name")
    try:
        return LessonFile(named[1], path.name, _parse(path.read_text(encoding="utf-8-sig")))
    except ValidationError as faults:
        raise LessonError(f"{path.name}: {'; '.join(map(_describe, faults.errors()))}") from faults
    except (OSError, ValueError) as fault:
        raise LessonError(f"{path.name}: {fault}") from fault


# Keyed by the text itself, so that an edited file shows without a restart.
@lru_cache(maxsize=128)
def _parse(text: str) -> Lesson:
    return Lesson.model_validate(tomllib.loads(text))


def _describe(fault: ErrorDetails) -> str:
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message
