/** Short messages at the foot of the page. */

import { byId, el } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Action */

const SECONDS_SHOWN = 7;

/**
 * Shows a message in place of the last. One with an action, or an error, stays until dismissed.
 * @param {string} message
 * @param {{action?: Action, error?: boolean}} [options]
 */
export function toast(message, { action, error = false } = {}) {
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
}

/**
 * @param {unknown} error
 * @param {Action} [action]
 */
export function toastError(error, action) {
  toast(error instanceof Error ? error.message : String(error), { error: true, action });
}
