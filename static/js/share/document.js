/** The page's document as the text that links, files and reloads hold, and back. */

import { boot, defaultsOf } from "../state/boot.js";
import { classesFor, rowsWhere, withWeights } from "../state/points.js";
import { pageSettings } from "../state/state.js";
import { fromInputs, inputsOf } from "../state/table.js";
import { taskOf } from "../state/tasks.js";
import { formatCount } from "../ui/format.js";
import { DocumentError, demand } from "./readers.js";
import { readVersion1 } from "./version1.js";
import { fromVersion1, readVersion2 } from "./version2.js";

/**
 * @import {Doc} from "../state/state.js"
 * @import {Version2} from "./version2.js"
 */

const FORMAT = "svm-playground";
const VERSION = 2;

/**
 * @param {Doc} doc
 * @param {number} [indent] spaces, for a file that people may read
 */
export function writeDocument(doc, indent) {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...toStored(doc) }, null, indent);
}

/**
 * Throws a DocumentError unless the whole text is sound.
 * @param {string} text
 * @returns {Doc}
 */
export function readDocument(text) {
  const value = parseJson(text);
  if (value?.format !== FORMAT) {
    throw new DocumentError("It is not a document saved by SVM Playground.");
  }
  demand(Number.isInteger(value.version) && value.version >= 1, "version", "be 1 or more");
  if (value.version > VERSION) {
    throw new DocumentError(
      `It is from a newer SVM Playground (format ${value.version}; this one reads up to ` +
        `${VERSION}). Open it where it was made, or upgrade this one.`,
    );
  }
  const stored = value.version === 1 ? fromVersion1(readVersion1(value)) : readVersion2(value);
  requireDrawable(stored);
  return fromStored(stored);
}

/**
 * Refuses a document by its size, before it is read.
 * @param {number} bytes
 */
export function requireReadableSize(bytes) {
  const limit = boot.limits.body_bytes;
  if (bytes > limit) throw new DocumentError(`It holds more than the ${limit / 2 ** 20} MB limit.`);
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new DocumentError("It is cut short, or is not a document saved by SVM Playground.");
  }
}

/** @param {Version2} stored */
function requireDrawable({ data, settings }) {
  const { values } = data.target;
  const classes = taskOf({ settings }).hasClasses ? new Set([...values, ...data.classes]).size : 0;
  // The server's limit holds for the training points and the test points each.
  requireAtMost(values.length, 2 * boot.limits.points, "points");
  requireAtMost(classes, boot.limits.classes, "classes");
}

/**
 * @param {number} count
 * @param {number} limit
 * @param {string} what
 */
function requireAtMost(count, limit, what) {
  if (count <= limit) return;
  throw new DocumentError(
    `It holds ${formatCount(count)} ${what}, and the limit is ${formatCount(limit)}.`,
  );
}

/**
 * Settings and the view's fields keep their names, but for those that are named here.
 * @param {Doc} doc
 * @returns {Version2}
 */
function toStored(doc) {
  const { points, classes, target, source, settings, view, lesson } = doc;
  const generatorDefaults = /** @type {Required<NonNullable<Doc["source"]>>} */ (
    defaultsOf(boot.datasets.options)
  );
  const { range, equal, exact, ...others } = view;
  return {
    settings,
    view: { ...range, equal_scales: equal, exact_boundary: exact, ...others },
    lesson,
    data: {
      source: source && { ...generatorDefaults, ...source },
      inputs: inputsOf(doc),
      target: { name: target, values: points.y },
      test_rows: rowsWhere(points, true),
      classes,
      weights: points.weight ?? [],
    },
  };
}

/**
 * @param {Version2} stored
 * @returns {Doc}
 */
function fromStored({ settings, view, lesson, data }) {
  const { values } = data.target;
  const testRows = new Set(data.test_rows);
  const test = values.map((_, row) => testRows.has(row));
  const table = fromInputs(data.inputs, { y: values, test });
  const { x, y, equal_scales, exact_boundary, ...others } = view;
  return {
    ...table,
    points: withWeights(table.points, data.weights),
    classes: taskOf({ settings }).hasClasses ? classesFor(table.points, data.classes) : [-1, 1],
    target: data.target.name,
    source: data.source,
    settings: pageSettings(settings),
    view: { range: { x, y }, equal: equal_scales, exact: exact_boundary, ...others },
    lesson,
  };
}
