/** Is the model any good? Its score on points that it has not seen, and the search for a better. */

import { edit } from "../state/history.js";
import { same, store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { el } from "../ui/dom.js";
import { watchTab } from "../ui/schedule.js";
import { bestModel } from "./judge/best.js";
import { columnsView } from "./judge/columns.js";
import { mistakesView } from "./judge/mistakes.js";
import { scoreView } from "./judge/score.js";
import { say, section, whyNoModel } from "./parts.js";
import { requestAbout } from "./requests.js";
import { Search } from "./search.js";

/**
 * @import {ModelAnswer} from "../training/schema.d.ts"
 * @import {State} from "../state/state.js"
 */

const HELD_OUT_EVERY = 5;

const NO_TRUTH =
  "These points have no labels, so no answer is right or wrong. The Report counts the test points " +
  "outside the region: far more than a share ν means that it fits too tightly.";

const notice = el("p", { id: "judge-notice" });
const holdOut = el("button", { class: "button", onclick: holdOutSome }, "Hold out a fifth");
const score = scoreView("judge-score");
const views = [mistakesView(), columnsView()];
const details = el(
  "div",
  { class: "tab-sections" },
  views.map(({ element }) => element),
);

/** @type {Search<ModelAnswer> | null} */
let judging = null;

/** @param {HTMLElement} element */
export function mount(element) {
  const verdict = section("Is it any good?", notice, holdOut, score.element);
  element.append(el("div", { class: "tab-sections" }, verdict, bestModel(), details));
  watchTab(
    "judge",
    (state) => [finished(state), state.doc.columns, state.ui.dark],
    (_, state) => {
      const trained = finished(state);
      if (!same(judging?.inputs, [trained])) {
        judging?.cancel();
        judging = trained?.testRows.length
          ? new Search("api/judge", requestAbout(trained), [trained], draw)
          : null;
      }
      draw();
    },
  );
}

/**
 * What the finished model was trained on. An iterate on the way to it is not worth judging.
 * @param {State} state
 */
const finished = ({ run, ui }) =>
  run.answer?.machines.length && run.trained && taskOf(run.trained).hasTargets && !ui.modelHidden
    ? run.trained
    : null;

function draw() {
  const state = store.get();
  const trained = finished(state);
  const answer = judging?.answer;
  const waiting = judging?.phase === "running" && !answer;
  holdOut.hidden = !trained || judging !== null || trained.points !== state.doc.points;
  // The last figures stay, dimmed, so that the tab does not jump with every change.
  for (const part of [score.element, details]) {
    part.ariaBusy = waiting ? "true" : null;
    part.hidden = !answer && (part.hidden || !waiting);
  }
  if (!taskOf(state.doc).hasTargets) return say(notice, NO_TRUTH);
  if (!trained) {
    const unfinished = state.run.trained && !state.run.answer;
    return say(notice, unfinished ? "Only a finished model is judged." : whyNoModel(state));
  }
  if (!judging) {
    return say(notice, "A model is judged on points that it has not seen, and there are none.");
  }
  if (!answer) return say(notice, judging.failure, "bad");
  say(notice, answer.converged ? "" : "This model stopped short of the optimum.", "warn");
  score.draw(answer.judgement, "test point");
  for (const view of views) view.draw(answer, trained, judging.phase);
}

/** Every fifth point of each class becomes a test point. */
function holdOutSome() {
  const { doc } = store.get();
  const seen = new Map();
  const test = doc.points.y.map((label) => {
    const group = taskOf(doc).hasClasses && label;
    seen.set(group, (seen.get(group) ?? 0) + 1);
    return seen.get(group) % HELD_OUT_EVERY === 3;
  });
  edit({ points: { ...doc.points, test } });
}
