import "./fake-page.js";
import assert from "node:assert/strict";
import test from "node:test";
import { fromInputs, inputsOf } from "../../static/js/state/table.js";
import { csvOf } from "../../static/js/table/csv.js";
import { awaitsPrediction, matchRows } from "../../static/js/table/matching.js";

const INPUTS = [
  { name: "tag", values: ["p", "q"], used: false },
  { name: "code", values: ["007", "12"], used: true },
  { name: "size", values: [1, null], used: true },
  { name: "day (days since 2024-02-28)", values: [0, 3], used: true },
];
const DOC = {
  ...fromInputs(INPUTS, { y: ["a", "b"], test: [false, false] }),
  target: "kind",
  settings: { task: "classification" },
};
const column = (name, type, ...values) => ({ name, type, values });
const [CODE, SIZE, DAY] = [
  column("code", "number", 7, 8),
  column("Size", "number", 2, null),
  column("day", "date", "2024-03-01", null),
];
const ROWS = [
  ["007", 2, 2],
  ["8", null, null],
];
const named = (...columns) => ({ columns, named: true });

test("unticked columns keep their places", () => assert.deepEqual(inputsOf(DOC), INPUTS));

test("new rows are read as the table was, in any order", () => {
  assert.deepEqual(matchRows(named(DAY, SIZE, CODE), DOC), ROWS);
  assert.throws(() => matchRows(named(DAY, CODE), DOC), /needs “size”/);
  const words = column("size", "text", "1", "large");
  assert.throws(() => matchRows(named(DAY, CODE, words), DOC), /“size” holds “large”/);
});

test("without names, only the table's own widths are accepted", () => {
  const match = (...columns) => matchRows({ columns, named: false }, DOC);
  assert.deepEqual(match(CODE, SIZE, DAY), ROWS);
  assert.deepEqual(match(column("", "text", "r", "s"), CODE, SIZE, DAY), ROWS);
  assert.throws(() => match(CODE, SIZE), /2 columns for 3 inputs/);
});

test("rows await a prediction if they have most inputs and no target", () => {
  const awaits = (...columns) => awaitsPrediction(named(...columns), DOC);
  assert.ok(awaits(CODE, SIZE) && awaits(CODE, SIZE, column("kind", "text", null, null)));
  assert.ok(!awaits(CODE) && !awaits(CODE, SIZE, DAY, column("kind", "text", "a", null)));
});

test("text stays text in a spreadsheet", () => {
  const text = csvOf([column("=a", "text", 'say "b", c', -1, "-1", null)]);
  assert.equal(text, `\uFEFF'=a\r\n"say ""b"", c"\r\n-1\r\n'-1\r\n\r\n`);
});
