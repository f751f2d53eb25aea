/** The table of points. Only the rows in sight exist, so its cost does not grow with the data. */

import { select } from "../../state/actions.js";
import { store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { el, setText } from "../../ui/dom.js";
import { formatPair } from "../../ui/format.js";
import { classColour } from "../../ui/plotting.js";
import { watchTab } from "../../ui/schedule.js";
import { modelParts, shownModel, whyNoModel } from "../parts.js";
import { columnsOf, noteOnColumns, sortedIndices } from "./columns.js";
import { editorFor } from "./editors.js";

/** @import {State} from "../../state/state.js" */

const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;

/** @type {import("./columns.js").Column[]} */
let columns = [];
/** @type {number[]} the points' indices, from the top row down */
let order = [];
let sorting = { key: "index", ascending: true };

const head = el("tr", { "aria-rowindex": 1 });
const body = el("tbody", { onmousedown: onPress });
const table = el(
  "table",
  { class: "table", role: "grid", tabindex: 0, "aria-label": "Points", onkeydown: onKey },
  el("thead", {}, head),
  body,
);
const scroller = el(
  "div",
  {
    id: "point-table",
    style: `--row-height: ${ROW_HEIGHT}px`,
    onscroll: drawRows,
  },
  table,
);
const note = el("p", { class: "hint" });

const rowsInSight = () =>
  Math.max(1, Math.floor((scroller.clientHeight - head.offsetHeight) / ROW_HEIGHT));

export function pointTable() {
  new ResizeObserver(drawRows).observe(scroller);
  /** @type {number | null} */
  let revealed = null;
  watchTab(
    "inspector",
    (state) => [
      ...modelParts(state),
      state.doc.points,
      state.doc.columns,
      state.run.late,
      state.ui.selected,
    ],
    (_, state) => {
      const { selected } = state.ui;
      arrange(state);
      if (selected !== null && (selected !== revealed || body.matches(":focus-within"))) {
        reveal(selected);
      }
      revealed = selected;
      drawRows();
      setText(note, noteFor(state));
    },
  );
  return el("section", { class: "tab-section", "aria-label": "Points" }, scroller, note);
}

/** @param {State} state */
function noteFor(state) {
  const shown = shownModel(state);
  if (!shown) return whyNoModel(state);
  const { snapshot, machine, trained } = shown;
  const notes = [
    state.run.late && "These numbers are from the last model trained.",
    snapshot.machines.length > 1 && `For ${formatPair(snapshot, machine.classes)}.`,
    trained.settings.standardize && "The multipliers and ξ are in standardised units.",
    noteOnColumns(state),
  ];
  return notes.filter(Boolean).join(" ") || "Choose a row to see its working or edit it.";
}

/**
 * Sorts the points and writes the headings, keeping their buttons so that focus stays.
 * @param {State} state
 */
function arrange(state) {
  const names = () => JSON.stringify(columns.map(({ key, title }) => [key, title]));
  const before = names();
  columns = columnsOf(state);
  if (names() !== before) head.replaceChildren(...columns.map(heading));
  const sorted = columns.find(({ key }) => key === sorting.key) ?? columns[0];
  order = sortedIndices(state.doc.points.y.length, sorted, sorting.ascending);
  const direction = sorting.ascending ? "ascending" : "descending";
  for (const [at, column] of columns.entries()) {
    head.cells[at].ariaSort = column === sorted ? direction : null;
  }
  table.ariaRowCount = `${order.length + 1}`;
}

/** @param {import("./columns.js").Column} column */
function heading({ key, title, meaning }) {
  const onclick = () => {
    // The interesting multipliers and slacks are the large ones.
    const ascending = key === sorting.key ? !sorting.ascending : !["alpha", "slack"].includes(key);
    sorting = { key, ascending };
    arrange(store.get());
    scroller.scrollTop = 0;
    drawRows();
  };
  const button = el("button", { title: `Sort by ${meaning ?? title}`, onclick }, title);
  return el("th", { class: "number", "data-column": key }, button);
}

/** @param {number} index */
function reveal(index) {
  const top = order.indexOf(index) * ROW_HEIGHT;
  const least = top - (rowsInSight() - 1) * ROW_HEIGHT;
  // The rows may not be there yet, and without them there is nowhere to scroll to.
  if (scroller.scrollHeight < top + 2 * ROW_HEIGHT) drawRows();
  scroller.scrollTop = Math.min(top, Math.max(least, scroller.scrollTop));
}

/** @param {number} rows */
const spacer = (rows) => el("tr", { "aria-hidden": true, style: `height: ${rows * ROW_HEIGHT}px` });

function drawRows() {
  // The first drawing is for the tab to make, once there are columns.
  if (columns.length === 0) return;
  const topRow = Math.min(Math.floor(scroller.scrollTop / ROW_HEIGHT), order.length);
  const first = Math.max(0, topRow - SPARE_ROWS);
  const inWindow = order.slice(first, topRow + rowsInSight() + SPARE_ROWS);
  const rows = [
    spacer(first),
    ...inWindow.map((index, at) => row(index, first + at)),
    spacer(order.length - first - inWindow.length),
  ];
  // The row being typed in stays in the page, or it would lose the focus and the text.
  const typing = body.querySelector("tr:focus-within");
  const at = rows.findIndex(({ id, ariaSelected }) => id === typing?.id && ariaSelected === "true");
  if (typing && at >= 0) {
    refresh(typing, rows[at]);
    for (const other of [...body.children]) if (other !== typing) other.remove();
    typing.before(...rows.slice(0, at));
    typing.after(...rows.slice(at + 1));
  } else {
    if (typing) table.focus({ preventScroll: true });
    body.replaceChildren(...rows);
  }
  const active = rows.find(({ ariaSelected }) => ariaSelected === "true");
  if (active) table.setAttribute("aria-activedescendant", active.id);
  else table.removeAttribute("aria-activedescendant");
}

/**
 * Gives a row another's attributes and cells, all but the cell that has the focus.
 * @param {Element} old
 * @param {Element} fresh
 */
function refresh(old, fresh) {
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  for (const [at, cell] of [...fresh.children].entries()) {
    if (!old.children[at].matches(":focus-within")) old.children[at].replaceWith(cell);
  }
}

/**
 * @param {number} index
 * @param {number} position
 */
function row(index, position) {
  const { doc, ui } = store.get();
  const selected = index === ui.selected;
  const cells = columns.map((column) => {
    const content = (selected && editorFor(column, index)) || column.text(index);
    const verdict =
      column.key === "satisfied" && ["failed", "met"][Number(column.value(index) ?? -1)];
    const attributes = { class: `number ${verdict || ""}`, "data-column": column.key };
    return el("td", attributes, content);
  });
  const attributes = {
    id: `point-row-${index}`,
    "data-index": index,
    "aria-rowindex": position + 2,
    "aria-selected": selected,
    style: taskOf(doc).hasClasses && `--class-colour: ${classColour(doc.points.y[index])}`,
  };
  return el("tr", attributes, cells);
}

/**
 * A press and not a click, since playback may replace the row before the button is let go.
 * @param {MouseEvent} event
 */
function onPress({ target }) {
  const index = /** @type {Element} */ (target).closest("tr")?.dataset.index;
  if (index) select(Number(index));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.target !== table) {
    if (event.key === "Escape") table.focus({ preventScroll: true });
    return;
  }
  const at = order.indexOf(store.get().ui.selected ?? -1);
  const next = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + rowsInSight(),
    PageUp: at - rowsInSight(),
    Home: 0,
    End: order.length,
  }[event.key];
  if (next !== undefined) select(order[Math.max(0, Math.min(next, order.length - 1))] ?? null);
  else if (event.key === "Enter") body.querySelector("input")?.select();
  else return;
  event.preventDefault();
}
