/** A document in a file. */

import { download } from "../ui/dom.js";
import { readDocument, requireReadableSize, writeDocument } from "./document.js";

/** @param {string} text a stored document */
export function saveText(text) {
  download("svm-playground.json", new Blob([text], { type: "application/json" }));
}

/** @param {import("../state/state.js").Doc} doc */
export function saveFile(doc) {
  saveText(`${writeDocument(doc, 2)}\n`);
}

/**
 * Throws a DocumentError unless the file holds a sound document.
 * @param {Blob} file
 */
export async function readFile(file) {
  requireReadableSize(file.size);
  return readDocument(await file.text());
}
