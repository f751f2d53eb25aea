/** The timers that a state of the training machine calls for. */

import { isTrainedOn } from "../state/run.js";
import { holdFor } from "./playhead.js";

/**
 * @import {EventName, Training} from "./machine.js"
 * @typedef {{key: unknown, ms: number}} Alarm it is set anew whenever its key changes
 */

const LEAST_PATIENCE_MS = 400;
/** A quick answer should not make the verdict blink, and in a drag the model always lags. */
const LATE_MS = { still: 150, gesturing: 600 };
const RECORD_AFTER_MS = 350;
const RECORD_UNASKED = { points: 1000, milliseconds: 1000 };
const RECONNECT_MS = 2000;

/**
 * Once the user rests, the timeline and the charts are filled, if that is cheap.
 * @param {Training} m
 */
const wantsRecording = ({ run, wish, request, drawn, recorded, stopped, lastDuration }) =>
  run.phase === "done" &&
  !(request || stopped || wish.gesturing) &&
  recorded !== drawn &&
  run.answer?.status !== "not_separable" &&
  (drawn?.trained.trainRows.length ?? 0) <= RECORD_UNASKED.points &&
  lastDuration <= RECORD_UNASKED.milliseconds;

/**
 * Each alarm under the name of the event that it sends.
 * @param {Training} m
 * @returns {Partial<Record<EventName, Alarm>>}
 */
export function alarmsOf(m) {
  const { run, wish, request, failure } = m;
  const { frames, cursor } = run;
  const behind = run.trained && wish.trained && !isTrainedOn(run.trained, wish.trained);
  /** @type {Partial<Record<EventName, Alarm>>} */
  const alarms = {};
  if (request?.kind === "solve" && m.marks.overdue !== request) {
    alarms.overdue = { key: request, ms: Math.max(LEAST_PATIENCE_MS, 2 * m.lastDuration) };
  }
  if (behind && !run.late) {
    alarms.late = { key: run.trained, ms: wish.gesturing ? LATE_MS.gesturing : LATE_MS.still };
  }
  if (wantsRecording(m)) alarms.rested = { key: m.drawn, ms: RECORD_AFTER_MS };
  if (failure && failure.error.kind !== "refused" && !request) {
    alarms.reconnect = { key: failure, ms: RECONNECT_MS };
  }
  if (run.playing && cursor !== null && cursor < frames.length - 1) {
    alarms.advance = { key: frames[cursor], ms: holdFor(frames, cursor) };
  }
  return alarms;
}
