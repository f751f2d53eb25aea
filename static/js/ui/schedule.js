/** When views redraw: the plane at every frame, the rest as time allows. */

import { same, store } from "../state/store.js";

/** @import {State, Tab} from "../state/state.js" */

const REST_MS = 300;

/**
 * Draws at the next animation frame after the selected value changes, once however often it did.
 * @template T
 * @param {(state: State) => T} selector
 * @param {(value: T, state: State) => void} draw
 * @param {(state: State) => number} [restFor] the least milliseconds between drawings just now
 * @returns {() => void} draws a pending change without waiting for the frame
 */
export function watchFrames(selector, draw, restFor = () => 0) {
  /** @type {{value: T, at: number} | null} */
  let drawn = null;
  let scheduled = false;
  const attempt = () => {
    const state = store.get();
    const rest = restFor(state);
    scheduled = false;
    if (rest === Infinity) return;
    const value = selector(state);
    if (drawn && same(value, drawn.value)) return;
    if (drawn && performance.now() - drawn.at < rest) return schedule();
    drawn = { value, at: performance.now() };
    draw(value, state);
  };
  const schedule = () => {
    if (!scheduled) requestAnimationFrame(attempt);
    scheduled = true;
  };
  store.watch(selector, schedule);
  store.watch(restFor, schedule);
  return attempt;
}

/**
 * For the contents of a tab: never drawn while hidden or during a drag, and only a few times a
 * second during playback. The last state is always drawn.
 * @template T
 * @param {Tab} tab
 * @param {(state: State) => T} selector
 * @param {(value: T, state: State) => void} draw
 */
export function watchTab(tab, selector, draw) {
  watchFrames(selector, draw, ({ doc, run, ui }) => {
    if (doc.view.tab !== tab || ui.gesturing) return Infinity;
    return run.playing ? 250 : 0;
  });
}

/**
 * Calls back with the document once it has stood still for a moment, and never during a drag.
 * @param {(doc: State["doc"]) => void} callback
 */
export function watchAtRest(callback) {
  let timer = 0;
  store.watch(
    (state) => (state.ui.gesturing ? null : state.doc),
    (doc) => {
      clearTimeout(timer);
      if (doc) timer = setTimeout(callback, REST_MS, doc);
    },
  );
}
