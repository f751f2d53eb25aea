"""Where a file reads two ways the data is kept, and every judgement can be overruled."""

import pytest

from svm_core.data.preview import preview
from svm_core.data.tables import Edits, ReadOptions, read_table


def read(text, edits=None, **options):
    table = read_table(text.encode(), ReadOptions(**options), edits=Edits(**edits or {}))
    return {column.name: list(column.values) for column in table.columns}


def labels(cells, edits=None):
    rows = [f"{row}.5,{cell}" for row, cell in enumerate(cells.split())]
    return read("\n".join(["x,k", *rows]), edits)["k"]


@pytest.mark.parametrize(
    "cells",
    [
        "RR Rr rr RR Rr rr",
        "TT " * 20 + "Tt " * 4 + "tt",
        "a A a A",
        "SA NA OC NA",
        "18014398509481984 18014398509481985 3 3",
        "042 42 8",
        "2.1 2.10 2.1 2.10 2.2",
        "2 4 more 2 4 more",
    ],
)
def test_labels_that_may_differ_stay_as_written(cells):
    assert labels(cells) == cells.split()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("no no no No", ["no"] * 4),
        ("female female Female", ["female"] * 3),
        ("M F NA", ["M", "F", None]),
        ("'-1' '1' '-1'", [-1, 1, -1]),
        ("'up' 'down' ?", ["up", "down", None]),
        ("1 1.0 +1 0", [1, 1, 1, 0]),
        ("2.5 2.50 3.25 4", [2.5, 2.5, 3.25, 4]),
        ("0 1 2 3 " * 3 + "unknown unknown", [0, 1, 2, 3] * 3 + [None, None]),
    ],
)
def test_slips_and_gaps_are_read_as_they_were_meant(cells, expected):
    assert labels(cells) == expected


@pytest.mark.parametrize(
    ("cells", "edits", "expected"),
    [
        ("cat cat Cat", {"cells": {1: {"Cat": "Cat"}}}, ["cat", "cat", "Cat"]),
        ("Rr rr", {"cells": {1: {"rr": "Rr"}}}, ["Rr", "Rr"]),
        ("SA NA", {"cells": {1: {"NA": None}}}, ["SA", None]),
        ("M F NA", {"cells": {1: {"NA": "NA"}}}, ["M", "F", "NA"]),
        ("1 2 3 many", {"cells": {1: {"many": "many"}}}, ["1", "2", "3", "many"]),
        ("1 2", {"types": {1: "text"}}, ["1", "2"]),
        ("042 42", {"types": {1: "number"}}, [42, 42]),
        ("3 -999", {"missing": ["-999"]}, [3, None]),
        ("3 -999", {"missing": ["-999"], "cells": {1: {"-999": "-999"}}}, [3, -999]),
    ],
)
def test_the_user_overrules_a_reading(cells, edits, expected):
    assert labels(cells, edits) == expected


PLOTS = "Field trial;;\nplot;height;yield\nA;1,5;20\nB;2,5;31\nC;4,5;12\nD;3,5;17\n"


@pytest.mark.parametrize(
    "closing",
    ["Total;12;80\nAverage;3;20\nCount;4;4\n", "Summe;12;80\nMittelwert;3;20\n", "Yht.;12;80\n"],
)
def test_closing_rows_are_left_out_together(closing):
    assert read(PLOTS + closing)["plot"] == list("ABCD")


@pytest.mark.parametrize(
    "text", ["rank,a\nhigh,1\nlow,5\nhigh,2\naverage,3\n", "a,b\n2,1\n3,2\n4,4\n9,7\n"]
)
def test_a_last_row_that_may_be_data_is_kept_with_the_doubt(text):
    table = read_table(text.encode())
    assert len(table.columns[0].values) == 4
    assert "Kept line 5" in table.notes[0]


def test_a_person_named_like_a_total_does_not_end_the_table():
    assert read("who,a,b\nLee,1,2\nSum,5,1\nOng,2,9\nTan,3,3\n")["a"] == [1, 5, 2, 3]


def test_the_user_overrules_a_row_and_the_header():
    text = PLOTS + "Total;12;80\n"
    assert read(text, {"rows": {7: True, 3: False}})["plot"] == [*"BCD", "Total"]
    assert read(PLOTS, {"header_line": 3})["A"] == list("BCD")
    assert read("t,h\ns,m\n1,2\n3,4\n5,6\n", {"rows": {2: True}})["t"] == [None, 1, 3, 5]


def test_uneven_rows_are_left_out_only_when_asked():
    assert read("a,b\n1,2\n3,4,5\n6,7\n", uneven="leave_out") == {"a": [1, 6], "b": [2, 7]}
    assert read("a,b\n1,2\n3,4,5\n6,7\n", {"rows": {3: True}})["b"] == [2, 4, 7]


@pytest.mark.parametrize(
    ("text", "names", "size"),
    [
        ("Run 7;;\nm;v;k\nfehlt;offen;a\n1,5;2;a\n2,5;3;b\n3,5;4;a\n", "m v k", 4),
        ("510 nm,680 nm,k\n1.5,2,a\n2.5,3,b\n", "510_nm 680_nm k", 2),
        ("n\tfrom\tto\n4\t7:15\t8:40\n6\t9:05\t9:50\n", "n from to", 2),
        ("4\t7:15\t8:40\n6\t9:05\t9:50\n", "column_1 column_2 column_3", 2),
        ("cap,odour,k,\nflat,none,a,\nbell,foul,b,\nflat,foul,a,\n", "cap odour k", 3),
        ("flat,none,a\nbell,foul,b\nflat,foul,a\n", "column_1 column_2 column_3", 3),
    ],
)
def test_the_header_is_found_without_losing_a_row(text, names, size):
    columns = read(text)
    assert [name.replace(" ", "_") for name in columns] == names.split()
    assert {len(values) for values in columns.values()} == {size}


def test_the_order_of_dates_is_found_far_down_a_long_column():
    minutes = [f"01/01/2024 {m // 60}:{m % 60:02}" for m in range(1000)]
    later = [f"01/{day:02}/2024 9:00" for day in range(2, 29)]
    days = read("\n".join(["day,x", *(f"{day},1" for day in minutes + later)]))["day"]
    assert days[1000] == "2024-01-02T09:00:00"


def test_the_preview_holds_the_ends_and_every_judged_row():
    rows = [f"{i}.5,{i % 7}" for i in range(400)]
    text = "\n".join(["a,b", *rows[:200], "# a pause", *rows[200:], "Total,"])
    shown = preview(read_table(text.encode())).rows
    assert [(row.line, row.role) for row in shown if row.role != "data"] == [
        (1, "names"), (202, "left_out"), (403, "left_out"),
    ]  # fmt: skip
    assert len(shown) + sum(row.hidden for row in shown) == 403
