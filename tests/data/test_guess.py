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
        ("a=count id=key c=word set=split prediction=word alpha=real", "classification", "a id", "c"),
        ("x=real t=flag set=split prediction=word alpha=real", "regression", "x", "t"),
    ],
)
def test_the_first_guess(columns, task, inputs, target):
    names, kinds = zip(*(column.split("=") for column in columns.split()), strict=True)
    rows = [names, *([str(CELLS[kind](row)) for kind in kinds] for row in range(20))]
    guess = guess_columns(read_table("\n".join(map(",".join, rows)).encode()).columns)
    chosen = " ".join(names[index] for index in guess.inputs[: len(inputs.split())])
    assert (guess.task, chosen, names[guess.target]) == (task, inputs, target)
    assert guess.split == (names.index("set") if "set" in names else None)
