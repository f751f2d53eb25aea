/** Columns as a file for a spreadsheet, written as the server writes the exported table. */

/** @import {Cell} from "../state/state.js" */

/** Text that a spreadsheet would run. Import takes the apostrophe off again. */
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;

/** @param {Cell} cell */
function written(cell) {
  if (typeof cell !== "string") return cell ?? "";
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * The byte order mark tells Excel that it is UTF-8.
 * @param {{name: string, values: Cell[]}[]} columns
 */
export function csvOf(columns) {
  const rows = columns[0].values.map((_, row) => columns.map(({ values }) => values[row]));
  const lines = [columns.map(({ name }) => name), ...rows].map((row) => row.map(written).join(","));
  return `\uFEFF${lines.join("\r\n")}\r\n`;
}
