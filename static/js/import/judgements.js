/** Each thing that the reader decided, as a sentence with the button that reverses it. */

import { el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { corrected, reversal } from "./corrections.js";
import { formatList } from "./fields.js";

/**
 * @import {Correct, Corrections} from "./corrections.js"
 * @import {Preview, Table} from "./table.js"
 * @typedef {{text: string, action: string, change: Corrections, isDoubt: boolean}} Judgement
 */

const MOST_NAMED = 3;
const QUOTE_LENGTH = 24;
const MOST_JUDGEMENTS = 40;

/** @type {(items: (string | number)[]) => string} */
const listed = (items) =>
  items.length > MOST_NAMED
    ? `${items.slice(0, MOST_NAMED).join(", ")} and ${formatCount(items.length - MOST_NAMED)} more`
    : formatList(items.map(String));

/** @type {<Item>(items: Item[], keyOf: (item: Item) => unknown[]) => Item[][]} */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/**
 * @param {Preview} preview
 * @returns {Judgement[]}
 */
function aboutRows({ rows }) {
  const judged = rows.filter(({ role, why }) => why || role === "units");
  return grouped(judged, ({ role, why }) => [role, why]).map((alike) => {
    const [{ role, why, cells }] = alike;
    const words = cells.filter(Boolean).join(" ");
    const quote = words.length > QUOTE_LENGTH ? `${words.slice(0, QUOTE_LENGTH)}…` : words;
    const lines = alike.map(({ line }) => line);
    const subject = `${lines.length > 1 ? "Lines" : "Line"} ${listed(lines)}`;
    const isKept = role === "data";
    const verdict = isKept ? `kept, but ${why}` : why ? `left out: ${why}` : "read as units";
    return {
      text: `${subject} (“${quote}”) ${verdict}.`,
      action: isKept ? "Leave out" : "Use as data",
      change: { edits: { rows: Object.fromEntries(lines.map((line) => [line, !isKept])) } },
      isDoubt: isKept,
    };
  });
}

/**
 * @param {Table} table
 * @param {Preview} preview
 * @returns {Judgement[]}
 */
function aboutCells({ columns }, preview) {
  const all = preview.columns.flatMap(({ position, readings }, at) =>
    readings.map((reading) => ({ ...reading, position, column: columns[at] })),
  );
  const groups = grouped(all, (r) => [r.cell, r.other, r.applied, r.column.type === "text"]);
  return groups.map((alike) => {
    const [{ cell, other, applied }] = alike;
    const count = formatCount(
      alike.reduce((sum, { count }) => sum + count, 0),
      "cell",
    );
    const where = `${count} in ${listed(alike.map(({ column }) => column.name))}`;
    const done = other === null ? "counts as missing" : `is merged with “${other}”`;
    const undone = other === null ? "is not counted as missing" : `is kept apart from “${other}”`;
    const keep = other !== null ? "Keep apart" : "Keep as written";
    return {
      text: `“${cell}” ${applied ? done : undone}: ${where}.`,
      action: applied ? keep : other === null ? "Count as missing" : "Merge",
      change: alike.map((reading) => reversal(reading.position, reading)).reduce(corrected),
      isDoubt: !applied,
    };
  });
}

/**
 * @param {Table} table
 * @param {Correct} correct
 */
export function judgements(table, correct) {
  const { preview, notes } = table;
  const all = preview ? [...aboutRows(preview), ...aboutCells(table, preview)] : [];
  const items = all.slice(0, MOST_JUDGEMENTS).map(({ text, action, change, isDoubt }, at) => {
    const onclick = () => correct(change);
    const button = el("button", { class: "button", "data-key": `undo ${at}`, onclick }, action);
    return el("li", { class: isDoubt && "doubted" }, el("span", {}, text), button);
  });
  const more = all.length - items.length;
  const remarks = [...(preview?.remarks ?? notes), ...(more ? [`And ${more} more.`] : [])];
  items.push(...remarks.map((remark) => el("li", {}, remark)));
  return items.length > 0 && el("ul", { class: "import-judgements", "data-key": "list" }, items);
}
