/** The header's Export and Share buttons. Their dialogs load with the page, to open with no server. */

import { embedded } from "../state/boot.js";
import { el } from "../ui/dom.js";
import { arrange } from "./embed-view.js";
import { open as openExport } from "./export-dialog.js";
import { open as openShare } from "./share-dialog.js";

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const dialogButton = (label, onclick) =>
  el("button", { class: "button", "aria-haspopup": "dialog", onclick }, label);

/** @param {HTMLElement} element */
export function mount(element) {
  if (embedded) arrange();
  else element.append(dialogButton("Export", openExport), dialogButton("Share", openShare));
}
