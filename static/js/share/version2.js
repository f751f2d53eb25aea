/**
 * Version 2 of the stored document, as docs/sharing.md describes it. A field that is `added` may be
 * left out, and then has the value that gives version 1's behaviour.
 */

import { distinct } from "../state/points.js";
import { TASKS } from "../state/tasks.js";
import {
  added,
  cell,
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
  twoLabels,
} from "./readers.js";

/** @typedef {ReturnType<typeof readFields>} Version2 */

// The settings' ranges are the server's to judge: it names the one at fault, and the points stay.
const readFields = record({
  settings: record({
    task: oneOf("classification", "regression", "one_class"),
    solver: oneOf("sgd", "exact"),
    kernel: oneOf("rbf", "linear", "poly", "sigmoid", "laplacian"),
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
    nu: added(either(null, number), null),
  }),
  view: record({
    x: interval,
    y: interval,
    equal_scales: flag,
    pair: either(null, twoLabels),
    live: flag,
    tab: oneOf("report", "inspector", "compare", "lift", "tune", "judge"),
    exact_boundary: flag,
    lift: oneOf("decision", "squares"),
    search: oneOf("map", "C", "gamma", "epsilon"),
    projector: added(flag, false),
    controls: added(list(text), [
      "legend",
      "train",
      "timeline",
      "working",
      "pair",
      "kernel",
      "C",
      "gamma",
    ]),
    hidden: added(list(text), []),
    slice: added(either(null, record({ inputs: list(count), row: count })), null),
  }),
  lesson: either(null, record({ id: text, step: text })),
  data: record({
    source: either(
      null,
      record({ name: text, size: number, noise: number, seed: number, test_share: number }),
    ),
    inputs: list(record({ name: text, values: list(cell), used: added(flag, true) })),
    target: record({ name: text, values: list(label) }),
    test_rows: list(count),
    classes: added(list(label), []),
    weights: added(list(number), []),
  }),
});

/**
 * Version 1 numbered the pairs of training classes (0, 1), (0, 2), …, (1, 2), …, and showed the
 * last if the number was too high. Every other field means what it did.
 * @param {import("./version1.js").Version1} stored
 */
export function fromVersion1(stored) {
  const { settings, view, data } = stored;
  const testRows = new Set(data.test_rows);
  const trained = data.target.values.filter((_, row) => !testRows.has(row));
  const classes = settings.task === "classification" ? distinct(trained) : [];
  let [first, skipped] = [0, view.pair];
  while (first < classes.length - 2 && skipped >= classes.length - 1 - first) {
    skipped -= classes.length - 1 - first;
    first += 1;
  }
  const second = Math.min(first + 1 + skipped, classes.length - 1);
  const pair = classes.length > 2 ? [classes[first], classes[second]] : null;
  return readVersion2({ ...stored, view: { ...view, pair } });
}

/**
 * @param {object} value parsed JSON that claims to be version 2
 * @returns {Version2}
 */
export function readVersion2(value) {
  const stored = readFields(value, "");
  const { inputs, target, test_rows, classes, weights } = stored.data;
  const { plottedInputs, hasClasses } = TASKS[stored.settings.task];
  const size = target.values.length;
  const width = inputs.filter(({ used }) => used).length;
  const labelType = hasClasses ? typeof (target.values[0] ?? classes[0]) : "number";
  /** @param {unknown[]} labels */
  const areAlike = (labels) => labels.every((entry) => typeof entry === labelType);
  /** @type {[boolean, string, string][]} */
  const rules = [
    [width > 0, "inputs", "hold a column that is used"],
    [size > 0 || width === plottedInputs, "inputs", "hold rows, or only the plot's own columns"],
    [inputs.every(({ values }) => values.length === size), "inputs", "be as long as data.target"],
    [areAlike(target.values), "target.values", hasClasses ? "be of one type" : "be numbers"],
    [test_rows.every((row) => row < size), "test_rows", "name rows that exist"],
    [[0, size].includes(weights.length), "weights", "be empty, or as long as data.target"],
    [weights.every((weight) => weight > 0), "weights", "be over 0"],
    [areAlike(classes), "classes", "be of the same type as data.target"],
    [new Set(classes).size === classes.length, "classes", "name each class once"],
  ];
  for (const [holds, field, rule] of rules) demand(holds, `data.${field}`, rule);
  return stored;
}
