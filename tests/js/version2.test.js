import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readVersion1 } from "../../static/js/share/version1.js";
import { fromVersion1, readVersion2 } from "../../static/js/share/version2.js";

const FIXTURE = new URL("../browser/fixtures/version-1.json", import.meta.url);
const old = readVersion1(JSON.parse(readFileSync(FIXTURE, "utf8")));

test("a version 1 document keeps every value, and gains those that it implied", () => {
  const { settings, view, data } = fromVersion1(old);
  assert.deepEqual({ ...settings, ...old.settings }, settings);
  const inputs = old.data.inputs.map((input) => ({ ...input, used: true }));
  assert.deepEqual({ ...data, ...old.data, inputs }, data);
  assert.deepEqual({ ...view, ...old.view, pair: view.pair }, view);
  assert.deepEqual([settings.nu, view.projector, view.hidden], [null, false, []]);
});

test("version 1's number for a pair becomes its two training classes", () => {
  const pairOf = (labels, pair) => {
    const values = [...labels];
    const inputs = old.data.inputs.map(({ name }) => ({ name, values: values.map(() => 0) }));
    const data = { source: null, inputs, target: { name: "y", values }, test_rows: [0] };
    return fromVersion1({ ...old, view: { ...old.view, pair }, data }).view.pair?.join("");
  };
  const pairs = [0, 1, 2, 3, 4, 5, 6, 99].map((pair) => pairOf("Adcba", pair));
  assert.deepEqual(pairs, ["ab", "ac", "ad", "bc", "bd", "cd", "cd", "cd"]);
  assert.equal(pairOf("cab", 0), undefined);
});

test("classes that repeat, or differ in type from the labels, are refused", () => {
  const stored = fromVersion1(old);
  const read = (classes) => () => readVersion2({ ...stored, data: { ...stored.data, classes } });
  assert.throws(read(["a", "a"]), /data.classes must name each class once/);
  assert.throws(read([1, 2]), /data.classes must be of the same type/);
});
