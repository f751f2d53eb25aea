/** A reader's go at one step. Whatever they change is sent to the server, which solves and judges. */

import { store } from "../state/store.js";
import { ApiError, postJson, trainRequest } from "../training/api.js";
import { showScene } from "./course.js";

/**
 * @import {Doc, State} from "../state/state.js"
 * @import {Held, Step} from "./course.js"
 * @import {Mark} from "./marks.js"
 *
 * @typedef {object} Verdict
 * @property {boolean} passed
 * @property {string} feedback HTML: the explanation if passed, and otherwise the hint
 * @property {string} live HTML
 * @property {Mark[]} marks
 * @property {string | null} obstacle why the step cannot be judged as things stand
 * @property {boolean} [unsent] the obstacle is the connection, so it is worth trying again
 */

/** @type {(obstacle: string) => Verdict} */
const blocked = (obstacle) => ({ passed: false, feedback: "", live: "", marks: [], obstacle });

/**
 * What the plot shows: with live training off, that is the last model trained.
 * @param {State} state
 */
const plotted = ({ doc, run }) => (doc.view.live ? doc : (run.trained ?? doc));

export class Attempt {
  /** @type {Verdict | null} */
  verdict = null;
  /** @type {number | null} a number, or a choice counted from 1 */
  answer = null;
  /** Whether the reader has asked to be judged; until then a hint would give the game away. */
  asked = false;
  solved = false;
  busy = false;

  #outdated = false;
  #ended = new AbortController();
  #unwatch = () => {};
  #onChange = () => {};

  /**
   * @param {NonNullable<Doc["lesson"]>} place
   * @param {Step} step
   */
  constructor(place, step) {
    this.place = place;
    this.step = step;
    /** @type {Held} */
    this.held = { line: step.start.line, probe: step.start.probe };
  }

  /** @param {() => void} onChange */
  begin(onChange) {
    this.#onChange = onChange;
    this.#unwatch = store.watch(
      (state) => [plotted(state).points, plotted(state).settings],
      () => this.judge(),
    );
  }

  end() {
    this.#unwatch();
    this.#ended.abort();
  }

  /** @param {Partial<Held>} held */
  hold(held) {
    this.held = { ...this.held, ...held };
    this.judge();
  }

  /** @param {number | null} answer */
  submit(answer) {
    Object.assign(this, { answer, asked: true });
    this.judge();
  }

  showMe() {
    this.#showRightScene();
    this.submit(this.step.right.answer);
  }

  /** One request is out at a time, and the newest state goes as soon as it is back. */
  async judge() {
    this.#outdated = true;
    const { signal } = this.#ended;
    if (this.busy) return this.#onChange();
    this.busy = true;
    this.#onChange();
    while (this.#outdated && !signal.aborted) {
      this.#outdated = false;
      const { answer } = this;
      const verdict = await this.#send(signal);
      if (signal.aborted) return;
      if (answer === this.answer) this.#accept(verdict);
      this.busy = this.#outdated;
      this.#onChange();
    }
  }

  /** @param {Verdict} verdict */
  #accept(verdict) {
    const news = verdict.passed && !this.solved;
    this.verdict = verdict;
    this.solved ||= verdict.passed;
    // A prediction that was right now comes true on the plot.
    if (news && this.step.kind === "choice") this.#showRightScene();
  }

  #showRightScene() {
    const { line, probe } = this.step.right;
    showScene(this.step.right, this.place, { ...this.step.view, tab: store.get().doc.view.tab });
    this.hold({ line, probe });
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async #send(signal) {
    const playground = trainRequest(plotted(store.get()));
    if (playground.X.length === 0) return blocked("This step needs its points.");
    const { place, held, answer } = this;
    const solved = this.solved && this.step.kind !== "action";
    const body = { lesson: place.id, step: place.step, playground, ...held, answer, solved };
    return postJson("api/lessons/judge", body, { signal }).catch((error) => ({
      ...blocked(error.message),
      unsent: error instanceof ApiError && error.kind !== "refused",
    }));
  }
}
