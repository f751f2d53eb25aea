/** A document in a file. */

import { download } from "../ui/dom.js";
import { readDocument, requireReadableSize, writeDocument } from "./document.js";

/** Nobody reads more cells than this, and indenting them could take the file past its limit. */
const MOST_INDENTED_CELLS = 100_000;

/** @param {string} text a stored document */
export function saveText(text) {
  download("svm-playground.json", new Blob([text], { type: "application/json" }));
}

/** @param {import("../state/state.js").Doc} doc */
export function saveFile(doc) {
  const cells = doc.points.y.length * (doc.columns.length + doc.spare.length);
  saveText(`${writeDocument(doc, cells > MOST_INDENTED_CELLS ? 0 : 2)}\n`);
}

/**
 * Throws a DocumentError unless the file holds a sound document.
 * @param {Blob} file
 */
export async function readFile(file) {
  requireReadableSize(file.size);
  return readDocument(await file.text());
}
