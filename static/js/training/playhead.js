/** The training machine's place in the run: scrubbing, playing, and stepping by single updates. */

import { currentSnapshot } from "../state/run.js";

/**
 * @import {Snapshot} from "./answer.js"
 * @import {Training} from "./machine.js"
 */

/** In milliseconds: what any frame gets, what a change of one margin adds, and the most. */
const PACE = { least: 30, perMargin: 2000, most: 420 };
/** A run of few frames is slowed to last about this long. */
const SHORTEST_RUN_MS = 2500;

/**
 * How long a frame stays on show: longer, the more it changed the model.
 * @param {Snapshot[]} frames
 * @param {number} index
 */
export function holdFor(frames, index) {
  const earned = index ? PACE.least + PACE.perMargin * (frames[index].change ?? 0) : PACE.most;
  const complete = frames.at(-1)?.status !== "running";
  return Math.min(PACE.most, Math.max(earned, complete ? SHORTEST_RUN_MS / frames.length : 0));
}

/**
 * @param {Snapshot} snapshot
 * @param {number} pair
 */
export const updatesOf = (snapshot, pair) => snapshot.machines[pair]?.updates ?? 0;

/**
 * Shows a frame. The last of a finished run is the answer itself.
 * @type {(m: Training, event: {index: number, playing?: boolean}) => Training}
 */
export function seeked(m, { index, playing = false }) {
  const last = m.run.frames.length - 1;
  const frame = Math.max(0, Math.min(index, last));
  const cursor = last < 0 || (m.run.answer && frame === last) ? null : frame;
  return { ...m, at: null, run: { ...m.run, cursor, playing } };
}

/** @type {(m: Training) => Training} */
export function played(m) {
  const { cursor, between } = m.run;
  return seeked(m, { index: cursor === null ? 0 : cursor + (between ? 1 : 0), playing: true });
}

/**
 * One update on or back. On from the answer is the untrained model, as with Play.
 * @type {(m: Training, event: {direction: 1 | -1}) => Training}
 */
export function stepped(m, { direction }) {
  const { run } = m;
  const [shown, last] = [currentSnapshot(m), run.answer ?? run.frames.at(-1)];
  if (!run.trained || !shown?.machines.length || !last) return m;
  const { pair } = run.trained;
  const wraps = direction > 0 && m.at === null && shown === run.answer;
  const at = wraps ? 0 : Math.max(0, (m.at ?? updatesOf(shown, pair)) + direction);
  if (at > updatesOf(last, pair)) return seeked(m, { index: Infinity });
  return { ...m, at, run: { ...run, playing: false } };
}
