/** Asking the server about the model on show, so that an outdated answer is never used. */

import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { ApiError, postJson, trainRequest } from "../training/api.js";
import { trainingOf } from "../training/job.js";
import { el } from "../ui/dom.js";
import { say } from "./parts.js";

/**
 * @import {Trained} from "../state/run.js"
 * @import {Doc, Settings} from "../state/state.js"
 */

/** @type {(keyof Settings)[]} Searches use the exact solver, so these never matter to them. */
const SOLVER_SETTINGS = ["solver", "learning_rate", "epochs", "n_components", "update"];

/**
 * All that a search's results depend on. Loading one of them changes none of it.
 * @param {Doc} doc
 * @param {(keyof Settings)[]} varied the settings that the search chooses itself
 */
export function inputsOf({ points, settings }, varied) {
  /** @type {string[]} */
  const ignored = [...SOLVER_SETTINGS, ...varied];
  return [
    points,
    ...Object.entries(settings).map(([name, value]) => ignored.includes(name) || value),
  ];
}

/**
 * Why nothing can be searched for in this document, if so.
 * @param {Doc} doc
 */
export function whyUnsearchable(doc) {
  if (taskOf(doc).hasTargets) return trainingOf(doc) ? "" : taskOf(doc).needs;
  return "Tuning scores models against labels, and one class has none. Set ν to the share of outliers that you expect, and γ by eye.";
}

/**
 * The body of a search that the test points must take no part in.
 * @param {Doc} doc
 */
export function trainingBody(doc) {
  const { X_test, y_test, ...training } = trainRequest(doc);
  return training;
}

/**
 * The body that names a model's points, settings and machine.
 * @param {Trained} trained
 */
export const requestAbout = (trained) => ({ ...trainRequest(trained), pair: trained.pair });

/**
 * A line of requests to one route, in which each drops the one before. Given no body, it only drops.
 * @param {string} path
 * @param {(error: ApiError) => void} onError
 * @returns {(body?: object) => Promise<any>} resolves to null if dropped or failed
 */
export function newestOnly(path, onError) {
  let controller = new AbortController();
  return async (body) => {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    try {
      return body ? await postJson(path, body, { signal }) : null;
    } catch (error) {
      if (signal.aborted) return null;
      if (!(error instanceof ApiError)) throw error;
      onError(error);
      return null;
    }
  };
}

/**
 * A route's answer about one training run. A view that selects `answer` redraws when it comes.
 * @template Answer
 */
export class Inquiry {
  /** @type {Answer | ApiError | null} null while it is awaited */
  answer = null;
  /** @type {Trained | null} */
  #subject = null;
  #ask;

  /** @param {string} path */
  constructor(path) {
    this.#ask = newestOnly(path, (error) => this.#settle(error));
  }

  /**
   * The answer so far, which is asked for if the run is a new one.
   * @param {Trained | null} trained
   */
  about(trained) {
    if (trained !== this.#subject) {
      this.#subject = trained;
      this.answer = null;
      this.#ask(trained ? requestAbout(trained) : undefined).then(
        (answer) => answer && this.#settle(answer),
      );
    }
    return this.answer;
  }

  /**
   * Tells of a failure, and offers another try unless the request itself was at fault.
   * @param {HTMLElement} notice
   * @param {ApiError} error
   */
  sayFailure(notice, error) {
    const onclick = () => {
      this.#subject = null;
      this.#settle(null);
    };
    say(notice, error.message, "bad");
    if (error.kind === "refused") return;
    notice.append(" ", el("button", { class: "link", onclick }, "Try again"));
  }

  /** @param {Answer | ApiError | null} answer */
  #settle(answer) {
    this.answer = answer;
    store.patch({});
  }
}
