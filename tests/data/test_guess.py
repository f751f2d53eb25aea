import pytest

from svm_core.data.guess import guess_columns
from svm_core.data.tables import read_table

CELLS = {
    "count": lambda row: row + 1,
    "key": lambda row: 1000 + 7 * row,
    "real": lambda row: row * row / 8,
    "grade": lambda row: 3 + row % 5,
    "flag": lambda row: row % 2,
    "word": lambda row: "abc"[row % 3],
    "name": lambda row: f"person{row}",
    "split": lambda row: "train" if row % 4 else "test",
    "many": lambda row: f"kind{row % 12}",
    "noise": lambda row: row * 7919 % 101,
    "serial": lambda row: 830_000 + 977 * row,
    "shift": lambda row: ["day", "night"][row % 2],
    "tray": lambda row: "xyzzyxxzy"[row % 9],
    "pitch": lambda row: 100 * (row % 12) + row,
    "same": lambda row: 7,
}


@pytest.mark.parametrize(
    ("columns", "task", "inputs", "target"),
    [
        ("a=real b=real c=flag", "classification", "a b", "c"),
        ("c=flag a=real b=real", "classification", "a b", "c"),
        ("kind=word isle=word a=real b=real sex=word year=grade", "classification", "a b", "kind"),
        ("rownames=count times=real accel=real", "regression", "times", "accel"),
        ("n=count a=real b=real c=word", "classification", "a b", "c"),
        ("a=real PatientID=key b=real quality=grade", "classification", "a b", "quality"),
        ("x=count t=real", "regression", "x", "t"),
        ("x=real t=grade", "regression", "x", "t"),
        ("x=real t=real group=word", "classification", "x t", "group"),
        ("who=name a=real b=real price=real", "regression", "a", "price"),
        ("k=same sex=flag a=real Label=grade b=real", "classification", "a b", "Label"),
        (
            "a=count id=key c=word set=split prediction=word alpha=real",
            "classification",
            "a id",
            "c",
        ),
        ("ticket_id=key shift=shift a=real b=noise failed=flag", "classification", "a b", "failed"),
        ("SeedId=count grew=flag a=real b=noise tray=tray", "classification", "a b", "grew"),
        ("note=many a=pitch b=key c=noise", "classification", "a b", "note"),
        ("who=name size=count price=real", "regression", "size", "price"),
        ("x=real t=flag set=split prediction=word alpha=real", "regression", "x", "t"),
    ],
)
def test_the_first_guess(columns, task, inputs, target):
    names, kinds = zip(*(column.split("=") for column in columns.split()), strict=True)
    rows = [names, *([str(CELLS[kind](row)) for kind in kinds] for row in range(24))]
    guess = guess_columns(read_table("\n".join(map(",".join, rows)).encode()).columns)
    chosen = " ".join(names[index] for index in guess.inputs[: len(inputs.split())])
    assert (guess.task, chosen, names[guess.target]) == (task, inputs, target)
    assert guess.split == (names.index("set") if "set" in names else None)


def guess_for(text, **options):
    return guess_columns(read_table(text.encode()).columns, **options)


def test_identifiers_dates_free_text_and_the_split_are_set_aside():
    rows = [
        f"{70_000 + 13 * i},name {i},2024-01-{i + 10},7,{i * i / 3},{'ab'[i % 2]}" for i in range(9)
    ]
    assert guess_for("\n".join(rows)).set_aside == [
        "an identifier", "names or free text", "dates", "always the same", None, None,
    ]  # fmt: skip


def test_row_names_are_no_input():
    guess = guess_for('"a" "b" "k"\n"9" 1.5 2 "x"\n"4" 2.5 1 "y"\n"30" 3.5 7 "x"\n')
    assert (guess.set_aside[0], guess.inputs[:2], guess.target) == ("an identifier", [1, 2], 3)


@pytest.mark.parametrize(
    ("name", "cells", "test"),
    [
        ("train", "1 0 1 1", [False, True, False, False]),
        ("is_test", "TRUE FALSE FALSE FALSE", [True, False, False, False]),
        ("part", "Train Test Test Train", [False, True, True, False]),
        ("test", "1 0 1 1", None),
    ],
)
def test_a_column_that_marks_the_split_is_not_the_target(name, cells, test):
    rows = [f"{i}.5,{i * i}.25,{cell}" for i, cell in enumerate(cells.split())]
    guess = guess_for("\n".join([f"x,level,{name}", *rows]))
    assert (guess.test, guess.target) == (test, 1 if test else 2)


def test_the_other_likely_targets_follow_with_their_reasons():
    rows = [f"{'ab'[i // 30]},{i + 0.5},{i * 37 % 11}.5,{i * i / 7}" for i in range(60)]
    first, second = guess_for("\n".join(["kind,x,noise,price", *rows])).targets[:2]
    assert {first.column, second.column} == {0, 3}
    assert "the other columns predict it" in first.why


def test_rows_to_predict_have_no_target():
    guess = guess_for("a,b\n1.5,2\n3.5,4\n", has_target=False)
    assert (guess.target, guess.task, guess.inputs) == (None, None, [0, 1])
