/** The page's document as the text that links, files and reloads hold, and back. */

import { boot, defaultsOf } from "../state/boot.js";
import { rowsWhere } from "../state/points.js";
import { formatCount } from "../ui/format.js";
import { DocumentError, demand } from "./readers.js";
import { readVersion1 } from "./version1.js";

/**
 * @import {Doc} from "../state/state.js"
 * @import {Version1} from "./version1.js"
 */

const FORMAT = "svm-playground";
const VERSION = 1;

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
  const stored = readVersion1(value);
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

/** @param {Version1} stored */
function requireDrawable({ data, settings }) {
  const { values } = data.target;
  const classes = settings.task === "regression" ? 0 : new Set(values).size;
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
 * @param {Doc} doc
 * @returns {Version1}
 */
function toStored({ points, columns, target, source, settings, view, lesson }) {
  const generatorDefaults = /** @type {Required<NonNullable<Doc["source"]>>} */ (
    defaultsOf(boot.datasets.options)
  );
  return {
    settings,
    view: {
      x: view.range.x,
      y: view.range.y,
      equal_scales: view.equal,
      pair: view.pair,
      live: view.live,
      tab: view.tab,
      exact_boundary: view.exact,
      lift: view.lift,
      search: view.search,
    },
    lesson,
    data: {
      source: source && { ...generatorDefaults, ...source },
      inputs: columns.map((name, axis) => ({ name, values: points.X.map((row) => row[axis]) })),
      target: { name: target, values: points.y },
      test_rows: rowsWhere(points, true),
    },
  };
}

/**
 * @param {Version1} stored
 * @returns {Doc}
 */
function fromStored({ settings, view, lesson, data }) {
  const y = data.target.values;
  const testRows = new Set(data.test_rows);
  return {
    points: {
      X: y.map((_, row) => data.inputs.map(({ values }) => values[row])),
      y,
      test: y.map((_, row) => testRows.has(row)),
    },
    columns: data.inputs.map(({ name }) => name),
    target: data.target.name,
    source: data.source,
    settings,
    view: {
      range: { x: view.x, y: view.y },
      equal: view.equal_scales,
      pair: view.pair,
      live: view.live,
      tab: view.tab,
      exact: view.exact_boundary,
      lift: view.lift,
      search: view.search,
    },
    lesson,
  };
}
