"""Holds a lesson to its word: `python -m svm_core.lessons.proofread FILE...`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from svm_core.lessons.exercise import Exercise
from svm_core.lessons.library import LessonError, LessonFile, read_file
from svm_core.lessons.schema import Step


def faults_of_step(file: LessonFile, step: Step) -> list[str]:
    """Each claim that the solver denies, and each way in which the question is not a fair one."""
    try:
        return [f"{file.name}: step {step.id}: {fault}" for fault in _faults(Exercise(file, step))]
    except LessonError as fault:
        return [str(fault)]


def _faults(exercise: Exercise) -> Iterator[str]:
    step = exercise.step
    for source in (step.text, step.ask, *(choice.text for choice in step.choices)):
        exercise.render(source)
    for words, claim in step.claims.items():
        if not exercise.holds(claim):
            yield f"the solver denies that {words}"
    if step.choices and sum(exercise.holds(choice.holds) for choice in step.choices) != 1:
        yield "exactly one choice must hold"
    for name, verdict, should_pass in (
        ("the opening state", exercise.judge(exercise.start, None), False),
        ("the wrong answer", exercise.judge(exercise.wrong, exercise.answer_of(step.wrong)), False),
        ("the right answer", exercise.judge(exercise.right, exercise.answer_of(step.right)), True),
    ):
        if verdict.obstacle:
            yield f"{name} cannot be judged: {verdict.obstacle}"
        elif verdict.passed != should_pass:
            yield f"{name} {'passes' if verdict.passed else 'fails'}"


def faults_of_file(path: Path) -> list[str]:
    try:
        file = read_file(path)
    except LessonError as fault:
        return [str(fault)]
    return [fault for step in file.lesson.steps for fault in faults_of_step(file, step)]


def main() -> int:
    parser = argparse.ArgumentParser(description="Check lesson files against the solver.")
    parser.add_argument("files", nargs="+", type=Path)
    faults = [fault for path in parser.parse_args().files for fault in faults_of_file(path)]
    print("\n".join(faults) or "Every claim holds, and every check can pass and fail.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
