/** The choices of how to read a file as a whole: its sheet, header, separator and the like. */

import { el } from "../ui/dom.js";
import { picker } from "./fields.js";

/**
 * @import {Correct} from "./corrections.js"
 * @import {Table} from "./table.js"
 */

const HEADER_CHOICES = 30;

/** @type {Record<string, {label: string, options: [string | number, string][]}>} */
const QUESTIONS = {
  separator: {
    label: "Separator",
    options: Object.entries({
      comma: "Comma",
      semicolon: "Semicolon",
      tab: "Tab",
      space: "Spaces",
      bar: "Bar ( | )",
    }),
  },
  uneven: { label: "Uneven rows", options: [["leave_out", "Leave such rows out"]] },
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
 * @param {Table} table
 * @param {Correct} correct
 */
function headerPicker({ preview }, correct) {
  const rows = preview?.rows ?? [];
  const names = rows.find(({ role }) => role === "names");
  /** @type {[number | null, string][]} */
  const lines = rows
    .filter((row, at) => at < HEADER_CHOICES || row === names)
    .map(({ line }) => [line, `Line ${line}`]);
  return picker("Column names", [[null, "None"], ...lines], names?.line ?? null, (line) =>
    correct({ options: { header: line !== null }, edits: { header_line: line } }),
  );
}

/** @param {Correct} correct */
function missingBox(correct) {
  const box = el("input", {
    placeholder: "such as -999",
    enterkeyhint: "done",
    "data-key": "missing",
  });
  box.addEventListener("change", () => {
    if (box.value.trim()) correct({ edits: { missing: [box.value.trim()] } });
  });
  return el("label", { class: "field" }, "Also count as missing", box);
}

/**
 * A field for each option that matters to this file.
 * @param {Table} table
 * @param {Correct} correct
 */
export function readingFields(table, correct) {
  const { sheets } = table;
  /** @type {Record<string, unknown>} */
  const read_as = { ...table.read_as };
  /** @type {typeof QUESTIONS} */
  const sheet = { sheet: { label: "Sheet", options: [...sheets.entries()] } };
  const lists = Object.entries({ ...sheet, ...QUESTIONS })
    .filter(([name, { options }]) => read_as[name] !== null && options.length > 1)
    .map(([name, { label, options }]) =>
      picker(label, options, /** @type {string} */ (read_as[name]), (value) =>
        correct({ options: { [name]: value } }),
      ),
    );
  return [read_as.header !== null && headerPicker(table, correct), ...lists, missingBox(correct)];
}

/**
 * A button for each answer, where a refusal names an option that would settle it.
 * @param {string | null} field
 * @param {Correct} correct
 */
export function answerButtons(field, correct) {
  return (QUESTIONS[field ?? ""]?.options ?? []).map(([value, text]) => {
    const onclick = () => correct({ options: { [`${field}`]: value } });
    return el("button", { class: "button", onclick }, text);
  });
}
