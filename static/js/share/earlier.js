/** Work that a link or a file took the place of. It stays with the tab until it is discarded. */

import { formatCount } from "../format.js";
import { writeDocument } from "./document.js";
import { recall, remember } from "./storage.js";

/** @typedef {{time: number, summary: string, text: string}} Earlier */

/** @type {Earlier[]} newest first */
let entries = JSON.parse(recall("earlier") ?? "[]");

export const earlierWork = () => entries;

/** @param {Earlier[]} next */
function update(next) {
  entries = next;
  remember("earlier", JSON.stringify(entries));
}

/** @param {import("../state.js").Doc} doc */
export function putAside(doc) {
  const text = writeDocument(doc);
  const place = doc.lesson ? "in a lesson" : (doc.source?.name ?? doc.columns.join(", "));
  const summary = `${formatCount(doc.points.y.length, "point")} · ${place} · ${doc.settings.kernel}`;
  const entry = { time: Date.now(), summary, text };
  update([entry, ...entries.filter((other) => other.text !== text)]);
  return entry;
}

/** @param {Earlier} entry */
export function discard(entry) {
  update(entries.filter((other) => other !== entry));
}
