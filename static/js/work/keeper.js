/** Stores the user's own work whenever anything takes its place, and says where it went. */

import { readDocument, writeDocument } from "../share/document.js";
import { saveText } from "../share/file.js";
import { memoryOf, replaceDoc } from "../state/history.js";
import { store, whenNoLonger } from "../state/store.js";
import { formatCount } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { entryOf } from "./entry.js";
import { isRefused, put, retry, waitingEntries } from "./shelf.js";

/**
 * @import {Doc, Memory, Piece, State} from "../state/state.js"
 * @import {Entry} from "./entry.js"
 */

/** The entry that each piece was last written to, or was opened from. @type {WeakMap<Piece, Entry>} */
const entries = new WeakMap();
/** @type {WeakSet<Piece>} */
const warnedOf = new WeakSet();
let dismissPointer = () => {};

/** @param {Piece | null} piece */
export const entryFor = (piece) => (piece ? entries.get(piece) : undefined);

/**
 * Unchanged work is written too, since another tab may have discarded it.
 * @param {Memory} memory
 * @param {boolean} [leaving] it is going out of sight, so a failure is worth saying again
 */
export async function keep({ doc, piece }, leaving = false) {
  if (!piece) return;
  const text = writeDocument(doc);
  const last = entries.get(piece);
  const entry =
    text === last?.text ? last : { ...entryOf(doc, text, piece), replaces: last ? [last.key] : [] };
  entries.set(piece, entry);
  if (await put(entry)) return void warnedOf.delete(piece);
  if (leaving || !warnedOf.has(piece)) warn(piece, entry);
}

/**
 * @param {Piece} piece
 * @param {Entry} entry
 */
function warn(piece, entry) {
  warnedOf.add(piece);
  const save = () => saveText((entries.get(piece) ?? entry).text);
  toast("This browser has no room to keep your work, so it will go when this tab closes.", {
    error: true,
    lasting: true,
    action: { label: "Save it as a file", run: save },
  });
}

/**
 * Throws a DocumentError if this release cannot read the entry.
 * @param {Entry} entry
 * @returns {{doc: Doc, piece: Piece}}
 */
export function reopen(entry) {
  const piece = { id: entry.piece, name: entry.name };
  entries.set(piece, entry);
  return { doc: readDocument(entry.text), piece };
}

/**
 * @param {State} before
 * @param {State} after
 */
function sayWhereItWent(before, after) {
  // What counts in a lesson is the work that Leave would have given back.
  const { doc, piece } = (before.doc.lesson ? before.work.beforeLesson : memoryOf(before)) ?? {};
  if (!doc || !piece || piece.id === after.work.piece?.id || after.doc.lesson) return;
  const size = formatCount(doc.points.y.length, "point");
  const action = { label: "Back to my work", run: () => replaceDoc(doc, { piece }) };
  pointToWork(`Your work (${size}) is kept under Share.`, action);
}

/**
 * Says where work is, until the user takes up other work or a lesson, or opens the list.
 * @param {string} message
 * @param {import("../ui/toast.js").Action} action
 */
export function pointToWork(message, action) {
  const shown = store.get().work.piece;
  dismissPointer = toast(message, { action });
  whenNoLonger(({ work, doc }) => work.piece === shown && !doc.lesson, dismissPointer);
}

export const stopPointing = () => dismissPointer();

/** Follows the gate from now on. */
export function startKeeping() {
  let before = store.get();
  let newest = before.work.arrival;
  store.watch(
    ({ doc, work }) => [doc, work],
    (_, after) => {
      const outgoing = before;
      before = after;
      if (after.work.piece !== outgoing.work.piece) keep(memoryOf(outgoing), true);
      // Undo and Redo return to an earlier arrival, and need no message.
      if (after.work.arrival <= newest) return;
      newest = after.work.arrival;
      sayWhereItWent(outgoing, after);
    },
  );
  addEventListener("beforeunload", (event) => {
    if (waitingEntries().some(isRefused)) event.preventDefault();
    // There may be room by now. Once the page is closing, a write can be cut off.
    retry();
  });
}
