/** The file's raw rows. A tick keeps a row, a list sets a column's type, and marked cells turn. */

import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { reversal } from "./corrections.js";
import { dropDown } from "./fields.js";

/**
 * @import {Correct} from "./corrections.js"
 * @import {Choice, Preview, RawRow, Table} from "./table.js"
 */

const FIRST_ROWS = 6;
const LAST_ROWS = 2;
const JUDGED_ROWS = 8;
const FIRST_COLUMNS = 30;
const MOST_COLUMNS = 300;
/** @type {[string, string][]} */
const TYPES = [
  ["number", "numbers"],
  ["text", "text"],
  ["date", "dates"],
];

/**
 * A bundled set has no raw rows, so its values stand in for them.
 * @param {Table} table
 * @returns {Preview}
 */
const previewOf = ({ preview, columns }) =>
  preview ?? {
    rows: columns[0].values.slice(0, FIRST_ROWS).map((_, row) => {
      const cells = columns.map(({ values }) => `${values[row]}`);
      return { line: row + 1, cells, role: "data", why: "", hidden: 0 };
    }),
    columns: columns.map((_, position) => ({ position, readings: [] })),
    remarks: [],
  };

/**
 * The first and last rows of data, and those that were judged.
 * @param {RawRow[]} rows
 */
function fewOf(rows) {
  const plain = rows.filter(({ role, why }) => role === "data" && !why);
  const judged = rows.filter((row) => !plain.includes(row));
  const ends = [...plain.slice(0, FIRST_ROWS), ...plain.slice(-LAST_ROWS)];
  return new Set([...ends, ...judged.slice(0, JUDGED_ROWS), ...judged.slice(-JUDGED_ROWS)]);
}

/**
 * @param {Table} table
 * @param {Choice | null} choice
 * @param {object} parts
 * @param {Correct} parts.correct
 * @param {(() => void) | null} parts.onExpand null once every row of the preview is shown
 */
export function grid(table, choice, { correct, onExpand }) {
  const preview = previewOf(table);
  const isFile = table.preview !== null;
  /** @param {number} at */
  const roleOf = (at) =>
    at === choice?.target ? "target" : choice?.inputs.includes(at) && "input";
  const last = table.columns.length - 1;
  const shown = [...table.columns.keys()].filter(
    (at) => at < (onExpand ? FIRST_COLUMNS : MOST_COLUMNS) || at === last || roleOf(at),
  );
  /** @param {number} at */
  const classOf = (at) =>
    `${table.columns[at].type === "number" ? "number" : ""} ${roleOf(at) || ""}`;

  /** @param {number} at */
  function head(at) {
    const { name, type } = table.columns[at];
    const { position } = preview.columns[at];
    /** @param {string} chosen */
    const retype = (chosen) => correct({ edits: { types: { [position]: chosen } } });
    return el(
      "th",
      { class: classOf(at), scope: "col" },
      el("span", { title: name }, name),
      el("small", {}, roleOf(at) || (choice && table.guess.set_aside[at]) || "\u00a0"),
      isFile && dropDown(`Type of ${name}`, TYPES, type, retype),
    );
  }

  /** @type {(row: RawRow, at: number) => HTMLElement} */
  function cell({ cells, role, line }, at) {
    const { position, readings } = preview.columns[at];
    const text = cells[position] ?? "";
    const reading = role === "data" && readings.find(({ cell }) => cell === text);
    if (!reading) return el("td", { class: classOf(at), title: text }, text);
    const other = reading.other ?? "missing";
    const button = el(
      "button",
      {
        class: "import-reading",
        title: reading.applied ? "Keep it as written" : `Read it as ${other}`,
        "data-key": `cell ${line} ${position}`,
        onclick: () => correct(reversal(position, reading)),
      },
      reading.applied ? [el("s", {}, text), ` ${other}`] : text,
    );
    return el("td", { class: classOf(at) }, button);
  }

  /** @param {RawRow} row */
  function line(row) {
    const isData = row.role === "data";
    /** @param {Event} event */
    const onclick = (event) => {
      event.preventDefault(); // The tick shows what is in force.
      correct({ edits: { rows: { [row.line]: !isData } } });
    };
    const label = `Use line ${row.line} as data`;
    const tick = { type: "checkbox", checked: isData, "aria-label": label, "data-key": label };
    const mark =
      row.role === "names" ? el("small", {}, "names") : el("input", { ...tick, onclick });
    return el(
      "tr",
      { class: `${row.role} ${isData && row.why ? "doubted" : ""}` },
      el("th", { scope: "row" }, el("label", {}, isFile && mark, row.line)),
      shown.map((at) => cell(row, at)),
    );
  }

  /** @type {(count: number, canShow: boolean) => HTMLElement} */
  function gap(count, canShow) {
    const text = `⋯ ${formatCount(count, "more row")}`;
    const content = canShow ? el("button", { onclick: onExpand }, text) : el("span", {}, text);
    return el("tr", { class: "gap" }, el("td", { colspan: shown.length + 1 }, content));
  }

  const wanted = onExpand ? fewOf(preview.rows) : new Set(preview.rows);
  const lines = [];
  let [unsent, folded] = [0, 0];
  for (const row of preview.rows) {
    unsent += row.hidden;
    if (!wanted.has(row)) folded += 1;
    else {
      if (unsent + folded) lines.push(gap(unsent + folded, folded > 0));
      lines.push(line(row));
      [unsent, folded] = [0, 0];
    }
  }
  const unshown = table.columns.length - shown.length;
  const heads = el("tr", {}, el("th", { scope: "col" }, "Line"), shown.map(head));
  return [
    el(
      "div",
      {
        class: "import-rows",
        tabindex: 0,
        role: "region",
        "aria-label": "Rows",
        "data-key": "rows",
      },
      el("table", {}, el("thead", {}, heads), el("tbody", {}, lines)),
    ),
    unshown > 0 &&
      el(
        "p",
        { class: "import-chips" },
        `${formatCount(unshown, "column")} not shown.`,
        onExpand && el("button", { onclick: onExpand }, "Show more"),
      ),
  ];
}
