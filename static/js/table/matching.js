/** Finding a model's inputs among the columns of new rows, in whatever order they come. */

import { measured, originIn } from "../import/dates.js";
import { formatList } from "../import/fields.js";
import { kindsOf } from "../state/cells.js";
import { inputsOf, isTable } from "../state/table.js";
import { formatCount } from "../ui/format.js";

/**
 * @import {Column, Imported} from "../import/table.js"
 * @import {Cell, Doc} from "../state/state.js"
 * @typedef {Pick<Imported, "columns" | "named">} NewRows
 */

const MOST_NAMED = 5;

/** @param {string[]} names */
function formatNames(names) {
  const quoted = names.slice(0, MOST_NAMED).map((name) => `“${name}”`);
  const more = names.length - quoted.length;
  return formatList(more > 0 ? [...quoted, `${formatCount(more)} more`] : quoted);
}

/** @param {string} name */
const plain = (name) => name.trim().toLowerCase();

/** The reader's own name for a column of a file that has no header. */
const UNNAMED = /^column \d+$/;

/**
 * For each of the document's inputs, the new column that holds it, if any. Without a header, the
 * columns must come in the table's order: the inputs, or every column but the target.
 * @param {NewRows} rows
 * @param {Doc} doc
 * @returns {(Column | undefined)[]}
 */
function columnsFor({ columns, named }, doc) {
  const all = inputsOf(doc);
  if (!named && columns.length === doc.columns.length) return columns;
  if (!named && columns.length === all.length) return columns.filter((_, at) => all[at].used);
  // Names that are only places hold for a file of the table's own width, with its target.
  if (!named && columns.length !== all.length + 1) return doc.columns.map(() => undefined);
  const exact = new Map(columns.map((column) => [column.name, column]));
  const loose = new Map(columns.map((column) => [plain(column.name), column]));
  return doc.columns.map((name) => {
    const written = originIn(name) ? name.slice(0, name.lastIndexOf(" (")) : name;
    return exact.get(name) ?? exact.get(written) ?? loose.get(plain(written));
  });
}

/**
 * Whether these look like rows of the document's table that are waiting for their target.
 * @param {NewRows} rows
 * @param {Doc} doc
 */
export function awaitsPrediction(rows, doc) {
  if (!isTable(doc)) return false;
  const found = columnsFor(rows, doc);
  if (!rows.named) {
    const { categorical } = kindsOf(doc.points.X);
    const alike = found.every(
      (column, at) => column && (column.type === "text") === categorical.includes(at),
    );
    return alike && UNNAMED.test(doc.target) && rows.columns.length <= inputsOf(doc).length;
  }
  const target = rows.columns.find(({ name }) => plain(name) === plain(doc.target));
  const labelled = target?.values.some((cell) => cell !== null);
  return !labelled && 2 * found.filter(Boolean).length > found.length;
}

/**
 * The new rows as the model's inputs. Throws an Error that names whatever is in the way.
 * @param {NewRows} rows
 * @param {Doc} doc
 * @returns {Cell[][]}
 */
export function matchRows(rows, doc) {
  const found = columnsFor(rows, doc);
  const absent = doc.columns.filter((_, at) => !found[at]);
  if (absent.length > 0 && !rows.named) {
    const sizes = `${formatCount(rows.columns.length, "column")} for ${formatCount(found.length, "input")}`;
    throw new Error(`The file has no column names, and ${sizes}. Add a line of names.`);
  }
  if (absent.length > 0) {
    const it = absent.length > 1 ? "them" : "it";
    const remedy = `Add ${it} to the file, or untick ${it} under Inputs.`;
    throw new Error(`The model needs ${formatNames(absent)}, which the file lacks. ${remedy}`);
  }
  const { X } = doc.points;
  const { categorical } = kindsOf(X);
  const columns = /** @type {Column[]} */ (found).map((column, at) =>
    categorical.includes(at)
      ? asCategories(column, new Set(X.map((row) => row[at])))
      : asNumbers(column, doc.columns[at]),
  );
  return columns[0].map((_, row) => columns.map((cells) => cells[row]));
}

/**
 * @param {Column} column
 * @param {string} input its name in the model
 */
function asNumbers(column, input) {
  const origin = originIn(input);
  const { values } = origin ? measured(column, origin) : column;
  const word = values.find((cell) => typeof cell === "string" && Number.isNaN(Number(cell)));
  if (word !== undefined) {
    throw new Error(`“${column.name}” holds “${word}”, where the model was trained on numbers.`);
  }
  return values.map((cell) => (cell === null ? null : Number(cell)));
}

/**
 * A few rows may be read otherwise than the table was: 007 as a number, or “Male” left as it is.
 * @param {Column} column
 * @param {Set<Cell>} known
 */
function asCategories({ values }, known) {
  /** @param {Cell} cell */
  const spelling = (cell) => (Number.isNaN(Number(cell)) ? plain(`${cell}`) : Number(cell));
  /** @type {Map<unknown, Cell>} null where two kinds are spelt alike */
  const alike = new Map();
  for (const kind of known) {
    if (kind !== null) alike.set(spelling(kind), alike.has(spelling(kind)) ? null : kind);
  }
  return values.map((cell) =>
    cell === null || known.has(cell) ? cell : (alike.get(spelling(cell)) ?? `${cell}`),
  );
}

/**
 * What the model had to make do with in these rows, a sentence for each kind.
 * @param {Cell[][]} rows
 * @param {Doc} doc
 */
export function remarksOn(rows, { points, columns }) {
  const { categorical, numeric } = kindsOf(points.X);
  const trained = points.X.filter((_, row) => !points.test[row]);
  const unseen = categorical.flatMap((at) => {
    const known = new Set(trained.map((row) => row[at]));
    const others = [...new Set(rows.map((row) => row[at]))].filter((cell) => !known.has(cell));
    const names = formatNames(others.map((cell) => `${cell ?? "missing"}`));
    return others.length > 0
      ? `Training never saw ${names} in “${columns[at]}”, so the model takes it as none of the known kinds.`
      : [];
  });
  const gaps = numeric.filter((at) => rows.some((row) => row[at] === null));
  const names = formatNames(gaps.map((at) => columns[at]));
  return gaps.length > 0
    ? [...unseen, `A missing number in ${names} takes the training median.`]
    : unseen;
}
