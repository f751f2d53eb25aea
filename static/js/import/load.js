/** From the dialog's choices to its result, and from that to the document. */

import { docWithData } from "../state/actions.js";
import { replaceDoc } from "../state/history.js";
import { defaultSettings } from "../state/state.js";
import { store } from "../state/store.js";
import { TASKS } from "../state/tasks.js";
import { postJson } from "../training/api.js";
import { formatCount } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { chosenData, targetColumn } from "./chosen.js";
import { isNamed, suggestedInputs } from "./table.js";

/** @import {Choice, Imported, Table} from "./table.js" */

/**
 * For each row, whether it is held out. A row without a target never is.
 * @param {Table} table
 * @param {Choice} choice
 * @param {AbortSignal} signal
 * @returns {Promise<boolean[]>}
 */
async function testFlags({ columns, guess }, { target, task, testShare }, signal) {
  if (testShare === "column" && guess.test) return guess.test;
  const { values } = targetColumn(columns, { target, task });
  if (testShare === 0) return values.map(() => false);
  const y = values.filter((value) => value !== null);
  const { test } = await postJson("api/split", { y, task, test_share: testShare }, { signal });
  const flags = test.values();
  return values.map((value) => value !== null && flags.next().value);
}

/**
 * @param {string} name
 * @param {Table} table
 * @param {Choice | null} choice null for rows that have no target
 * @param {AbortSignal} signal
 * @returns {Promise<Imported>}
 */
export async function resultOf(name, table, choice, signal) {
  const { columns } = table;
  const { target = null, task = null, inputs = suggestedInputs(table, null) } = choice ?? {};
  const test = choice ? await testFlags(table, choice, signal) : columns[0].values.map(() => false);
  const weight = columns[table.guess.weights ?? -1]?.values.map((cell) => Number(cell) || 1) ?? [];
  return { name, columns, target, task, test, weight, inputs, named: isNamed(table) };
}

/**
 * Makes the table the page's work, in one step that can be undone.
 * @param {Imported} imported
 */
export function loadIntoDocument({ name, columns, target, task, test, weight, inputs }) {
  if (task === null) throw new Error("No task was chosen for the table.");
  const { remarks, ...data } = chosenData(columns, { target, task, inputs }, { test, weight });
  // A γ, a ν or a hard margin that suited the last points would misrepresent these.
  const { gamma, hard_margin } = defaultSettings;
  const nu = TASKS[task].nu.first;
  const kept = store.get().work.piece ? "Your earlier work is kept under Share." : "";
  /** @type {Partial<import("../state/state.js").Settings>} */
  const settings = { task, solver: "exact", standardize: true, gamma, hard_margin, nu };
  replaceDoc(docWithData({ ...data, source: null }, settings, false), { name });
  const size = formatCount(data.points.y.length, "point");
  const loaded = `Loaded ${size}, with the exact solver and Standardise on.`;
  toast([loaded, remarks, kept].filter(Boolean).join(" "), { untilEdit: true });
}
