/** The one store. Actions replace its state, never mutate it; views watch the parts they draw. */

import { initialState } from "./state.js";

/** @typedef {import("./state.js").State} State */

let state = initialState();

/** @type {Set<() => void>} */
const watchers = new Set();

/**
 * Lists are compared item by item, so that a selector can name several parts of the state.
 * @param {unknown} a
 * @param {unknown} b
 */
export function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  return a.every((item, index) => Object.is(item, b[index]));
}

export const store = {
  get: () => state,

  /**
   * Merges each given part into the same part of the state, as one change.
   * @param {{[Part in keyof State]?: Partial<State[Part]>}} parts
   */
  patch(parts) {
    const merged = Object.entries(parts).map(([name, part]) => [
      name,
      { ...state[/** @type {keyof State} */ (name)], ...part },
    ]);
    state = { ...state, ...Object.fromEntries(merged) };
    for (const check of watchers) check();
  },

  /**
   * Calls back now, and whenever the selected value changes.
   * @template T
   * @param {(state: State) => T} selector
   * @param {(value: T, state: State) => void} callback
   * @returns {() => void} a function that ends the watch
   */
  watch(selector, callback) {
    let seen = selector(state);
    const check = () => {
      const value = selector(state);
      if (same(value, seen)) return;
      seen = value;
      callback(value, state);
    };
    watchers.add(check);
    callback(seen, state);
    return () => watchers.delete(check);
  },
};

/**
 * Calls back once, when a condition that holds now ceases to.
 * @param {(state: State) => boolean} condition
 * @param {() => void} callback
 */
export function whenNoLonger(condition, callback) {
  const stop = store.watch(condition, (holds) => {
    if (holds) return;
    stop();
    callback();
  });
}
