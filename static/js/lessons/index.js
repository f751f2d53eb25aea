/** The header's Lessons button, and the panel for whichever step the document names. */

import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { toastError } from "../ui/toast.js";
import { open } from "./chooser.js";
import { showCurrentStep } from "./panel.js";

/** @param {HTMLElement} slot */
export function mount(slot) {
  const onclick = () => open().catch(toastError);
  slot.append(el("button", { class: "button", "aria-haspopup": "dialog", onclick }, "Lessons"));
  // After the other watchers, since a step acts on the store as it opens and closes.
  store.watch(
    ({ doc }) => doc.lesson,
    () => queueMicrotask(showCurrentStep),
  );
}
