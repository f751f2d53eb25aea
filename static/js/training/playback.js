/** Moves through the recorded iterates. The server sends them at once; the pace is set here. */

import { store } from "../state/store.js";
import { trainFromScratch } from "./training.js";

const WHOLE_RUN_MS = 3000;
const LONGEST_FRAME_MS = 400;
/** The length to pace for while more frames may come. */
const LIKELY_FRAMES = 100;

/**
 * Shows a frame. The last of a finished run is the answer itself.
 * @param {number} index
 * @param {boolean} [playing]
 */
export function seek(index, playing = false) {
  const { frames, answer } = store.get().run;
  if (frames.length === 0) return;
  const cursor = Math.max(0, Math.min(index, frames.length - 1));
  const atEnd = answer !== null && cursor === frames.length - 1;
  store.patch({ run: atEnd ? { cursor: null, playing: false } : { cursor, playing } });
}

/** @param {import("../state/state.js").State} state */
export const frameIndex = ({ run }) => run.cursor ?? run.frames.length - 1;

/** @param {1 | -1} direction */
export const step = (direction) => seek(frameIndex(store.get()) + direction);

export function togglePlay() {
  const { frames, cursor, playing, phase } = store.get().run;
  if (playing) store.patch({ run: { playing: false } });
  else if (frames.length === 0 || (phase !== "done" && phase !== "working")) trainFromScratch();
  else seek(cursor ?? 0, true);
}

export function startPlayback() {
  let request = 0;
  store.watch(
    (state) => state.run.playing,
    (playing) => {
      cancelAnimationFrame(request);
      let owed = 0;
      let before = performance.now();
      const tick = () => {
        const { frames, answer, cursor } = store.get().run;
        const count = answer ? frames.length : Math.max(frames.length, LIKELY_FRAMES);
        const now = performance.now();
        owed += (now - before) / Math.min(LONGEST_FRAME_MS, WHOLE_RUN_MS / count);
        before = now;
        request = requestAnimationFrame(tick);
        if (owed >= 1) seek((cursor ?? Infinity) + Math.floor(owed), true);
        owed %= 1;
      };
      if (playing) request = requestAnimationFrame(tick);
    },
  );
}
