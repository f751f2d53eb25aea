import assert from "node:assert/strict";
import test from "node:test";
import { voteBorders } from "../../static/js/plane/vote-borders.js";
import { fieldReader } from "../../static/js/training/field.js";
import { machineOf, pairsOf } from "../../static/js/training/pairs.js";

const base64 = (array) => Buffer.from(array.buffer).toString("base64");
const HALVES = { 0: 0x0000, 1: 0x3c00, 2: 0x4000, 3: 0x4200, 4: 0x4400, 5: 0x4500 };

test("a plane is read between uneven grid lines, and not beyond them", () => {
  // f = x + 2y
  const values = base64(Uint16Array.from([0, 1, 3, 2, 3, 5], (value) => HALVES[value]));
  const vote = base64(Uint8Array.from([0, 0, 1, 0, 2, 2]));
  const read = fieldReader({ x: [0, 1, 3], y: [0, 1], values, vote });
  assert.deepEqual(read(2.5, 0.25), { f: 3, vote: 1 });
  assert.deepEqual(read(3, 1), { f: 5, vote: 2 });
  assert.deepEqual([read(-0.1, 0), read(0, 1.1)], [null, null]);
});

test("a curve is read between its points", () => {
  assert.deepEqual(fieldReader({ x: [0, 2], curve: [1, 5] })(0.5), { f: 2 });
});

test("a border runs midway between places that vote differently", () => {
  const row = [0, 0, 2];
  const path = voteBorders({ x: [0, 1, 2], y: [0, 1] }, [row, row]);
  assert.deepEqual(path, { x: [1.5, 1.5, null], y: [0, 1, null] });
});

test("a slanting border is drawn straight, and not as a staircase", () => {
  const lines = Array.from({ length: 40 }, (_, at) => at);
  const height = (x) => 10.3 + x / 4.3;
  const votes = lines.map((y) => lines.map((x) => Number(y > height(x))));
  const { x, y } = voteBorders({ x: lines, y: lines }, votes);
  const misses = x.flatMap((at, k) => (at > 5 && at < 34 ? Math.abs(y[k] - height(at)) : []));
  assert.ok(misses.length > 50 && Math.max(...misses) < 0.15);
});

test("a chosen pair keeps its classes when another class is added", () => {
  assert.deepEqual(pairsOf([1, 2, 3]).map(String), ["1,2", "1,3", "2,3"]);
  assert.equal(machineOf([1, 2, 3], [2, 3]), 2);
  assert.equal(machineOf([1, 2, 3, 4], [2, 3]), 3);
  assert.equal(machineOf([1, 2, 4], [2, 3]), null);
  assert.equal(machineOf([1, 2, 3], null), null);
});
