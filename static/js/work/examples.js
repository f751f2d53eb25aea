/** Fetching a generated or bundled data set. */

import { docWithData } from "../state/actions.js";
import { boot } from "../state/boot.js";
import { awaitDoc, replaceDoc } from "../state/history.js";
import { taskOf } from "../state/tasks.js";
import { ApiError, postJson } from "../training/api.js";
import { toastError } from "../ui/toast.js";

/** @import {Settings, Source} from "../state/state.js" */

/**
 * A failure is shown and leaves the work as it was.
 * @param {Source} source
 * @param {{settings?: Partial<Settings>}} [options]
 */
export async function loadDataset(source, { settings = {} } = {}) {
  await awaitDoc(async (signal) => {
    const { X, y, test, task, columns, target } = await postJson("api/generate", source, {
      signal,
    });
    signal.throwIfAborted();
    const data = { points: { X, y, test }, columns, target, source };
    const { kind } = boot.datasets.sets.find(({ name }) => name === source.name) ?? {};
    const equal = taskOf({ settings: { task } }).plottedInputs === 2 && kind === "generated";
    replaceDoc(docWithData(data, { ...settings, task }, equal));
  }).catch((error) => {
    const run = () => loadDataset(source, { settings });
    const passing = error instanceof ApiError && error.kind !== "refused";
    toastError(error, passing ? { label: "Try again", run } : undefined);
  });
}
