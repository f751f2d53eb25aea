"""The stored document. The fixtures must open like this in every later release."""

import json
import random
import re
from pathlib import Path

import pytest

from svm_core.web.schemas.limits import LIMITS
from tests.browser.sharing import FIXTURES, button, open_file, pack, saved_by, unpack, version_1

MANUAL = Path(__file__).parents[2] / "docs" / "sharing.md"

_READ_LINKS = """load("share/link.js").then(({ fromFragment }) =>
  Promise.all(arg.map((link) => fromFragment(link).catch((error) => error.message))))"""
_WRITE_LINKS = """load("share/link.js").then(({ toFragment }) =>
  Promise.all(JSON.parse(arg).map(toFragment)))"""


def assert_is_the_version_1_fixture(playground):
    doc, stored = playground.doc, version_1()
    first, second = stored["data"]["inputs"]
    assert doc["points"]["X"][0] == [0.30000000000000004, -20]
    assert doc["points"] == {
        "X": [list(row) for row in zip(first["values"], second["values"], strict=True)],
        "y": ["=1+1"] * 4 + ["café"] * 4 + ['say "hi"'] * 4,
        "test": [row in (3, 10) for row in range(12)],
    }
    assert (doc["columns"], doc["target"]) == (["length, µm", "<b>mass</b>"], "kind")
    assert doc["classes"] == ["=1+1", "café", 'say "hi"']
    assert doc["source"] == stored["data"]["source"]
    assert doc["settings"].items() >= stored["settings"].items()
    view = {"range": {"x": [-2, 5.5], "y": [-40, 60]}, "equal": False, "live": False}
    view |= {"pair": ["café", 'say "hi"'], "projector": False, "hidden": []}
    view |= {"tab": "inspector", "exact": False, "lift": "squares", "search": "gamma"}
    assert doc["view"].items() >= view.items()
    objectives = [machine["primal"] for machine in playground.snapshot["machines"]]
    assert objectives == pytest.approx([0.500597, 0.567909, 1.006200], rel=1e-5)


def test_the_version_1_link_opens_whole(open_playground):
    link = (FIXTURES / "version-1.link").read_text().strip()
    assert_is_the_version_1_fixture(open_playground(f"/{link}"))


def test_the_version_1_file_opens_whole(playground):
    open_file(playground, FIXTURES / "version-1.json")
    playground.until("state.doc.target === 'kind'")
    playground.settle()
    assert_is_the_version_1_fixture(playground)


def test_the_version_1_link_into_a_regression_lesson_is_read_whole(playground):
    link = (FIXTURES / "version-1-lesson.link").read_text().strip()
    [doc] = playground.js(_READ_LINKS, [link])
    points = {"X": [[0], [0.5], [1]], "y": [0.25, -1.5, 1e-9], "test": [False, True, False]}
    assert (doc["points"], doc["columns"], doc["target"]) == (points, ["x"], "t")
    assert (doc["lesson"], doc["source"]) == ({"id": "regression", "step": "tube"}, None)
    assert doc["settings"].items() >= unpack(link)["settings"].items()


def test_the_version_2_file_opens_whole(playground):
    stored = json.loads((FIXTURES / "version-2.json").read_text("utf-8"))
    open_file(playground, FIXTURES / "version-2.json")
    playground.until("state.doc.target === 'kind'")
    playground.settle()
    assert playground.snapshot["status"] == "converged"
    button(playground, "Share").click()
    saved = json.loads(saved_by(playground, "Save file").read_text("utf-8"))
    for part in ("settings", "view", "data"):
        assert {name: saved[part][name] for name in stored[part]} == stored[part]


def test_the_manuals_example_opens(open_playground):
    [example] = re.findall(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    playground = open_playground("/" + pack(json.loads(example)))
    assert playground.snapshot["machines"][0]["w"] == pytest.approx([0.4, 0.8])


def random_doc(rng, example):
    """Any state of the page. A field that the page gains comes from `example`, and must survive."""

    def number():
        rough = [rng.uniform(-1, 1) * 10 ** rng.randint(-300, 300), rng.randint(-9, 9), 5e-324]
        return rng.choice([rng.gauss(), *rough])

    def text():
        pieces = ["<b>", "=1", '"', "'", "\n", "\\", " ", "é", "😀", "\u2028", "#", "%41", "7"]
        return "".join(rng.choices(pieces, k=rng.randint(0, 5)))

    def flag():
        return rng.random() < 0.5

    regression, size = flag(), rng.choice([0, 1, 2, 25])
    columns = [text() for _ in range(1 if regression else 2)]
    label = number if regression or flag() else text
    labels = list(dict.fromkeys(label() for _ in range(9)))
    source = {"name": "moons", "size": size, "noise": rng.random(), "seed": 4, "test_share": 0.1}
    settings = {name: number() for name in ("C", "coef0", "epsilon", "learning_rate", "tolerance")}
    settings |= {name: rng.randrange(2**32) for name in ("degree", "epochs", "seed")}
    settings |= {
        "task": "regression" if regression else "classification",
        "solver": rng.choice(["sgd", "exact"]),
        "kernel": rng.choice(["rbf", "linear", "poly"]),
        "gamma": rng.choice(["scale", number()]),
        "hard_margin": flag(),
        "class_weight": rng.choice(["balanced", None]),
        "standardize": flag(),
        "n_components": rng.choice(["auto", 64]),
        "update": rng.choice(["variance_reduced", "plain"]),
    }
    view = {
        "range": {axis: [-rng.random(), rng.expovariate(1e-9)] for axis in "xy"},
        "equal": flag(),
        "tab": rng.choice(["report", "inspector", "compare", "lift", "tune", "judge"]),
        "pair": rng.choice([None, labels[:2]]),
        "projector": flag(),
        "controls": [text(), text()],
        "hidden": [text()],
        "live": flag(),
        "exact": flag(),
        "lift": rng.choice(["decision", "squares"]),
        "search": rng.choice(["map", "C", "gamma", "epsilon"]),
    }
    return example | {
        "points": {
            "X": [[number() for _ in columns] for _ in range(size)],
            "y": rng.choices(labels, k=size),
            "test": [flag() for _ in range(size)],
        },
        "classes": [-1, 1] if regression else labels,
        "columns": columns,
        "target": text(),
        "source": rng.choice([None, source]),
        "settings": example["settings"] | settings,
        "view": example["view"] | view,
        "lesson": rng.choice([None, {"id": "dual", "step": "three-points"}]),
    }


def test_any_state_comes_back_exactly(playground):
    rng, example = random.Random(5), playground.doc
    docs = [random_doc(rng, example) for _ in range(200)]

    links = playground.js(_WRITE_LINKS, json.dumps(docs))
    read = playground.js(f"{_READ_LINKS}.then(JSON.stringify)", links)

    assert json.loads(read, parse_int=float) == docs
    assert [unpack(link)["settings"].keys() for link in links] == [example["settings"].keys()] * 200


def changed(path, value):
    """The fixture with one value replaced, or removed by `...`."""
    document = parent = version_1()
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        parent = parent[key]
    if value is ...:
        del parent[last]
    else:
        parent[last] = value
    return pack(document)


def with_labels(labels):
    column = {"name": "x", "values": [0] * len(labels)}
    data = {"inputs": [column, column], "target": {"name": "y", "values": labels}}
    return changed("data", data | {"source": None, "test_rows": []})


def test_a_damaged_document_is_refused_with_its_fault(playground):
    whole = pack(version_1())
    flipped = whole[:300] + ("A" if whole[300] != "A" else "B") + whole[301:]
    faults = {
        **{whole[:length]: "cut short" for length in (7, 8, 100, len(whole) - 3)},
        flipped: "altered",
        pack(json.dumps(version_1()).encode()[:-9]): "cut short",
        pack(b" " * (LIMITS.body_bytes + 1)): "16 MB limit",
        **{pack(other): "not a document" for other in (None, [], 5, {"version": 1})},
        changed("format", "svm-playground-model"): "not a document",
        changed("version", 3): "newer SVM Playground (format 3",
        changed("version", "1"): "version must",
        changed("settings", None): "settings must be an object",
        changed("settings.seed", ...): "settings.seed must be a number",
        changed("settings.C", "1"): "settings.C must be a number",
        changed("settings.kernel", "sigmoid"): "settings.kernel must be one of rbf, linear, poly",
        changed("settings.task", "regression"): "data.inputs must hold two columns, or one",
        changed("view.x", [1, 1]): "view.x must be two numbers, the lower first",
        changed("view.pair", -1): "view.pair must be a whole number",
        changed("view.live", 1): "view.live must be true or false",
        changed("lesson", {"id": "dual"}): "lesson.step must be text",
        changed("data.inputs", {}): "data.inputs must be a list",
        changed("data.inputs.1.values.4", None): "data.inputs[1].values[4] must be a number",
        changed("data.inputs.1.values.4", ...): "as many values as data.target",
        changed("data.target.values.0", 1): "all numbers or all text",
        changed("data.test_rows", [12]): "data.test_rows must name rows that exist",
        with_labels([0] * 40_001): "40,001 points, and the limit is 40,000",
        with_labels(list(range(99))): f"99 classes, and the limit is {LIMITS.classes}",
        changed("version", 2): "view.pair must be two classes",
    }
    messages = playground.js(_READ_LINKS, list(faults))
    for expected, found in zip(faults.values(), messages, strict=True):
        assert expected in found
