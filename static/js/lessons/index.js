/** The header's Lessons button, and the panel for whichever step the document names. */

import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { restoreNotation } from "../ui/notation.js";
import { toastError } from "../ui/toast.js";
import { open } from "./chooser.js";
import { showCurrentStep } from "./panel.js";

/** Hand-ins are taken before the import of data sees them. @param {DragEvent} event */
function takeHandIns(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  const named = files.some(({ name }) => /hand-in.*\.html?$/i.test(name));
  if (!named && !(files.length > 0 && document.querySelector(".dialog.marking"))) return;
  event.preventDefault();
  event.stopPropagation();
  document.dispatchEvent(new DragEvent("dragleave"));
  import("./marking.js").then(({ openMarking }) => openMarking(files)).catch(toastError);
}

function followAssignmentLink() {
  const { hash } = location;
  if (!hash.startsWith("#homework=")) return;
  import("./homework-link.js").then(({ openAssignment }) => openAssignment(hash)).catch(toastError);
}

/** @param {HTMLElement} slot */
export function mount(slot) {
  const onclick = () => open().catch(toastError);
  slot.append(el("button", { class: "button", "aria-haspopup": "dialog", onclick }, "Lessons"));
  addEventListener("drop", takeHandIns, { capture: true });
  addEventListener("hashchange", followAssignmentLink);
  followAssignmentLink();
  restoreNotation();
  // After the other watchers, since a step acts on the store as it opens and closes.
  store.watch(
    ({ doc }) => doc.lesson,
    () => queueMicrotask(showCurrentStep),
  );
}
