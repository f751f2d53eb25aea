"""Holds a lesson to its word: `python -m svm_core.lessons.proofread FILE...`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from math_core import LatexError, LatexToMathML

from svm_core.errors import InputError
from svm_core.lessons.exercise import Exercise
from svm_core.lessons.library import LessonError, LessonFile, read_file
from svm_core.lessons.schema import Step
from svm_core.lessons.text import formulas_in

_LATEX = LatexToMathML(fancy_error=False)


def faults_of_step(file: LessonFile, step: Step, students: int = 20) -> list[str]:
    """Each claim that the solver denies, and each way in which the question is not a fair one.

    Where numbers vary, they are tried for that many `students` too, until one finds a fault.
    """
    for variant in (None, *(f"student {number}" for number in range(students) if step.vary)):
        exercise = Exercise(file, step, variant=variant)
        place = f"{file.name}: step {step.id}: "
        try:
            faults = [place + fault for fault in _faults(exercise)]
        except LessonError as fault:
            faults = [str(fault)]
        except (LatexError, InputError) as fault:
            faults = [f"{place}{fault}"]
        if faults:
            drawn = exercise.step.model_dump(include={"move", "given", "settings", "line", "scale"})
            return [*faults, f"{place}that was with {drawn}"] if variant else faults
    return []


def _typeset(*pieces: str) -> None:
    """The page does the real typesetting. This raises if a formula is malformed."""
    for formula in formulas_in("".join(pieces)):
        _LATEX.convert_with_local_state(formula, displaystyle=True)


def _faults(exercise: Exercise) -> Iterator[str]:
    step, start = exercise.step, exercise.start
    _typeset(*map(exercise.render, (step.text, step.ask, *(each.text for each in step.choices))))
    for words, claim in step.claims.items():
        if not exercise.holds(claim):
            yield f"the solver denies that {words}"
    if step.choices and sum(exercise.holds(choice.holds) for choice in step.choices) != 1:
        yield "exactly one choice must hold"
    wrong, right = (start, start) if step.is_about_its_start else (exercise.wrong, exercise.right)
    answer = exercise.answer_of(step.right)
    for name, verdict, should_pass in (
        ("the opening state", exercise.judge(start, None), False),
        ("the wrong answer", exercise.judge(wrong, exercise.answer_of(step.wrong)), False),
        ("the right answer", exercise.judge(right, answer), True),
        ("the state after it", exercise.judge(exercise.right, answer, solved=True), True),
    ):
        _typeset(verdict.live, verdict.feedback)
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
