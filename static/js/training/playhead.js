/** The training machine's place in the run: scrubbing, playing, and stepping by single updates. */

import { currentSnapshot } from "../state/run.js";

/**
 * @import {Snapshot} from "./answer.js"
 * @import {Training} from "./machine.js"
 */

/** In milliseconds: the least and most for a frame, and what the frames share by their change. */
const PACE = { least: 80, most: 500, shared: 4000 };
/** The first frames are slow, so that the eye learns what an update is. Each is this much quicker. */
const QUICKENING = 0.85;

/**
 * How long a frame stays on show: longer, the more it changed the model.
 * @param {Snapshot[]} frames
 * @param {number} index
 */
export function holdFor(frames, index) {
  const total = frames.reduce((sum, { change }) => sum + (change ?? 0), 0);
  const share = total > 0 ? (frames[index].change ?? 0) / total : 0;
  const earned = Math.min(PACE.most, PACE.least + PACE.shared * share);
  return Math.max(earned, PACE.most * QUICKENING ** index);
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
