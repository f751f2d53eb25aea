/** Puts the chosen points on the plane, as one step that can be undone. */

import { docWithData, replaceDoc } from "../state/actions.js";
import { defaultSettings } from "../state/state.js";
import { postJson } from "../training/api.js";
import { formatCount } from "../ui/format.js";
import { toast } from "../ui/toast.js";

/** @import {Choice, Selection, Table} from "./table.js" */

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {Selection} selection
 * @param {AbortSignal} signal
 * @returns {Promise<boolean[]>}
 */
async function testFlags({ columns, guess }, { task, testShare }, { rows, y }, signal) {
  if (testShare === 0) return rows.map(() => false);
  if (testShare === "column") {
    const { values } = columns[Number(guess.split)];
    return rows.map((row) => `${values[row]}`.toLowerCase() === "test");
  }
  return (await postJson("api/split", { y, task, test_share: testShare }, { signal })).test;
}

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
export async function loadSelection(table, choice, selection, signal) {
  const { X, y, columns, target, leftOut } = selection;
  const test = await testFlags(table, choice, selection, signal);
  const data = { points: { X, y, test }, columns, target, source: null };
  // A γ or a hard margin that suited the last points would misrepresent these.
  const { gamma, hard_margin } = defaultSettings;
  const settings = { task: choice.task, standardize: true, gamma, hard_margin };
  replaceDoc(docWithData(data, settings, false));
  const loaded = `Loaded ${formatCount(y.length, "point")}, with Standardise on.`;
  toast([loaded, leftOut, "Undo brings back your earlier points."].filter(Boolean).join(" "), {
    untilEdit: true,
  });
}
