/**
 * Version 1 of the stored document, as docs/sharing.md describes it. Links in this format are out
 * in the world, so nothing here may change or be derived from the page's present defaults.
 */

import {
  count,
  demand,
  either,
  flag,
  interval,
  label,
  list,
  number,
  oneOf,
  record,
  text,
} from "./readers.js";

/** @typedef {ReturnType<typeof readFields>} Version1 */

// The settings' ranges are the server's to judge: it names the one at fault, and the points stay.
const readFields = record({
  settings: record({
    task: oneOf("classification", "regression"),
    solver: oneOf("sgd", "exact"),
    kernel: oneOf("rbf", "linear", "poly"),
    C: number,
    gamma: either("scale", number),
    degree: number,
    coef0: number,
    epsilon: number,
    hard_margin: flag,
    class_weight: oneOf("balanced", null),
    standardize: flag,
    learning_rate: number,
    epochs: number,
    n_components: either("auto", number),
    seed: number,
    update: oneOf("variance_reduced", "plain"),
    tolerance: number,
  }),
  view: record({
    x: interval,
    y: interval,
    equal_scales: flag,
    pair: count,
    live: flag,
    tab: oneOf("report", "inspector", "compare", "lift", "tune"),
    exact_boundary: flag,
    lift: oneOf("decision", "squares"),
    search: oneOf("map", "C", "gamma", "epsilon"),
  }),
  lesson: either(null, record({ id: text, step: text })),
  data: record({
    source: either(
      null,
      record({ name: text, size: number, noise: number, seed: number, test_share: number }),
    ),
    inputs: list(record({ name: text, values: list(number) })),
    target: record({ name: text, values: list(label) }),
    test_rows: list(count),
  }),
});

/**
 * @param {object} value parsed JSON that claims to be version 1
 * @returns {Version1}
 */
export function readVersion1(value) {
  const stored = readFields(value, "");
  const { inputs, target, test_rows } = stored.data;
  const regression = stored.settings.task === "regression";
  const size = target.values.length;
  const labelType = regression ? "number" : typeof target.values[0];
  demand(
    inputs.length === (regression ? 1 : 2),
    "data.inputs",
    "hold two columns, or one in regression",
  );
  demand(
    inputs.every(({ values }) => values.length === size),
    "data.inputs",
    "hold as many values as data.target",
  );
  demand(
    target.values.every((entry) => typeof entry === labelType),
    "data.target.values",
    regression ? "be numbers in regression" : "be all numbers or all text",
  );
  demand(
    test_rows.every((row) => row < size),
    "data.test_rows",
    "name rows that exist",
  );
  return stored;
}
