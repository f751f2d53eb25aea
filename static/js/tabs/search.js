/** One run of a route that streams a plan and then results, and the button that runs it. */

import { ApiError, streamRecords } from "../training/api.js";
import { el, setText } from "../ui/dom.js";

/**
 * @template Answer what the route's `done` record holds
 */
export class Search {
  /** @type {"running" | "complete" | "stopped" | "cancelled" | "failed"} */
  phase = "running";
  /** @type {Answer | null} as much of it as has come, and null until the plan has */
  answer = null;
  failure = "";
  #controller = new AbortController();

  /**
   * Starts at once.
   * @param {string} path
   * @param {object} body
   * @param {unknown[]} inputs all that the results depend on
   * @param {() => void} onChange
   */
  constructor(path, body, inputs, onChange) {
    this.inputs = inputs;
    this.#gather(path, body, onChange);
  }

  cancel() {
    if (this.phase !== "running") return;
    this.phase = "cancelled";
    this.#controller.abort();
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {() => void} onChange
   */
  async #gather(path, body, onChange) {
    const { signal } = this.#controller;
    /** @type {unknown[]} */
    let results = [];
    try {
      for await (const record of streamRecords(path, body, { signal })) {
        results = [...(record.type === "done" ? [] : results), ...(record.results ?? [])];
        this.answer = { ...this.answer, ...record, results };
        if (record.type === "done") this.phase = record.status;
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

/**
 * A button that starts a search or cancels it, with a bar for its progress.
 * @param {string} id
 * @param {() => void} onclick
 */
export function runButton(id, onclick) {
  const button = el("button", { id, class: "button", onclick });
  const bar = el("progress", { "aria-label": "Share of the search done", value: 0 });
  return {
    element: el("div", { class: "row" }, button, bar),
    /**
     * @param {string} title while nothing is running
     * @param {number | null} progress from 0 to 1, or null when nothing is running
     */
    show(title, progress) {
      setText(button, progress === null ? title : "Cancel");
      bar.hidden = progress === null;
      bar.value = progress ?? 0;
    },
  };
}

/**
 * Why a search ended early.
 * @param {Search<unknown>} search
 */
export const endingOf = ({ phase }) => (phase === "cancelled" ? "Cancelled" : "Time ran out");
