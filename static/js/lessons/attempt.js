/** A reader's go at one step. Whatever they change is sent to the server, which solves and judges. */

import { store } from "../state/store.js";
import { ApiError, postJson, trainRequest } from "../training/api.js";
import { resumed, showScene, stepRequest } from "./course.js";
import { answerAt, keepAnswer } from "./progress.js";

/**
 * @import {Doc, State} from "../state/state.js"
 * @import {Held, Scene, Step} from "./course.js"
 * @import {Mark} from "./marks.js"
 *
 * @typedef {object} Verdict
 * @property {boolean} passed whether the answer is right for the screen as it is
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
  /** Whether the screen shows the answer that is kept. */
  showsKept = false;

  #outdated = false;
  #submitted = false;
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
    this.key = `${place.id}/${place.step}`;
    const { scene, kept } = resumed(this.key, step);
    /** @type {Held} */
    this.held = { line: scene.line, probe: scene.probe };
    if (kept) Object.assign(this, { answer: kept.work.answer, asked: true, solved: kept.passed });
  }

  /** @param {() => void} onChange */
  begin(onChange) {
    let begun = false;
    const watches = [
      store.watch(
        (state) => [plotted(state).points, plotted(state).settings],
        () => begun && this.#changed(),
      ),
      store.watch(
        ({ ui }) => ui.gesturing,
        (gesturing) => begun && !gesturing && this.judge(),
      ),
    ];
    begun = true;
    this.#onChange = onChange;
    this.#unwatch = () => watches.map((unwatch) => unwatch());
    this.judge();
  }

  /** An answer belongs to the screen that it was given for, so no drag can make it right. */
  #changed() {
    this.showsKept = false;
    if (!this.solved && this.step.kind !== "action")
      Object.assign(this, { answer: null, asked: false });
    this.judge();
  }

  end() {
    this.#unwatch();
    this.#ended.abort();
  }

  /** @param {Partial<Held>} held */
  hold(held) {
    this.held = { ...this.held, ...held };
    this.#changed();
  }

  /** @param {number | null} answer */
  submit(answer) {
    Object.assign(this, { answer, asked: true });
    this.#submitted = true;
    this.judge();
  }

  showMe() {
    const { kind, start, right } = this.step;
    this.#show(kind === "choice" && !this.solved ? start : right);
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
      const doc = plotted(store.get());
      const work = { ...doc.points, settings: doc.settings, ...this.held, answer };
      const verdict = await this.#send(doc, signal);
      if (signal.aborted) return;
      if (answer === this.answer) this.#accept(verdict, work);
      this.busy = this.#outdated;
      this.#onChange();
    }
  }

  /**
   * @param {Verdict} verdict
   * @param {import("./progress.js").Work} work what it is a verdict on
   */
  #accept(verdict, work) {
    const { kind, right } = this.step;
    const { passed, live, obstacle } = verdict;
    this.verdict = verdict;
    // Passing through the right place on the way to another does not count.
    if (this.#outdated || store.get().ui.gesturing) return;
    const news = passed && !this.solved;
    const mistake = this.#submitted && !passed && !obstacle && !answerAt(this.key)?.passed;
    const refined = passed && kind === "action";
    this.#submitted = false;
    this.solved ||= passed;
    if (news || mistake || refined) keepAnswer(this.key, { work, passed, live });
    this.showsKept = news || mistake || refined || (passed && kind === "choice");
    // A prediction that was right now comes true on the plot.
    if (news && kind === "choice") this.#show(right);
  }

  /** @param {Scene} scene */
  #show(scene) {
    showScene(scene, this.place, { ...this.step.view, tab: store.get().doc.view.tab });
    this.hold({ line: scene.line, probe: scene.probe });
  }

  /**
   * @param {Pick<Doc, "points" | "settings">} doc
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async #send(doc, signal) {
    const playground = trainRequest(doc);
    if (playground.X.length === 0) return blocked("This step needs its points.");
    const { place, held, answer, solved } = this;
    const body = { ...stepRequest(place.id, place.step), playground, ...held, answer, solved };
    return postJson("api/lessons/judge", body, { signal }).catch((error) => ({
      ...blocked(error.message),
      unsent: error instanceof ApiError && error.kind !== "refused",
    }));
  }
}
