/** The ways in for a user's data: the header's button, a drop anywhere, and a paste. */

import { embedded } from "../state/boot.js";
import { el, isTyping } from "../ui/dom.js";
import { openImport as open } from "./dialog.js";

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

function acceptDrops() {
  /** @param {boolean} shown */
  const showTarget = (shown) => document.body.classList.toggle("import-dropping", shown);
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showTarget(false);
    open(event.dataTransfer?.files[0]);
  });
}

function acceptPastes() {
  document.addEventListener("paste", (event) => {
    if (isTyping(event)) return;
    // A spreadsheet also puts a picture of the cells on the clipboard, so text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    if (/[\r\n]/.test(text.trim())) open(new File([text], "Pasted cells"));
    else if (file && !file.type.startsWith("image/")) open(file);
  });
}

/** @param {HTMLElement} slot */
export function mount(slot) {
  if (embedded) return;
  slot.append(el("button", { class: "button", onclick: () => open() }, "Import data"));
  acceptDrops();
  acceptPastes();
}
