"""Every shipped step, held against the solver."""

import pytest

from svm_core.lessons.exercise import Exercise
from svm_core.lessons.library import read_folder
from svm_core.lessons.proofread import faults_of_step
from svm_core.web.routes.lessons import FOLDER

LIBRARY = read_folder(FOLDER)
STEPS = [
    pytest.param(file, step, id=f"{file.id}/{step.id}")
    for file in LIBRARY.files.values()
    for step in file.lesson.steps
]


def test_every_file_is_read_and_the_course_is_in_order():
    course = ["lagrange", "street", "dual", "slack", "kernels", "sgd", "regression", "mistakes"]
    course += ["smo", "losses", "nu", "judging"]
    assert LIBRARY.faults == []
    assert [name for name in LIBRARY.files if name in course] == course


@pytest.mark.parametrize(("file", "step"), STEPS)
def test_claims_hold_and_the_check_can_both_pass_and_fail(file, step):
    assert faults_of_step(file, step, students=3) == []


NUMBERED = [case for case in STEPS if case.values[1].kind == "number"]


@pytest.mark.parametrize(("file", "step"), NUMBERED)
def test_students_get_different_numbers(file, step):
    exercises = [Exercise(file, step, variant=f"student {number}") for number in range(6)]
    assert len({exercise.answer_of(step.right) for exercise in exercises}) >= 3


@pytest.mark.slow
@pytest.mark.parametrize(("file", "step"), NUMBERED)
def test_every_variant_is_solvable(file, step):
    assert faults_of_step(file, step, students=200) == []
