/** After every event of the training machine: what to ask the server, and what views are told. */

import { isTrainedOn } from "../state/run.js";
import { sameSlice } from "./field.js";
import { machineOf } from "./pairs.js";
import { seeked, updatesOf } from "./playhead.js";

/**
 * @import {Run} from "../state/run.js"
 * @import {Snapshot} from "./answer.js"
 * @import {Job, Request, Training} from "./machine.js"
 */

/** How many single updates one request fetches. */
export const UPDATES_FETCHED = 20;
/** How many times wider than the view a grid may be before it looks coarse. */
const COARSEST = 1.6;

/**
 * Whether one job's answer will do for another: the same machine, on a grid that covers the view.
 * @param {Job | null | undefined} have
 * @param {Job} want
 */
export function serves(have, want) {
  /** @type {(got?: number[], needed?: number[]) => boolean} */
  const covers = ([from, to] = [0, 1], [low, high] = [0, 1]) => {
    const give = (high - low) / 1000;
    return from <= low + give && to >= high - give && to - from < COARSEST * (high - low);
  };
  if (!have || !isTrainedOn(have.trained, want.trained)) return false;
  const [got, needed] = [have.grid, want.grid];
  if (have.trained.pair !== want.trained.pair) return false;
  if (!needed) return true;
  if (!got || !sameSlice(got.slice, needed.slice)) return false;
  return covers(got.x, needed.x) && covers(got.y, needed.y);
}

/**
 * The model that was asked for, with the pair and the grid that are in view.
 * @param {Training} m
 * @returns {Job | null}
 */
export function jobOf({ asked, wish }) {
  if (!asked) return null;
  return { trained: { ...asked, pair: machineOf(asked.classes, wish.pair) ?? 0 }, grid: wish.grid };
}

/**
 * A snapshot holds every pair's numbers and one pair's field, which must not pass for another's.
 * @param {Snapshot} snapshot
 * @param {number} from the pair that it stands for now
 * @param {number} [to]
 * @returns {Snapshot}
 */
export function turned(snapshot, from, to = from) {
  if (from === to) return snapshot;
  const sent = sentWith(snapshot) ?? { pair: from, field: snapshot.field };
  return Object.assign({ sent }, snapshot, { field: sent.pair === to ? sent.field : null });
}

/** @type {(snapshot: any) => {pair: number, field: Snapshot["field"]} | undefined} */
const sentWith = (snapshot) => snapshot.sent;

/**
 * The field that came with a snapshot. Its vote holds whichever pair is on show.
 * @param {Snapshot} snapshot
 */
export const sentField = (snapshot) => sentWith(snapshot)?.field ?? snapshot.field;

/** @type {(m: Training) => Training} */
function withPair(m) {
  const { trained, answer, frames } = m.run;
  const pair = machineOf(trained?.classes ?? [], m.wish.pair) ?? 0;
  if (!trained || pair === trained.pair) return m;
  const turn = (/** @type {Snapshot} */ snapshot) => turned(snapshot, trained.pair, pair);
  const model = { trained: { ...trained, pair }, answer: answer && turn(answer) };
  return { ...m, at: null, run: { ...m.run, ...model, frames: frames.map(turn) } };
}

/** @type {(m: Training) => Request | null} */
function requestOf(m) {
  const { request, run, stopped, failure } = m;
  const job = jobOf(m);
  if (!job) return null;
  if (request?.kind === "show" && isTrainedOn(request.job.trained, job.trained)) return request;
  if (serves(request?.job, job)) return request;
  // In a drag the request that is out may finish, or the boundary would wait for the hand to rest.
  if (request?.kind === "solve" && m.wish.gesturing && m.marks.overdue !== request) return request;
  if (serves(m.drawn, job)) return null;
  const solved = run.answer && isTrainedOn(run.trained, job.trained);
  if (stopped && (!solved || serves(stopped, job))) return null;
  if (failure && (failure.error.kind !== "refused" || serves(failure.job, job))) return null;
  return { kind: "solve", job };
}

/**
 * Shows the update that the user has stepped to, or asks for it.
 * @type {(m: Training) => Training}
 */
function withStep(m) {
  const { at, fetched, stepRequest, run } = m;
  const job = jobOf(m);
  if (at === null || !job || !isTrainedOn(run.trained, job.trained)) {
    return { ...m, at: null, stepRequest: null, run: { ...run, between: null } };
  }
  const first = at - (at % UPDATES_FETCHED);
  /** @type {(request?: Request | null) => boolean} */
  const holds = (request) => request?.first === first && serves(request.job, job);
  if (!fetched || !holds(fetched.request)) {
    const wait = holds(stepRequest) || m.wish.gesturing;
    return wait ? m : { ...m, stepRequest: { kind: "updates", job, first } };
  }
  const { pair } = job.trained;
  const between = fetched.frames.find((frame) => updatesOf(frame, pair) === at);
  if (!between) return withStep(seeked(m, { index: Infinity }));
  const before = run.frames.findLastIndex(
    (frame) => frame.status === "running" && updatesOf(frame, pair) <= at,
  );
  return { ...m, stepRequest: null, run: { ...run, between, cursor: before < 0 ? null : before } };
}

/** @type {(m: Training) => Run} */
function runOf({ run, wish, asked, request, stepRequest, marks, failure }) {
  const wanted = wish.trained;
  const current = wanted !== null && isTrainedOn(run.trained, wanted);
  const pursued = wanted !== null && isTrainedOn(asked, wanted);
  const solving = request !== null && request.kind !== "record" && !failure;
  const error = failure && (pursued || failure.error.kind !== "refused") ? failure.error : null;
  const phase =
    (!wanted && "empty") ||
    (error && "failed") ||
    (solving && pursued && (marks.busy === request ? "retrying" : "working")) ||
    (!current && "stale") ||
    (run.answer ? "done" : "interrupted");
  const more = (run.cursor ?? Infinity) < run.frames.length - 1 || request?.kind === "show";
  return {
    ...run,
    phase,
    error,
    waiting: solving || stepRequest !== null,
    late: run.late && run.trained !== null && !current,
    playing: run.playing && more && !failure && asked !== null && isTrainedOn(run.trained, asked),
  };
}

/** @param {Training} before */
export function follow(before) {
  const m = withStep(withPair(before));
  const request = requestOf(m);
  // A refusal is of one job, and another grid or pair may be accepted.
  const failure = request && m.failure?.error.kind === "refused" ? null : m.failure;
  const asking = { ...m, request, failure };
  return { ...asking, run: runOf(asking) };
}
