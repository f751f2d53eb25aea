/** The header's Export and Share buttons, and the work that the page opens on. */

import { replaceDoc } from "../state/actions.js";
import { embedded } from "../state/boot.js";
import { blankDoc } from "../state/state.js";
import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { isOwnAddress } from "./address.js";
import { holdsDocument } from "./link.js";
import { openLink } from "./opening.js";
import { keepSession, resumeSession } from "./session.js";

/**
 * @param {string} label
 * @param {() => Promise<{open: () => void}>} load
 */
const dialogButton = (label, load) =>
  el(
    "button",
    { class: "button", "aria-haspopup": "dialog", onclick: async () => (await load()).open() },
    label,
  );

/** @param {HTMLElement} element */
export function mount(element) {
  if (embedded) return;
  element.append(
    dialogButton("Export", () => import("./export-dialog.js")),
    dialogButton("Share", () => import("./share-dialog.js")),
  );
}

/**
 * Opens the tab's own work, then any link in the address, and follows both from then on. The embed
 * view opens links alone: it neither reads nor writes the viewer's work.
 * @returns {Promise<boolean>} whether there is a document on show
 */
export async function restore() {
  if (embedded) (await import("./embed-view.js")).arrange();
  addEventListener("hashchange", ({ newURL }) => {
    const fragment = new URL(newURL).hash;
    if (holdsDocument(fragment)) openLink(fragment);
  });
  const { hash } = location;
  const resumed = embedded ? null : resumeSession();
  if (resumed) replaceDoc(resumed);
  if (holdsDocument(hash) && (embedded || !isOwnAddress(hash))) await openLink(hash);

  const restored = store.get().doc !== blankDoc;
  if (!embedded) keepSession(!restored);
  return restored;
}
