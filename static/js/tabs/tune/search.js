/** One run of the map or of a sweep, which gathers results as they stream in. */

import { isRegression } from "../../state/state.js";
import { ApiError, streamRecords, trainRequest } from "../../training/api.js";
import { trainingOf } from "../../training/job.js";

/**
 * @import {Doc, Settings} from "../../state/state.js"
 * @typedef {Doc["view"]["search"]} Kind
 */

/** @type {(keyof Settings)[]} A search uses the exact solver, so SGD's settings are not here. */
const PROBLEM = [
  "task",
  "kernel",
  "degree",
  "coef0",
  "epsilon",
  "class_weight",
  "standardize",
  "tolerance",
];

/** @type {Record<Kind, (keyof Settings)[]>} what each search takes from the page */
const SETTINGS_USED = {
  map: [...PROBLEM, "seed"],
  C: [...PROBLEM, "gamma"],
  gamma: [...PROBLEM, "C", "hard_margin"],
  epsilon: [...PROBLEM.filter((name) => name !== "epsilon"), "C", "gamma"],
};

/**
 * All that a search's results depend on. Loading one of them changes none of it.
 * @param {Kind} kind
 * @param {Doc} doc
 */
export const inputsOf = (kind, { points, settings, view }) => [
  points,
  kind === "map" || view.pair,
  ...SETTINGS_USED[kind].map((name) => settings[name]),
];

/**
 * @param {Kind} kind
 * @param {Doc} doc
 */
export function whyInapplicable(kind, doc) {
  if (kind === "epsilon" && !isRegression(doc)) return "Only regression has an ε to sweep.";
  return kind === "gamma" && doc.settings.kernel === "linear" ? "The linear kernel has no γ." : "";
}

/**
 * Why the search that is chosen cannot be run, if it cannot.
 * @param {Doc} doc
 */
export function obstacle(doc) {
  if (trainingOf(doc)) return whyInapplicable(doc.view.search, doc);
  return isRegression(doc) ? "Add some points first." : "Add training points of two classes first.";
}

/**
 * @param {Kind} kind
 * @param {Doc} doc
 * @returns {[string, object]} the path and the body
 */
function requestFor(kind, doc) {
  const { X_test, y_test, ...training } = trainRequest(doc);
  if (kind === "map") return ["api/tune", training];
  const pair = trainingOf(doc)?.pair;
  return ["api/sweep", { ...training, X_test, y_test, parameter: kind, pair }];
}

export class Search {
  /** @type {"running" | "complete" | "stopped" | "cancelled" | "failed"} */
  phase = "running";
  /** @type {any} the stream's `start` record */
  plan = null;
  /** @type {any[]} */
  results = [];
  failure = "";
  #controller = new AbortController();

  /**
   * Starts at once.
   * @param {Kind} kind
   * @param {Doc} doc
   * @param {() => void} onChange
   */
  constructor(kind, doc, onChange) {
    this.kind = kind;
    this.doc = doc;
    this.inputs = inputsOf(kind, doc);
    this.#gather(onChange);
  }

  /** The share of the results that have come, from 0 to 1. */
  get progress() {
    return this.plan ? this.results.length / this.plan.count : 0;
  }

  cancel() {
    if (this.phase !== "running") return;
    this.phase = "cancelled";
    this.#controller.abort();
  }

  /** @param {() => void} onChange */
  async #gather(onChange) {
    const { signal } = this.#controller;
    try {
      for await (const record of streamRecords(...requestFor(this.kind, this.doc), { signal })) {
        if (record.type === "start") this.plan = record;
        else if (record.type === "results") this.results.push(...record.results);
        else Object.assign(this, { phase: record.status, results: record.results });
        onChange();
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      Object.assign(this, { phase: "failed", failure: error.message });
      onChange();
    }
  }
}
