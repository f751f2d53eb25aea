/** The finished model's answers for new rows: asking for them, and showing those of a file. */

import { boot } from "../state/boot.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { postJson, trainRequest } from "../training/api.js";
import { trainingOf } from "../training/job.js";
import { download, el, openDialog } from "../ui/dom.js";
import { formatCell, formatCount, formatLabel } from "../ui/format.js";
import { describeSettings } from "../ui/kernels.js";
import { classColour } from "../ui/plotting.js";
import { csvOf } from "./csv.js";
import { matchRows, remarksOn } from "./matching.js";

/**
 * @import {Cell, Doc} from "../state/state.js"
 * @import {Snapshot} from "../training/answer.js"
 * @typedef {{name: string, values: Cell[]}} Column
 * @typedef {{results: Column[], remarks: string[], model: string}} Predicted
 */

const SHOWN = { rows: 100, columns: 30 };

/**
 * The server keeps no model, so it trains the same one again from the document.
 * @param {Cell[][]} rows
 * @param {Doc} doc
 * @param {AbortSignal} [signal]
 * @returns {Promise<Predicted>}
 */
export async function predict(rows, doc, signal) {
  if (!trainingOf(doc)) throw new Error(`There is no model yet. ${taskOf(doc).needs}`);
  const most = boot.limits.query_points;
  if (rows.length > most)
    throw new Error(`At most ${formatCount(most, "row")} can be predicted at once.`);
  const { X_test, y_test, ...training } = trainRequest(doc);
  const body = { ...training, impute: true, X_query: rows };
  /** @type {Snapshot} */
  const { query, status, gamma } = await postJson("api/train", body, { signal });
  if (!query) throw new Error("No hard margin separates the points, so there is no model.");
  const { hasTargets, hasNumericTarget } = taskOf(doc);
  const sides = query.prediction.map((side) => (side === 1 ? "inside" : "outlier"));
  const values = hasTargets ? query.prediction : sides;
  const results = [{ name: `predicted ${doc.target}`, values }];
  if (!hasNumericTarget && query.decision) results.push({ name: "f", values: query.decision });
  const short = status === "converged" ? [] : ["This model stopped short of the optimum."];
  const trained = formatCount(training.X.length, "row");
  return {
    results,
    remarks: [...short, ...remarksOn(rows, doc)],
    model: `${describeSettings(doc.settings, gamma)}, trained on ${trained}.`,
  };
}

/**
 * @param {Cell} answer
 * @param {Doc} doc
 */
export function answerOf(answer, doc) {
  if (answer === null || !taskOf(doc).hasClasses)
    return el("strong", { translate: "no" }, formatCell(answer));
  const style = `--class-colour: ${classColour(answer)}`;
  return el("strong", { class: "predicted-class", style }, formatLabel(answer, doc.classes));
}

/** @param {string[]} remarks */
export const noticeOf = (remarks) =>
  remarks.length > 0 &&
  el(
    "div",
    { class: "notice warn", translate: "no" },
    remarks.map((text) => el("p", {}, text)),
  );

/**
 * @param {Column[]} columns the predictions first
 * @param {Doc} doc
 */
function rowsTable(columns, doc) {
  const shown = columns.slice(0, SHOWN.columns);
  /** @type {(values: Cell[], at: number) => object} */
  const aligned = (values, at) => {
    const isClass = at === 0 && taskOf(doc).hasClasses;
    return { class: !isClass && values.some((cell) => typeof cell === "number") && "number" };
  };
  const styles = shown.map(({ values }, at) => aligned(values, at));
  const head = shown.map(({ name }, at) => el("th", styles[at], name));
  const body = shown[0].values.slice(0, SHOWN.rows).map((answer, row) =>
    el(
      "tr",
      {},
      shown.map(({ values }, at) =>
        el("td", styles[at], at ? formatCell(values[row]) : answerOf(answer, doc)),
      ),
    ),
  );
  return el(
    "div",
    {
      class: "predicted-rows",
      translate: "no",
      tabindex: 0,
      role: "region",
      "aria-label": "Predicted rows",
    },
    el("table", { class: "table" }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)),
  );
}

/**
 * Predicts a file's rows, and opens the result. The document stays as it is.
 * @param {import("../import/table.js").Imported} imported
 * @param {AbortSignal} signal
 */
export async function showPredictions(imported, signal) {
  const { doc } = store.get();
  const rows = matchRows(imported, doc);
  const { results, remarks, model } = await predict(rows, doc, signal);
  if (!imported.named)
    remarks.unshift(
      "The file has no column names, so its columns were taken in the table’s order.",
    );
  const save = () => {
    const text = csvOf([...imported.columns, ...results]);
    download("svm-predictions.csv", new Blob([text], { type: "text/csv" }));
  };
  const more = rows.length > SHOWN.rows || imported.columns.length + results.length > SHOWN.columns;
  const dialog = openDialog(
    "Predictions",
    el(
      "p",
      {},
      el("strong", {}, `${formatCount(rows.length, "row")} from ${imported.name}.`),
      ` ${model}`,
    ),
    noticeOf(remarks),
    rowsTable([...results, ...imported.columns], doc),
    el(
      "div",
      { class: "dialog-actions" },
      more && el("p", { class: "hint" }, "This is the top of the table. The file has all of it."),
      el("button", { class: "button primary", onclick: save, autofocus: true }, "Download CSV"),
    ),
  );
  dialog.classList.add("predictions");
}
