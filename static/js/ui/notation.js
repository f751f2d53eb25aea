/**
 * The switch to the notation of Bishop's book: aₙ, tₙ and y(x) for αᵢ, yᵢ and f(x).
 *
 * Views write one notation. While the switch is on, text is rewritten as it reaches the page.
 */

import { checkbox } from "../controls/inputs.js";
import { lastingStorage } from "../share/storage.js";
import { embedded } from "../state/boot.js";
import { store } from "../state/store.js";
import { plainInBishop } from "./bishop.js";

/** Formulas are rewritten as LaTeX, and the others show the user's own cells. */
const LEFT_ALONE = "math, .math, script, style, textarea, [translate=no], .import-dialog";

/** @type {WeakMap<Text, {own: string, shown: string}>} */
const rewritten = new WeakMap();
/** @type {Set<(on: boolean) => void>} */
const listeners = new Set();
let bishop = false;

export const usesBishop = () => bishop;

/** @param {(on: boolean) => void} listener */
export const onNotation = (listener) => listeners.add(listener);

/** @type {WeakMap<object, unknown[]>} */
const categories = new WeakMap();

/** The words that came with the data, of which one may well be "f". */
function usersNames() {
  const { doc, work } = store.get();
  const { X } = doc.points;
  const cells = categories.get(X) ?? [
    ...new Set(X.flat().filter((cell) => typeof cell === "string")),
  ];
  categories.set(X, cells);
  return [doc.columns, doc.target, doc.classes, cells, work.piece?.name];
}

/** @param {Node} root */
function rewrite(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = root instanceof Text ? root : walker.nextNode(); node; node = walker.nextNode()) {
    const text = /** @type {Text} */ (node);
    const known = rewritten.get(text);
    const own = known?.shown === text.data ? known.own : text.data;
    const shown = bishop ? plainInBishop(own, usersNames()) : own;
    if (shown === text.data || text.parentElement?.closest(LEFT_ALONE)) continue;
    rewritten.set(text, { own, shown });
    text.data = shown;
  }
}

const observer = new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    for (const node of type === "characterData" ? [target] : addedNodes) rewrite(node);
  }
});

/** @param {boolean} on */
function setNotation(on) {
  bishop = on;
  if (on) observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  else observer.disconnect();
  rewrite(document.body);
  for (const listener of listeners) listener(on);
}

export function restoreNotation() {
  if (!embedded && lastingStorage.recall("notation")) setNotation(true);
}

export function notationSwitch() {
  const meaning = "Writes αᵢ as aₙ, the label yᵢ as tₙ, and f(x) as y(x).";
  const { element, show } = checkbox("Bishop’s notation: aₙ, tₙ, y(x)", meaning, (on) => {
    if (!embedded) lastingStorage.remember("notation", on ? "bishop" : null);
    setNotation(on);
  });
  show(bishop);
  onNotation(show);
  return element;
}
