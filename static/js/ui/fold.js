/** Folds that remember, in this browser, whether they were left open. */

import { lastingStorage } from "../share/storage.js";
import { embedded } from "../state/boot.js";
import { el } from "./dom.js";

const SLOT = "folds";

// An embed neither reads nor writes the viewer's storage.
const leftOpen = new Set(embedded ? [] : lastingStorage.recall(SLOT)?.split(" "));

/**
 * @param {string} id
 * @param {string} title
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} children
 */
export function fold(id, title, ...children) {
  // Only the user's own click is remembered. It comes just before the fold turns.
  const onclick = () => {
    if (element.open) leftOpen.delete(id);
    else leftOpen.add(id);
    if (!embedded) lastingStorage.remember(SLOT, [...leftOpen].join(" ") || null);
  };
  const element = el(
    "details",
    { id, class: "fold", open: leftOpen.has(id) },
    el("summary", { onclick }, title),
    el("div", { class: "folded" }, ...children),
  );
  return element;
}

/** Puts every fold back as the user left it. */
export function restoreFolds() {
  for (const element of document.querySelectorAll(".fold")) {
    element.toggleAttribute("open", leftOpen.has(element.id));
  }
}
