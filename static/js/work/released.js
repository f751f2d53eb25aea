/** Brings over the work that releases before IndexedDB left in local and session storage. */

import { readDocument } from "../share/document.js";
import { DocumentError } from "../share/readers.js";
import { lastingStorage, tabStorage } from "../share/storage.js";
import { randomId } from "../state/history.js";
import { blankDoc } from "../state/state.js";
import { entryOf } from "./entry.js";
import { put } from "./shelf.js";

/**
 * @import {Entry} from "./entry.js"
 * @import {Place, Pointer} from "./place.js"
 */

/**
 * The key comes from the slot, so two tabs that do this at once make one entry. A text that cannot
 * be read is kept too, and the list offers it as a file.
 * @param {string} slot
 * @param {number} time
 * @param {string} text
 * @returns {Entry}
 */
function entryFrom(slot, time, text) {
  const known = { key: `${slot}.${time}`, time };
  try {
    return { ...entryOf(readDocument(text), text, { id: slot, name: null }), ...known };
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    return { ...entryOf(blankDoc, text, { id: slot, name: "Unreadable work" }), ...known };
  }
}

/**
 * Each old copy goes only once the new one is stored.
 * @returns {{place: Place, address: string | null} | null} what this tab showed, and the fragment
 *   that it had put in the address bar
 */
export function bringOver() {
  const slots = lastingStorage.slots().filter((slot) => slot.startsWith("earlier."));
  const earlier = slots.map((slot) => {
    const { time, text } = JSON.parse(lastingStorage.recall(slot) ?? "{}");
    const entry = entryFrom(slot, time, text);
    put(entry).then((stored) => stored && lastingStorage.remember(slot, null));
    return entry;
  });

  /** @type {(slot: string) => Pointer | null} */
  const pointerFrom = (slot) => {
    const text = tabStorage.recall(slot);
    if (text === null) return null;
    const twin = earlier.find((entry) => entry.text === text);
    const entry = twin ?? entryFrom(randomId(), Date.now(), text);
    if (!twin) put(entry);
    return { key: entry.key, piece: entry.piece };
  };
  const place = { shown: pointerFrom("work"), beforeLesson: pointerFrom("before-lesson") };
  const address = tabStorage.recall("address");
  // From here on the tab's place carries whatever IndexedDB refuses.
  for (const slot of ["work", "before-lesson", "address", "slot"]) tabStorage.remember(slot, null);
  return place.shown && { place: { ...place, waiting: [] }, address };
}
