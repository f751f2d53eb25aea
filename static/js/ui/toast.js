/** Short messages beside the plot. */

import { isTrainedOn } from "../state/run.js";
import { store, whenNoLonger } from "../state/store.js";
import { byId, el } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Action */

const SECONDS_SHOWN = 7;

/**
 * Shows a message in place of the last. One with an action stays until dismissed, and an error
 * until the user's next change succeeds.
 * @param {string} message
 * @param {{action?: Action, error?: boolean, untilEdit?: boolean, lasting?: boolean}} [options]
 *   `untilEdit` is for words that any change to the points or settings would make untrue, and
 *   `lasting` for an error that no change mends
 * @returns {() => void} dismisses it
 */
export function toast(message, { action, error = false, untilEdit = false, lasting = false } = {}) {
  const dismiss = () => element.remove();
  const act = () => {
    dismiss();
    action?.run();
  };
  const element = el(
    "div",
    { class: error ? "toast error" : "toast", role: error ? "alert" : null },
    el("span", {}, message),
    action && el("button", { class: "button", onclick: act }, action.label),
    el("button", { class: "button quiet icon", "aria-label": "Dismiss", onclick: dismiss }, "✕"),
  );
  byId("toasts").replaceChildren(element);
  if (!action && !error) setTimeout(dismiss, SECONDS_SHOWN * 1000);
  const { doc, history } = store.get();
  if (untilEdit) whenNoLonger((state) => isTrainedOn(doc, state.doc), dismiss);
  if (error && !lasting) whenNoLonger((state) => state.history.past === history.past, dismiss);
  return dismiss;
}

/**
 * @param {unknown} error
 * @param {Action} [action]
 */
export function toastError(error, action) {
  toast(error instanceof Error ? error.message : String(error), { error: true, action });
}
