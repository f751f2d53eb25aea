/**
 * Training as a pure state machine: `next(machine, event)` gives the next state and does nothing.
 * A state names the requests that should be out and the alarms that should be set, and
 * training.js makes it so. An event from a request that is no longer wanted changes nothing.
 */

import { initialRun, isTrainedOn, NO_MODEL } from "../state/run.js";
import { follow, jobOf, turned } from "./follow.js";
import { played, seeked, stepped } from "./playhead.js";

/**
 * @import {Doc, Label} from "../state/state.js"
 * @import {Run, Trained} from "../state/run.js"
 * @import {Snapshot} from "./answer.js"
 * @import {ApiError} from "./api.js"
 *
 * @typedef {import("./field.js").Grid | null} Grid
 * @typedef {{trained: Trained, grid: Grid}} Job a model, and the grid to draw it on
 *
 * @typedef {object} Wish what the rest of the page calls for
 * @property {Trained | null} trained the document's model, or null with too little to train on
 * @property {Doc["view"]["pair"]} pair
 * @property {Grid} grid
 * @property {boolean} live
 * @property {boolean} gesturing
 * @property {number} arrival changes when the document is replaced
 * @property {boolean} inLesson
 *
 * @typedef {object} Request
 * @property {"solve" | "show" | "record" | "updates"} kind "solve" asks for the answer alone,
 *   "show" plays frames as they come, "record" fetches them unasked, "updates" is for stepping
 * @property {Job} job
 * @property {number} [first] of the updates to fetch or, in a resumed show, to keep
 * @property {boolean} [animated]
 *
 * @typedef {object} Training
 * @property {Run} run what views see
 * @property {Wish} wish
 * @property {Trained | null} asked the model to show: with Live off, the last one asked for
 * @property {Request | null} request one at a time, so an older answer never replaces a newer
 * @property {Request | null} stepRequest
 * @property {Partial<Record<"started" | "overdue" | "busy", Request>>} marks what befell a request
 * @property {Job | null} drawn the job that gave the answer
 * @property {Job | null} recorded the job that gave the frames
 * @property {Job | null} stopped what the user stopped, which must not restart by itself
 * @property {{job: Job, error: ApiError} | null} failure
 * @property {number | null} at the single update that the user has stepped to
 * @property {{request: Request, frames: Snapshot[]} | null} fetched the updates around it
 * @property {number} lastDuration of a solve, in milliseconds
 *
 * @typedef {keyof typeof EVENTS} EventName
 * @typedef {{type: EventName, request?: Request, [detail: string]: any}} Event
 */

/** @type {Training} */
export const initialTraining = {
  run: initialRun,
  wish: {
    trained: null,
    pair: null,
    grid: { x: [0, 1], size: 2 },
    live: true,
    gesturing: false,
    arrival: 0,
    inLesson: false,
  },
  asked: null,
  request: null,
  stepRequest: null,
  marks: {},
  drawn: null,
  recorded: null,
  stopped: null,
  failure: null,
  at: null,
  fetched: null,
  lastDuration: 0,
};

/** @type {(m: Training, changes: Partial<Run>) => Training} */
const withRun = (m, changes) => ({ ...m, run: { ...m.run, ...changes } });

/** @type {(m: Training) => Training} */
const withoutModel = (m) => ({ ...withRun(m, NO_MODEL), drawn: null, recorded: null, at: null });

/** @type {(m: Training, asked: Trained | null) => Training} */
const asking = (m, asked) =>
  asked && isTrainedOn(m.asked, asked) ? m : { ...m, asked, stopped: null, failure: null };

/** @type {(m: Training, event: {wish: Wish}) => Training} */
function wished(before, { wish }) {
  const m = { ...before, wish };
  const { trained } = wish;
  if (!trained) return asking(withoutModel(m), null);
  if (wish.live || isTrainedOn(m.run.trained, trained)) return asking(m, trained);
  // With Live off the old model stays through edits, but never over other data.
  const arrived = wish.arrival !== before.wish.arrival;
  if (arrived) return asking(withoutModel(m), wish.inLesson ? null : trained);
  return m.asked?.settings.task === trained.settings.task ? m : asking(withoutModel(m), null);
}

/** @type {(m: Training, event: {animated: boolean, first?: number}) => Training} */
function train(before, { animated, first }) {
  const m = { ...asking(before, before.wish.trained), stopped: null, failure: null, at: null };
  const job = jobOf(m);
  const request = job && /** @type {Request} */ ({ kind: "show", job, animated, first });
  return { ...withRun(m, { playing: first !== undefined }), request };
}

/** @type {(m: Training, event: {animated: boolean}) => Training} */
function togglePlay(m, { animated }) {
  const { playing, phase, frames, cursor } = m.run;
  if (playing) return withRun(m, { playing: false });
  if (frames.length < 2 || ["stale", "failed"].includes(phase)) return train(m, { animated });
  if (phase !== "interrupted" || cursor !== frames.length - 1) return played(m);
  // The server keeps nothing, so to go on is to run again and pass over what is already here.
  return train(m, { animated, first: frames[cursor].updates + 1 });
}

/** @type {(m: Training) => Training} */
function stop(m) {
  const paused = withRun(m, { playing: false });
  if (!m.request || m.request.kind === "record") return paused;
  const halted = { ...paused, request: null, stopped: jobOf(m) };
  // Playback lags the solver, and what was stopped is the solver.
  return m.run.answer ? halted : seeked(halted, { index: Infinity });
}

/** @type {(m: Training, event: {request: Request, answer: Snapshot, duration: number}) => Training} */
function answered(m, { request: { job }, answer, duration }) {
  const onlyTheViewMoved = m.run.answer && isTrainedOn(m.run.trained, job.trained);
  const shown = onlyTheViewMoved
    ? withRun(m, { answer: turned(answer, job.trained.pair, m.run.trained?.pair) })
    : withRun(withoutModel(m), { trained: job.trained, answer });
  return { ...shown, request: null, drawn: job, failure: null, lastDuration: duration };
}

/** @type {(m: Training, event: {request: Request, record: Snapshot, duration: number}) => Training} */
function framed(before, { request, record, duration }) {
  const { job, first, animated } = request;
  const opening = first === undefined && before.marks.started !== request;
  const m = opening
    ? withRun(withoutModel(before), { trained: job.trained, cursor: 0, playing: animated })
    : before;
  const done = record.status !== "running";
  if (!done && record.updates < (first ?? 0)) return m;
  const frame = turned(record, job.trained.pair, m.run.trained?.pair);
  // A resumed run may meet its time limit before it is back where it was.
  const frames = [...m.run.frames.filter(({ updates }) => updates <= record.updates), frame];
  const grown = { ...withRun(m, { frames, answer: done ? frame : null }), recorded: job };
  const keepsUp = !animated || (m.run.cursor ?? 0) >= frames.length - 1;
  const moved = keepsUp ? seeked(grown, { index: Infinity, playing: m.run.playing }) : grown;
  return done
    ? { ...moved, request: null, drawn: job, lastDuration: duration }
    : { ...moved, marks: { started: request } };
}

/** @type {(m: Training, event: {request: Request, frames: Snapshot[]}) => Training} */
function received(m, { request, frames }) {
  if (request.kind === "updates") return { ...m, stepRequest: null, fetched: { request, frames } };
  const { cursor } = m.run;
  const kept = cursor !== null && cursor < frames.length - 1 ? cursor : null;
  return { ...withRun(m, { frames, cursor: kept }), request: null, recorded: request.job };
}

/** @type {(before: Training, event: {request: Request, error: ApiError}) => Training} */
function failed(before, { request: { kind, job }, error }) {
  if (kind === "updates") return { ...before, at: null };
  const m = { ...before, request: null };
  // The answer on show stands, and Play will fetch its frames.
  if (kind === "record") return { ...m, recorded: job };
  if (!isTrainedOn(m.asked, job.trained)) return m;
  const failure = { job, error };
  return { ...(error.kind === "refused" ? withoutModel(m) : m), failure };
}

/** @type {(kind: Request["kind"], job: Job | null) => Request | null} */
const requestFor = (kind, job) => job && { kind, job };

/** @satisfies {Record<string, (m: Training, event: any) => Training>} */
const EVENTS = {
  // From the user.
  wished,
  train,
  stop,
  togglePlay,
  seeked,
  stepped,
  // From a request.
  answered,
  framed,
  received,
  failed,
  busy: (m, { request }) => ({ ...m, marks: { ...m.marks, busy: request } }),
  // From an alarm.
  overdue: (m) => ({ ...m, marks: { ...m.marks, overdue: m.request ?? undefined } }),
  late: (m) => withRun(m, { late: true }),
  rested: (m) => ({ ...m, request: requestFor("record", m.drawn) }),
  reconnect: (m) => ({ ...m, request: requestFor("solve", jobOf(m)) }),
  advance: (m) => seeked(m, { index: (m.run.cursor ?? Infinity) + 1, playing: true }),
};

/**
 * @param {Training} m
 * @param {Event} event
 * @returns {Training}
 */
export function next(m, event) {
  if (event.request && event.request !== m.request && event.request !== m.stepRequest) return m;
  return follow(EVENTS[event.type](m, /** @type {any} */ (event)));
}
