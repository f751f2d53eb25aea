/** What a tab remembers across reloads. Tabs do not share it, so none overwrites another's work. */

/** @typedef {"work" | "before-lesson" | "earlier" | "address"} Slot */

/** @param {Slot} slot */
const keyOf = (slot) => `svm-playground.${slot}`;

/** @type {Set<Slot>} the slots whose last write the browser refused */
const refused = new Set();

/** Whether a reload now would lose something. */
export const isLosing = () => refused.size > 0;

/**
 * @param {Slot} slot
 * @returns {string | null} null when empty, or when the browser's settings forbid storage
 */
export function recall(slot) {
  try {
    return sessionStorage.getItem(keyOf(slot));
  } catch {
    return null;
  }
}

/**
 * @param {Slot} slot
 * @param {string | null} text null empties the slot
 */
export function remember(slot, text) {
  try {
    if (text === null) sessionStorage.removeItem(keyOf(slot));
    else sessionStorage.setItem(keyOf(slot), text);
    refused.delete(slot);
  } catch {
    refused.add(slot);
  }
}
