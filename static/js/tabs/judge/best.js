/** "Find the best model": the search, what it recommends, and how well to expect that to do. */

import { setSettings } from "../../state/actions.js";
import { same, store } from "../../state/store.js";
import { taskOf } from "../../state/tasks.js";
import { el } from "../../ui/dom.js";
import { formatCount } from "../../ui/format.js";
import { formatValues, KERNEL_NAMES, SYMBOLS } from "../../ui/kernels.js";
import { watchTab } from "../../ui/schedule.js";
import { formatMetric, say, section } from "../parts.js";
import { inputsOf, trainingBody, whyUnsearchable } from "../requests.js";
import { endingOf, runButton, Search } from "../search.js";
import { gridForm } from "./grid.js";
import { scoreView } from "./score.js";

/** @import {BestAnswer, Contender} from "../../training/schema.d.ts" */

const INVITATION =
  "Tries kernels and their settings by cross-validation on the training points, " +
  "and picks the simplest of the best.";

/** @type {Search<BestAnswer> | null} */
let search = null;

const notice = el("p", { id: "best-notice" });
const button = runButton("best-run", runOrCancel);
const use = el("button", { class: "button primary", onclick: useBest });
const estimate = scoreView("best-estimate");
const method = el("p", { id: "best-method", class: "hint" });
const form = gridForm();

const inputs = () =>
  inputsOf(store.get().doc, ["C", "gamma", "epsilon", "kernel", "hard_margin", "nu"]);

export function bestModel() {
  watchTab(
    "judge",
    ({ doc }) => [doc.points, doc.settings],
    () => {
      if (!same(search?.inputs, inputs())) {
        search?.cancel();
        search = null;
      }
      draw();
    },
  );
  // The button comes first, so that Cancel stays under the pointer while the words change.
  const parts = [button.element, notice, use, estimate.element, method, form.element];
  const element = section("The best model", ...parts);
  store.watch(
    ({ doc }) => taskOf(doc).hasTargets,
    (hasTargets) => element.toggleAttribute("hidden", !hasTargets),
  );
  return element;
}

function runOrCancel() {
  if (search?.phase === "running") search.cancel();
  else {
    const grid = form.read();
    if (!grid) return;
    search = new Search("api/best", { ...trainingBody(store.get().doc), ...grid }, inputs(), draw);
  }
  draw();
}

/** @param {Contender} model */
const describeModel = (model) =>
  `the ${KERNEL_NAMES[model.kernel]} kernel with ${formatValues(model)}`;

/** @param {Contender} best */
function settingsOf({ kernel, C, gamma, epsilon }) {
  const found = Object.entries({ kernel, C, gamma, epsilon }).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(found), solver: "exact", hard_margin: false, nu: null };
}

function useBest() {
  const best = search?.answer?.best;
  if (best) setSettings(/** @type {object} */ (settingsOf(best)));
}

function draw() {
  const { doc } = store.get();
  const reason = whyUnsearchable(doc);
  const answer = search?.answer;
  const running = search?.phase === "running";
  const best = answer?.best;
  const progress = running ? (answer?.fits ?? 0) / (answer?.planned || 1) : null;
  button.element.hidden = form.element.hidden = Boolean(reason);
  button.show(search ? "Search again" : "Find the best model", progress);
  form.show(doc, answer?.grid);
  notice.dataset.phase = search?.phase ?? "none";

  use.hidden = !best;
  use.disabled = !!best && same(...bothSettings(best));
  use.textContent = use.disabled ? "In use" : "Use this model";
  estimate.element.hidden = !answer?.estimate;
  if (answer?.estimate) estimate.draw(answer.estimate, "held-out row");
  method.hidden = !best;
  if (answer && best) method.textContent = methodOf(answer, best);

  if (reason || !search) say(notice, reason || INVITATION);
  else if (search.phase === "failed") say(notice, search.failure, "bad");
  else say(notice, report(search), running || answer?.estimate ? "" : "warn");
}

/**
 * @param {Contender} best
 * @returns {[unknown[], unknown[]]} its settings, and the page's of the same names
 */
function bothSettings(best) {
  const wanted = settingsOf(best);
  const present = new Map(Object.entries(store.get().doc.settings));
  return [Object.values(wanted), Object.keys(wanted).map((name) => present.get(name))];
}

/** @param {Search<BestAnswer>} search */
function report(search) {
  const { phase, answer } = search;
  const tried = formatCount(answer?.fits ?? 0, "model");
  if (!answer?.best) {
    return phase === "running"
      ? `Searching: ${tried} so far…`
      : `${endingOf(search)} after ${tried}. A smaller grid or fewer rows would be quicker.`;
  }
  const choice = `The choice is ${describeModel(answer.best)}.`;
  if (phase === "complete") return choice;
  return phase === "running"
    ? `${choice} Now estimating how well it will do…`
    : `${choice} ${endingOf(search)} before its score could be estimated.`;
}

/**
 * @param {BestAnswer} answer
 * @param {Contender} best
 */
function methodOf({ metric, folds, rows, rivals, widened, at_edge, estimate }, best) {
  /** @param {BestAnswer["widened"]} names */
  const list = (names) => names.map((name) => SYMBOLS[name]).join(" and ");
  const others = store.get().doc.points.test.filter((test) => !test).length - rows;
  const notes = [
    estimate &&
      `The estimate is nested: the search was run again without each of ${folds} folds, ` +
        "and its choice was scored on that fold.",
    store.get().doc.points.weight && "The fits use the points’ weights; a score counts each once.",
    others > 0 && `Copies and rows past the limit, ${formatCount(others)} in all, took no part.`,
    `In the search itself the choice scored ${formatMetric(metric, best.score)}`,
    ...rivals.map(
      (rival) => `; ${describeModel(rival)} scored ${formatMetric(metric, rival.score)}`,
    ),
    ".",
    widened.length > 0 && `The grid was widened along ${list(widened)}.`,
    at_edge.length > 0 && `The choice is still at the edge of ${list(at_edge)}.`,
    best.stopped > 0 && `${formatCount(best.stopped)} of its fits stopped short.`,
  ];
  return notes
    .filter(Boolean)
    .join(" ")
    .replace(/ ([;.])/g, "$1");
}
