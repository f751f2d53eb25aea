/**
 * Keeps the model in step with the document. One request is out at a time, so an older answer
 * can never replace a newer one.
 */

import { isTrainedOn, NO_MODEL } from "../state/run.js";
import { store } from "../state/store.js";
import { ApiError, postJson, streamRecords } from "./api.js";
import { bodyOf, jobFor, sameModel, serves } from "./job.js";

/**
 * @import {Job} from "./job.js"
 * @import {Snapshot} from "./answer.js"
 * @import {State} from "../state/state.js"
 */

const LEAST_PATIENCE_MS = 400;
const RECORD_AFTER_MS = 350;
const RECORD_UNASKED = { points: 1000, milliseconds: 1000 };
const RECONNECT_MS = 2000;

/** @type {{controller: AbortController, job: Job, streamed: boolean, overdue: boolean} | null} */
let request = null;
/** @type {Job | null} the job of the model on show */
let shown = null;
let lastDuration = 0;
let timer = 0;
/** The work that the page opens on is solved even with live training off. */
let opened = false;
/** @type {Job | null} the job whose grid the frames were recorded on */
let recorded = null;

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function cancel() {
  clearTimeout(timer);
  request?.controller.abort();
  request = null;
}

/**
 * @param {Job} job
 * @param {boolean} streamed
 */
function begin(job, streamed) {
  cancel();
  opened = true;
  request = { controller: new AbortController(), job, streamed, overdue: false };
  return { request, signal: request.controller.signal };
}

const onBusy = () => store.patch({ run: { phase: "retrying" } });

/** Sends the request that the state calls for, if any. */
function follow() {
  const state = store.get();
  const { doc, run, ui } = state;
  const latest = jobFor(state);
  if (!latest) return drop({ phase: "empty", error: null });

  const held = !doc.view.live && opened && !isTrainedOn(run.trained, doc);
  if (held && !(request && sameModel(request.job, latest))) return holdBack(state);
  if (request?.streamed ? sameModel(request.job, latest) : serves(request?.job ?? null, latest)) {
    return;
  }
  // In a drag the request that is out may finish, or the boundary would wait for the hand to rest.
  if (request && !request.streamed && !request.overdue && ui.gesturing) return;
  if (run.phase === "interrupted" && serves(shown, latest)) return;
  if (!run.answer || !serves(shown, latest)) return void solve(latest);
  cancel();
  store.patch({ run: { phase: "done", error: null } });
  recordLater();
}

/**
 * With live training off, the old model stays on show until "Train SVM" is pressed.
 * @param {State} state
 */
function holdBack({ doc, run }) {
  const sameAxes = run.trained?.settings.task === doc.settings.task;
  if (!sameAxes) return void drop({ phase: "stale", error: null });
  cancel();
  store.patch({ run: { phase: "stale", playing: false, error: null } });
}

/** @param {Pick<State["run"], "phase" | "error">} outcome */
function drop(outcome) {
  cancel();
  shown = null;
  store.patch({ run: { ...NO_MODEL, ...outcome } });
}

/**
 * Asks for the final model alone, which is the quick path.
 * @param {Job} job
 * @param {boolean} [quietly] leaves a failure on show until this attempt succeeds
 */
async function solve(job, quietly = false) {
  const { request: mine, signal } = begin(job, false);
  const started = performance.now();
  const answering = postJson("api/train", bodyOf(job), { signal, onBusy });
  timer = setTimeout(
    () => {
      mine.overdue = true;
      follow();
    },
    Math.max(LEAST_PATIENCE_MS, 2 * lastDuration),
  );
  const { run } = store.get();
  const playing = run.playing && sameModel(shown, job);
  if (!quietly) store.patch({ run: { phase: "working", error: null, playing } });
  try {
    const answer = await answering;
    lastDuration = performance.now() - started;
    show(job, answer);
  } catch (error) {
    if (!signal.aborted) fail(error, job);
  }
}

/**
 * @param {Job} job
 * @param {Snapshot} answer
 */
function show(job, answer) {
  const { run } = store.get();
  const onlyTheViewMoved = sameModel(shown, job) && run.answer;
  request = null;
  shown = job;
  store.patch({
    run: onlyTheViewMoved
      ? { answer, phase: "working" }
      : { ...NO_MODEL, trained: job.trained, answer, phase: "working" },
  });
  follow();
}

/**
 * @param {unknown} error
 * @param {Job} job
 */
function fail(error, job) {
  if (!(error instanceof ApiError)) throw error;
  const state = store.get();
  if (error.kind === "refused") {
    drop({ phase: "failed", error });
    if (state.doc.view.live && !isTrainedOn(job.trained, state.doc)) follow();
    return;
  }
  cancel();
  store.patch({ run: { phase: "failed", error, playing: false } });
  timer = setTimeout(() => {
    const latest = jobFor(store.get());
    if (latest) solve(latest, true);
  }, RECONNECT_MS);
}

/** Once the user rests, fills the timeline and the charts, if that is cheap. */
function recordLater() {
  const { run, ui } = store.get();
  const job = shown;
  if (!job || ui.gesturing || (recorded === job && run.frames.length > 0)) return;
  if (job.trained.trainRows.length > RECORD_UNASKED.points) return;
  if (lastDuration > RECORD_UNASKED.milliseconds || run.answer?.status === "not_separable") return;
  timer = setTimeout(async () => {
    const { signal } = begin(job, true);
    const frames = [];
    try {
      for await (const record of streamRecords("api/train", bodyOf(job), { signal })) {
        if (record.type !== "start") frames.push(record);
      }
    } catch (error) {
      // The answer on show stands, and the timeline offers to record its iterates.
      if (!signal.aborted && error instanceof ApiError) request = null;
      return;
    }
    request = null;
    recorded = job;
    const { cursor } = store.get().run;
    store.patch({
      run: { frames, cursor: cursor !== null && cursor < frames.length ? cursor : null },
    });
    follow();
  }, RECORD_AFTER_MS);
}

/** Trains from nothing, and plays the solver's iterates as they arrive. */
export async function trainFromScratch() {
  const job = jobFor(store.get());
  if (!job) return;
  const { signal } = begin(job, true);
  const animated = !prefersReducedMotion();
  store.patch({ run: { phase: "working", error: null, playing: false } });
  /** @type {Snapshot[]} */
  let frames = [];
  try {
    for await (const record of streamRecords("api/train", bodyOf(job), { signal, onBusy })) {
      if (record.type === "start") continue;
      frames = [...frames, record];
      shown = recorded = job;
      const answer = record.type === "done" ? record : null;
      const first = frames.length === 1 && !answer;
      const opening = first ? { cursor: 0, playing: animated } : {};
      const jump =
        frames.length > 1 && animated ? {} : { cursor: answer ? null : frames.length - 1 };
      store.patch({
        run: { trained: job.trained, frames, answer, phase: "working", ...opening, ...jump },
      });
    }
  } catch (error) {
    if (!signal.aborted) fail(error, job);
    return;
  }
  if (signal.aborted) return;
  request = null;
  follow();
}

/** Stops the solver if it is still at work, and the playback where it is. */
export function stopTraining() {
  const { doc, run } = store.get();
  cancel();
  const current = isTrainedOn(run.trained, doc);
  const phase = !current ? "stale" : run.answer ? "done" : "interrupted";
  store.patch({ run: { phase, playing: false } });
}

export function startTraining() {
  store.watch((state) => {
    const { points, settings, view } = state.doc;
    return [points, settings, view, state.ui.size, state.ui.gesturing];
  }, follow);
}
