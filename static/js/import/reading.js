/** The choices of how to read a file: its sheet, header, decimal mark, dates and encoding. */

import { el } from "../ui/dom.js";
import { picker } from "./fields.js";

/** @import {ReadOptions, Table} from "./table.js" */

/** @type {Record<string, {label: string, options: [ReadOptions[string], string][]}>} */
const QUESTIONS = {
  header: {
    label: "First row",
    options: [
      [true, "Column names"],
      [false, "Data"],
    ],
  },
  decimal: {
    label: "Decimal mark",
    options: [
      ["point", "Decimal point (1,234.5)"],
      ["comma", "Decimal comma (1.234,5)"],
    ],
  },
  date_order: {
    label: "Dates",
    options: [
      ["day_first", "Day first (31/01/2024)"],
      ["month_first", "Month first (01/31/2024)"],
    ],
  },
  encoding: {
    label: "Encoding",
    options: Object.entries({
      cp1252: "Western (Windows-1252)",
      mac_roman: "Western (Mac)",
      cp1250: "Central European",
      cp1257: "Baltic",
      cp1251: "Cyrillic",
      cp1253: "Greek",
      cp1254: "Turkish",
      cp1255: "Hebrew",
      cp1256: "Arabic",
      cp932: "Japanese",
      gb18030: "Chinese, simplified",
      cp950: "Chinese, traditional",
      cp949: "Korean",
      "utf-8": "UTF-8",
    }),
  },
};

/**
 * A list for each option that mattered to this file.
 * @param {Table} table
 * @param {(changes: ReadOptions) => void} reread
 */
export function readingPickers({ read_as, sheets }, reread) {
  /** @type {typeof QUESTIONS} */
  const sheet = { sheet: { label: "Sheet", options: [...sheets.entries()] } };
  return Object.entries({ ...sheet, ...QUESTIONS })
    .filter(([name, { options }]) => read_as[name] !== null && options.length > 1)
    .map(([name, { label, options }]) =>
      picker(label, options, read_as[name], (value) => reread({ [name]: value })),
    );
}

/**
 * A button for each answer, where a refusal names an option that would settle it.
 * @param {string | null} field
 * @param {(changes: ReadOptions) => void} reread
 */
export function answerButtons(field, reread) {
  return (QUESTIONS[field ?? ""]?.options ?? []).map(([value, text]) =>
    el("button", { class: "button", onclick: () => reread({ [`${field}`]: value }) }, text),
  );
}
