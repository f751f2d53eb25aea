import assert from "node:assert/strict";
import { test } from "node:test";
import { obeying } from "../../static/js/state/rules.js";

const RULES = [
  { setting: "hard", unless: [false], needs: "task", allowed: ["classification"] },
  { setting: "hard", unless: [false], needs: "solver", allowed: ["exact"] },
];
const SOFT = { task: "classification", solver: "sgd", hard: false };
const HARD = { task: "classification", solver: "exact", hard: true };

test("the setting just changed wins, and the task always does", () => {
  assert.deepEqual(obeying(RULES, SOFT, { hard: true }), HARD);
  assert.deepEqual(obeying(RULES, SOFT, { hard: true, solver: "sgd" }), HARD);
  assert.deepEqual(obeying(RULES, HARD, { solver: "sgd" }), SOFT);
  const regression = { ...SOFT, task: "regression" };
  assert.deepEqual(obeying(RULES, regression, { hard: true }), regression);
});
