/**
 * A place is what one entry of the browser's history shows. It lives in `history.state`, so a
 * reload, Back and a duplicated tab all return to it, at any size and with storage full.
 */

import { readDocument, writeDocument } from "../share/document.js";
import { tabStorage } from "../share/storage.js";
import { memoryOf } from "../state/history.js";
import { entryFor, reopen } from "./keeper.js";
import { find, waitingEntries } from "./shelf.js";

/**
 * @import {Doc, Memory, Piece, State} from "../state/state.js"
 * @import {Entry} from "./entry.js"
 *
 * @typedef {{key: string, piece: string} | {text: string}} Pointer
 *   own work by its entry, and anything else in full
 *
 * @typedef {object} Place
 * @property {Pointer | null} shown null for the untouched opening example
 * @property {Pointer | null} beforeLesson
 * @property {Entry[]} waiting own work that IndexedDB has not taken
 */

/**
 * @param {Memory} memory
 * @returns {Pointer}
 */
function pointerTo({ doc, piece }) {
  if (!piece) return { text: writeDocument(doc) };
  return { key: entryFor(piece)?.key ?? "", piece: piece.id };
}

/**
 * @param {State} state
 * @param {boolean} untouched
 * @returns {Place}
 */
export function placeOf(state, untouched) {
  const { beforeLesson } = state.work;
  return {
    shown: untouched ? null : pointerTo(memoryOf(state)),
    beforeLesson: beforeLesson && pointerTo(beforeLesson),
    waiting: waitingEntries(),
  };
}

/**
 * Throws a DocumentError if this release cannot read the document.
 * @param {Pointer | null} pointer
 * @returns {Promise<{doc: Doc, piece: Piece | null} | null>} null if it has been discarded
 */
export async function follow(pointer) {
  if (!pointer) return null;
  if ("text" in pointer) return { doc: readDocument(pointer.text), piece: null };
  const entry = await find(pointer);
  return entry ? reopen(entry) : null;
}

/**
 * A closing page is too late to write to the history, so it leaves its place for the tab's next.
 * @param {Place} place
 */
export function leaveBehind(place) {
  tabStorage.remember("place", JSON.stringify(place));
}

/** @returns {Place | null} */
export function takeWhatWasLeft() {
  const text = tabStorage.recall("place");
  tabStorage.remember("place", null);
  return JSON.parse(text ?? "null");
}
