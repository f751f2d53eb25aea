/** Runs the training machine: feeds it events, and keeps its requests out and its alarms set. */

import { store } from "../state/store.js";
import { toastError } from "../ui/toast.js";
import { alarmsOf } from "./alarms.js";
import { ApiError, postJson, streamRecords, timeTaken } from "./api.js";
import { bodyOf, wishOf } from "./job.js";
import { initialTraining, next } from "./machine.js";

/**
 * @import {Run} from "../state/run.js"
 * @import {Event, EventName, Request} from "./machine.js"
 */

let machine = initialTraining;
/** @type {Map<unknown, () => void>} how to cancel each request that is out */
const requests = new Map();
/** @type {Map<string, {key: unknown, timer: number}>} */
const alarms = new Map();

/** @param {Event} event */
function send(event) {
  machine = next(machine, event);
  keepRequests();
  keepAlarms();
  const [run, shown] = [machine.run, store.get().run];
  const names = /** @type {(keyof Run)[]} */ (Object.keys(run));
  if (names.some((name) => run[name] !== shown[name])) store.patch({ run });
}

function keepRequests() {
  const wanted = [machine.request, machine.stepRequest].filter((request) => request !== null);
  for (const [request, cancel] of requests) {
    if (wanted.some((other) => other === request)) continue;
    requests.delete(request);
    cancel();
  }
  for (const request of wanted) if (!requests.has(request)) perform(request);
}

function keepAlarms() {
  const wanted = alarmsOf(machine);
  for (const [name, { key, timer }] of alarms) {
    if (wanted[/** @type {EventName} */ (name)]?.key === key) continue;
    alarms.delete(name);
    clearTimeout(timer);
  }
  for (const [type, { key, ms }] of Object.entries(wanted)) {
    if (!alarms.has(type)) alarms.set(type, { key, timer: setTimeout(send, ms, { type }) });
  }
}

/** @param {Request} request */
async function perform(request) {
  const controller = new AbortController();
  let finished = false;
  requests.set(request, () => finished || controller.abort());
  const started = performance.now();
  /** @type {(type: EventName, details?: object) => void} */
  const report = (type, details) =>
    send({ type, request, duration: timeTaken(started), ...details });
  const options = { signal: controller.signal, onBusy: () => report("busy") };
  const body = bodyOf(request);
  /** @param {object} snapshot */
  const tagged = (snapshot) => ({ ...snapshot, slice: request.job.grid?.slice });
  try {
    if (request.kind === "solve") {
      return report("answered", { answer: tagged(await postJson("api/train", body, options)) });
    }
    if (request.kind === "updates") {
      const { frames } = await postJson("api/updates", body, options);
      return report("received", { frames: frames.map(tagged) });
    }
    const frames = [];
    for await (const record of streamRecords("api/train", body, options)) {
      // A stream that has ended is left to close, so that its connection can be used again.
      finished = record.type === "done";
      if (record.type === "start") continue;
      if (request.kind === "show") report("framed", { record: tagged(record) });
      else frames.push(tagged(record));
    }
    if (request.kind === "record") report("received", { frames });
  } catch (error) {
    if (controller.signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    if (request.kind === "updates") toastError(error);
    report("failed", { error });
  }
}

const isAnimated = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Trains from nothing, and plays the solver's iterates as they arrive. */
export const trainFromScratch = () => send({ type: "train", animated: isAnimated() });

/** Stops the solver if it is still at work, and the playback. */
export const stopTraining = () => send({ type: "stop" });

export const togglePlay = () => send({ type: "togglePlay", animated: isAnimated() });

/** @param {number} index of a frame */
export const seek = (index) => send({ type: "seeked", index });

/** @param {1 | -1} direction */
export const step = (direction) => send({ type: "stepped", direction });

export function startTraining() {
  store.watch(
    ({ doc, ui, work }) => [
      doc.points,
      doc.settings,
      doc.view,
      ui.size,
      ui.gesturing,
      work.arrival,
    ],
    (_, state) => send({ type: "wished", wish: wishOf(state) }),
  );
}
