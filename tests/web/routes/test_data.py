import subprocess
import sys
from pathlib import Path

import pytest

from svm_core.data import generate
from svm_core.data.bundled import BUNDLED
from svm_core.data.tables import limits, read_table
from svm_core.errors import InputError


def test_generate_answers_with_the_librarys_points(client):
    answer = client.post("/api/generate", json={"name": "moons", "size": 30, "seed": 4}).json
    data = generate("moons", size=30, seed=4)
    assert (answer["X"], answer["y"]) == (data.X.tolist(), data.y.tolist())
    assert (answer["test"], answer["task"]) == (data.test.tolist(), "classification")


@pytest.mark.parametrize(
    ("body", "field"), [({"name": "mons"}, "name"), ({"name": "xor", "size": 10**6}, "size")]
)
def test_generate_names_the_bad_field(client, body, field):
    response = client.post("/api/generate", json=body)
    assert (response.status_code, response.json["error"]["field"]) == (400, field)


def test_split_holds_out_the_same_share_of_each_class(client):
    test = client.post("/api/split", json={"y": ["a"] * 40 + ["b"] * 10}).json["test"]
    assert (sum(test[:40]), sum(test[40:])) == (8, 2)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_table_has_its_credit_and_opens_on_the_sets_own_columns(client, name):
    table, data = client.post("/api/bundled", json={"name": name}).json, generate(name)
    first = table["columns"][table["guess"]["inputs"][0]]
    assert (first["name"], first["values"]) == (data.columns[0], data.X[:, 0].tolist())
    assert table["columns"][table["guess"]["target"]]["values"] == data.y.tolist()
    assert table["guess"]["task"] == data.task
    assert BUNDLED[name].credit in table["notes"][0]


def test_import_answers_with_typed_columns(client):
    answer = client.post("/api/import", data="x;day;k\n1,5;31.01.2024;a\nNA;;b\n").json
    assert answer["columns"] == [
        {"name": "x", "type": "number", "values": [1.5, None]},
        {"name": "day", "type": "date", "values": ["2024-01-31", None]},
        {"name": "k", "type": "text", "values": ["a", "b"]},
    ]
    assert answer["notes"] == []


def test_an_ambiguous_file_names_the_option_that_settles_it(client):
    response = client.post("/api/import", data="a;b\n1.234;5\n")
    assert (response.status_code, response.json["error"]["field"]) == (400, "decimal")
    answer = client.post("/api/import?decimal=comma", data="a;b\n1.234;5\n").json
    assert answer["columns"][0]["values"] == [1234]


PAST_A_LIMIT = {
    "rows": lambda: "1,2\n" * (limits.ROWS + 1),
    "columns on line 1": lambda: ("1," * limits.COLUMNS + "1\n") * 2,
    "cells by line": lambda: ("1," * 499 + "1\n") * (limits.CELLS // 500 + 1),
    "columns by line 2": lambda: "1 1:2\n-1 999999999:1\n",
    "lines": lambda: "\n" * (limits.LINES + 1),
    "characters in one line": lambda: "10," * limits.LINE_LENGTH,
    "cells:": lambda: "1 900:1\n" * 4000,
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_a_table_past_a_limit_is_refused_by_name(client, what):
    response = client.post("/api/import", data=PAST_A_LIMIT[what]())
    assert response.status_code == 400
    assert response.json["error"]["message"].startswith(f"Too many {what}")


@pytest.mark.parametrize("text", ["x,y\n1,2\n", "1 1:2\n"])
def test_the_deadline_ends_the_reading(text):
    with pytest.raises(InputError, match="too long"):
        read_table(text.encode(), should_stop=lambda: True)


def test_listing_the_sets_and_reading_text_do_not_import_scikit_learn():
    script = (
        "import sys; from svm_core.data import catalogue, tables;"
        "catalogue(); tables.read_table(b'1,2'); print('sklearn' in sys.modules)"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"False"


def test_edits_reach_the_reader_and_bad_ones_are_refused(client):
    def send(edits):
        return client.post("/api/import", data="a,b\n1,2\n3,4\n", query_string={"edits": edits})

    answer = send('{"rows": {"2": false}, "types": {"1": "text"}}').json
    assert [column["values"] for column in answer["columns"]] == [[3], ["4"]]
    assert [row["role"] for row in answer["preview"]["rows"]] == ["names", "left_out", "data"]
    assert [send(bad).status_code for bad in ("{", '{"types": {"0": "x"}}')] == [400, 400]


def test_one_column_is_read_only_as_rows_without_a_target(client):
    refusal = client.post("/api/import", data="x\n1\n2\n").json["error"]
    assert "Only one column" in refusal["message"]
    answer = client.post("/api/import?target=false", data="x\n1\n2\n").json
    assert (answer["columns"][0]["values"], answer["guess"]["target"]) == ([1, 2], None)
