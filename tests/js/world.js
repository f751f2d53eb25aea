/** The training machine with a page and a server of make-believe, whose timing a test controls. */

import { currentSnapshot } from "../../static/js/state/run.js";
import { alarmsOf } from "../../static/js/training/alarms.js";
import { initialTraining, next } from "../../static/js/training/machine.js";
import { verdictOf, warningsOf } from "../../static/js/training/verdict.js";

/** The updates at which a run sends frames, and the last, where it ends. */
export const FRAMES = [0, 1, 5, 30, 45];
const END = FRAMES.at(-1);
const UPDATES_PER_EPOCH = 5;

export const CLASSES = ["a", "b", "c"];
const POINTS = { X: [], y: CLASSES, test: [false, false, false] };

/** A model converges when its C is odd. Each part says which job it was made for. */
export function snapshotFor({ trained, grid }, updates, final = false) {
  const converged = trained.settings.C % 2 === 1;
  const ending = converged ? "converged" : "stopped";
  const step = Math.floor(updates / UPDATES_PER_EPOCH);
  const kkt_cases = [{ count: 2, satisfied: final && converged ? 2 : 1 }];
  const machine = { method: "sgd", updates, step, kkt_cases, tests: [] };
  return {
    settings: trained.settings,
    status: final ? ending : "running",
    stop_reason: final && !converged ? "epochs" : null,
    updates,
    step,
    change: 0.1,
    machines: [machine, machine, machine],
    field: { pair: trained.pair, grid },
    warnings: final ? [{ code: "advice", message: `C is ${trained.settings.C}` }] : [],
  };
}

export class World {
  machine = initialTraining;
  doc = { points: POINTS, settings: { task: "classification", solver: "sgd", C: 1 }, lesson: null };
  view = { pair: null, grid: { x: [0, 1], y: [0, 1] }, live: true, gesturing: false, arrival: 1 };
  past = [];
  /** Every request that was ever out, and how many records each has been sent. */
  sent = new Map();

  constructor() {
    this.look({});
  }

  get run() {
    return this.machine.run;
  }
  get state() {
    return { doc: this.doc, run: this.run, ui: {} };
  }
  get shown() {
    return currentSnapshot(this.state);
  }
  get verdict() {
    return verdictOf(this.state);
  }
  get warnings() {
    return warningsOf(this.state);
  }

  send(type, details) {
    this.machine = next(this.machine, { type, animated: true, duration: 10, ...details });
    for (const request of [this.machine.request, this.machine.stepRequest]) {
      if (request && !this.sent.has(request)) this.sent.set(request, 0);
    }
    return this;
  }

  look(changes) {
    Object.assign(this.view, changes);
    const { points, settings } = this.doc;
    const trained = { points, settings, classes: CLASSES, pair: 0, trainRows: [0, 1, 2] };
    return this.send("wished", { wish: { ...this.view, trained, inLesson: false } });
  }

  edit(C) {
    this.past.push(this.doc);
    this.doc = { ...this.doc, settings: { ...this.doc.settings, C } };
    return this.look({});
  }

  undo() {
    this.doc = this.past.pop() ?? this.doc;
    return this.look({});
  }

  ring(type) {
    return type in alarmsOf(this.machine) ? this.send(type) : this;
  }

  /** Sends a request its next record, whether or not the machine still wants it. */
  reply(request = this.machine.stepRequest ?? this.machine.request) {
    const { kind, job, first } = request;
    const count = this.sent.get(request);
    this.sent.set(request, count + 1);
    const frames = FRAMES.map((updates) => snapshotFor(job, updates, updates === END));
    if (kind === "solve") return this.send("answered", { request, answer: frames.at(-1) });
    if (kind === "record") return this.send("received", { request, frames });
    if (kind === "show") return this.send("framed", { request, record: frames[count] });
    const window = Array.from({ length: 20 }, (_, at) => first + at).filter((at) => at <= END);
    return this.send("received", { request, frames: window.map((at) => snapshotFor(job, at)) });
  }

  fail(kind, request = this.machine.request) {
    return this.send("failed", { request, error: { kind, message: kind } });
  }

  /** Lets every request finish and every alarm ring, until nothing more happens. */
  rest() {
    for (let turns = 0; turns < 100; turns += 1) {
      const [alarm] = Object.keys(alarmsOf(this.machine));
      if (this.machine.request || this.machine.stepRequest) this.reply();
      else if (alarm) this.send(alarm);
      else return this;
    }
    throw new Error("The machine never comes to rest.");
  }
}
