/** Dates as inputs: each becomes the days since an origin, which the column's new name records. */

/** @import {Column} from "./table.js" */

const DAY_MS = 86_400_000;

/** @param {string} name */
export const originIn = (name) => name.match(/ \(days since (\d{4}-\d\d-\d\d)\)$/)?.[1];

/** @param {unknown} date */
const instant = (date) => Date.parse(`${date}`.includes("T") ? `${date}Z` : `${date}`);

/**
 * A column of dates as numbers. Any other column stays as it is.
 * @param {Column} column
 * @param {string} [origin] by default, the day of its earliest date
 * @returns {Column}
 */
export function measured({ name, type, values }, origin) {
  if (type !== "date") return { name, type, values };
  const day = origin ?? `${values.filter((date) => date !== null).sort()[0]}`.slice(0, 10);
  const days = values.map((date) => date && (instant(date) - instant(day)) / DAY_MS);
  return { name: `${name} (days since ${day})`, type: "number", values: days };
}
