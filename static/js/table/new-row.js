/** The dialog for new rows: type one and read its prediction, or go on to a file of them. */

import { openImport, PREDICTING } from "../import/dialog.js";
import { kindsOf } from "../state/cells.js";
import { distinct } from "../state/points.js";
import { store } from "../state/store.js";
import { el, openDialog } from "../ui/dom.js";
import { formatCell, formatNumber } from "../ui/format.js";
import { readNumber } from "../ui/read-number.js";
import { answerOf, noticeOf, predict } from "./predictions.js";

/**
 * @import {Cell, Doc} from "../state/state.js"
 * @typedef {{box: HTMLElement, read: () => Cell}} Field `read` throws if the text is no number
 */

const MOST_TYPED = 100;

/**
 * @param {string} name
 * @param {Cell[]} cells the column in the table
 * @param {Cell} start
 * @returns {Field}
 */
function numberField(name, cells, start) {
  const sorted = distinct(cells.filter((cell) => cell !== null));
  const placeholder =
    sorted.length > 0 && `${formatCell(sorted[0])} to ${formatCell(sorted[sorted.length - 1])}`;
  const box = el("input", { value: start, placeholder, autocomplete: "off" });
  const read = () => {
    const value = box.value.trim() ? readNumber(box.value) : null;
    box.ariaInvalid = Number.isNaN(value) ? "true" : null;
    if (box.ariaInvalid) throw new Error(`“${name}” must be a number, or be left empty.`);
    return value;
  };
  return { box, read };
}

/**
 * @param {Cell[]} cells
 * @param {Cell} start
 * @returns {Field}
 */
function categoryField(cells, start) {
  const kinds = [null, ...distinct(cells.filter((cell) => cell !== null))];
  const options = kinds.map((kind) =>
    el("option", { selected: kind === start }, kind ?? "Not known"),
  );
  const box = el("select", {}, options);
  return { box, read: () => kinds[box.selectedIndex] };
}

/**
 * @param {Doc} doc
 * @param {number | null} selected the row whose cells it starts with
 * @param {HTMLElement} fromFile
 */
function form(doc, selected, fromFile) {
  const { X } = doc.points;
  const fields = doc.columns.map((name, at) => {
    const [cells, start] = [X.map((row) => row[at]), X[selected ?? -1]?.[at] ?? null];
    return kindsOf(X).categorical.includes(at)
      ? categoryField(cells, start)
      : numberField(name, cells, start);
  });
  const outcome = el("div", { class: "stack new-row-outcome", role: "status" });
  let request = new AbortController();
  const forget = () => {
    request.abort();
    outcome.replaceChildren();
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    forget();
    request = new AbortController();
    const { signal } = request;
    try {
      const row = fields.map(({ read }) => read());
      outcome.append(el("p", { class: "hint" }, "Predicting…"));
      const { results, remarks, model } = await predict([row], doc, signal);
      const [answer, f] = results.map(({ values }) => values[0]);
      const decision =
        typeof f === "number" && el("span", { class: "hint" }, ` f = ${formatNumber(f)}`);
      const parts = [
        el(
          "p",
          { class: "new-row-answer" },
          `Predicted ${doc.target}: `,
          answerOf(answer, doc),
          decision,
        ),
        el("p", { class: "hint" }, model),
        noticeOf(remarks),
      ];
      outcome.replaceChildren(...parts.filter((part) => part !== false));
    } catch (error) {
      if (signal.aborted || !(error instanceof Error)) return;
      outcome.replaceChildren(el("p", { class: "notice bad" }, error.message));
    }
  };
  const labelled = fields.map(({ box }, at) =>
    el("label", { class: "field" }, el("span", {}, doc.columns[at]), box),
  );
  const start = selected === null ? "Type a row" : `This is row ${selected + 1}. Change it`;
  return el(
    "form",
    { class: "stack new-row", onsubmit, oninput: forget },
    el("p", {}, `${start}, or bring a file with the same columns in any order.`),
    el("div", { class: "new-row-fields" }, labelled),
    el(
      "div",
      { class: "dialog-actions" },
      fromFile,
      el("button", { class: "button primary" }, "Predict"),
    ),
    outcome,
  );
}

export function openNewRows() {
  const { doc, ui } = store.get();
  if (doc.columns.length > MOST_TYPED) return openImport(undefined, PREDICTING);
  const onclick = () => {
    dialog.close();
    openImport(undefined, PREDICTING);
  };
  const fromFile = el("button", { type: "button", class: "button", onclick }, "Bring a file");
  const dialog = openDialog(PREDICTING.title, form(doc, ui.selected, fromFile));
  dialog.classList.add("new-rows");
  /** @type {HTMLElement | null} */ (dialog.querySelector("input, select"))?.focus();
}
