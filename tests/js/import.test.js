import assert from "node:assert/strict";
import test from "node:test";
import { corrected } from "../../static/js/import/corrections.js";
import { completeChoice, suggestedInputs, thinned } from "../../static/js/import/table.js";

const column = (type, values) => ({ name: type, type, values });
const TABLE = {
  columns: ["number", "number", "number", "text"].map((type) => column(type, [1, 2])),
  guess: {
    target: 3,
    tasks: ["regression", "regression", "regression", "classification"],
    inputs: [1, 2, 0],
    set_aside: ["an identifier", null, null, null],
    test: null,
  },
};

test("another target brings its own task and leaves the inputs", () => {
  const { task, inputs } = completeChoice(TABLE, { target: 1, ticks: { 0: true, 2: false } }, 0.2);
  assert.deepEqual([task, inputs, suggestedInputs(TABLE, 1)], ["regression", [0, 3], [2, 3]]);
});

test("thinning keeps both classes when they take turns", () => {
  const values = Array.from({ length: 400 }, (_, row) => row % 2);
  const [kept] = thinned({ ...TABLE, columns: [column("number", values)] }, 200).columns;
  assert.equal(kept.values.length, 200);
  assert.ok(Math.abs(kept.values.filter(Boolean).length - 100) < 5);
});

test("corrections add up until the cells are cut another way", () => {
  const [first, second] = ["a", "b"].map((cell) => ({ edits: { cells: { 0: { [cell]: null } } } }));
  const both = corrected(first, second);
  assert.deepEqual(both.edits.cells, { 0: { a: null, b: null } });
  assert.deepEqual(corrected(both, { options: { separator: "tab" } }).edits.cells, {});
});
