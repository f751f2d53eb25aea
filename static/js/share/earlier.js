/**
 * Work that outlasts its tab: each tab's latest, and what a link or a file took the place of. Every
 * entry has a slot of its own, so no tab writes over another's.
 */

import { formatCount } from "../ui/format.js";
import { writeDocument } from "./document.js";
import { lastingStorage, tabStorage } from "./storage.js";

/**
 * @import {Doc} from "../state/state.js"
 * @typedef {{slot: string, time: number, summary: string, text: string}} Earlier
 */

const SLOT_PREFIX = "earlier.";
const MOST_ENTRIES = 20;

const freshSlot = () => SLOT_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

let ownSlot = freshSlot();

/** A reload inherits the slot. A duplicated tab must not, so it is in storage only between pages. */
export function inheritSlot() {
  ownSlot = tabStorage.recall("slot") ?? ownSlot;
  const withdraw = () => tabStorage.remember("slot", null);
  withdraw();
  addEventListener("pageshow", withdraw);
  addEventListener("pagehide", () => tabStorage.remember("slot", ownSlot));
}

const otherSlots = () =>
  lastingStorage.slots().filter((slot) => slot.startsWith(SLOT_PREFIX) && slot !== ownSlot);

/** @returns {Earlier[]} newest first, without this tab's present work */
export function earlierWork() {
  return otherSlots()
    .flatMap((slot) => JSON.parse(lastingStorage.recall(slot) ?? "[]"))
    .sort((a, b) => b.time - a.time);
}

/** @param {Earlier} entry */
export function discard({ slot }) {
  lastingStorage.remember(slot, null);
}

/**
 * @param {string} slot
 * @param {Doc} doc
 * @returns {Earlier}
 */
function write(slot, doc) {
  const place = doc.lesson ? "in a lesson" : (doc.source?.name ?? doc.columns.join(", "));
  const summary = `${formatCount(doc.points.y.length, "point")} · ${place}`;
  const entry = { slot, time: Date.now(), summary, text: writeDocument(doc) };
  lastingStorage.remember(slot, JSON.stringify(entry));
  if (otherSlots().length > MOST_ENTRIES) earlierWork().slice(MOST_ENTRIES).forEach(discard);
  return entry;
}

/** @param {Doc} doc this tab's present work */
export function keepBeyondTab(doc) {
  if (doc.points.y.length > 0) write(ownSlot, doc);
  else lastingStorage.remember(ownSlot, null);
}

/** @param {Doc} doc */
export function putAside(doc) {
  const text = writeDocument(doc);
  return write(earlierWork().find((entry) => entry.text === text)?.slot ?? freshSlot(), doc);
}
