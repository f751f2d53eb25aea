/** How far SGD's iterate is from the exact model, and what would bring it closer. */

import { setSettings } from "../../state/actions.js";
import { isRegression } from "../../state/state.js";
import { el, setText } from "../../ui/dom.js";
import { formatCount, formatNumber } from "../../ui/format.js";
import { themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { watchTab } from "../../ui/schedule.js";
import {
  chart,
  modelParts,
  numberTable,
  pairNote,
  say,
  section,
  shownModel,
  whyNoModel,
} from "../parts.js";
import { Inquiry } from "../requests.js";
import { exactOverlay, trainedBySgd } from "./exact.js";

/**
 * What /api/compare sends.
 * @typedef {{distance: number, primal: number, support_count: number, flipped: number | null}} Standing
 * @typedef {Standing & {step: number, to_limit: number}} Iterate
 * @typedef {object} Comparison
 * @property {Iterate[]} iterates
 * @property {Standing} limit
 * @property {Standing} exact
 * @property {boolean} certified
 * @property {number} negligible
 * @import {Shown} from "../parts.js"
 */

const verdict = el("p", { id: "compare-verdict", role: "status" });
const onclick = () => setSettings({ solver: "sgd" });
const switchToSgd = el("button", { class: "button", onclick }, "Train by SGD instead");
const shares = el("div", { id: "compare-shares", class: "shares" });
const standings = el("div", { id: "compare-standings" });
const caption = el("p", { class: "hint" });
const history = chart("compare", "The two parts of the difference, epoch by epoch");
const results = el("div", { class: "tab-section" }, shares, history.element, standings, caption);

const overlay = exactOverlay();

/** @type {Inquiry<Comparison>} */
const comparison = new Inquiry("api/compare");

export function againstTheTruth() {
  watchTab(
    "compare",
    (state) => [...modelParts(state), comparison.answer],
    (_, state) => draw(state),
  );
  return section("SGD against the truth", verdict, switchToSgd, overlay, results);
}

/** @param {import("../../state/state.js").State} state */
function draw(state) {
  const shown = shownModel(state);
  const trained = trainedBySgd(state);
  const answer = comparison.about(trained);
  const waiting = trained && !answer;
  overlay.hidden = !trained;
  switchToSgd.hidden = !shown || Boolean(trained);
  results.ariaBusy = waiting ? "true" : null;
  // The last figures stay, dimmed, so that the tab does not jump with every change.
  if (waiting) return say(verdict, "Solving the same problem exactly…");
  results.hidden = true;
  if (!shown) return say(verdict, whyNoModel(state));
  if (!answer) return say(verdict, "The model on show is the exact one: it is the truth.");
  if (answer instanceof Error) return comparison.sayFailure(verdict, answer);
  const now = answer.iterates.findLast(({ step }) => step === shown.snapshot.step);
  if (!now) return say(verdict, "Time ran out before the comparison reached this epoch.", "warn");

  results.hidden = false;
  say(verdict, ...verdictOn(now, answer, shown));
  drawShares(now, answer, shown);
  drawHistory(now, answer, shown);
  drawStandings(now, answer, shown);
}

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 * @returns {[string, "" | "good" | "warn"]}
 */
function verdictOn(now, { limit, certified, negligible }, { snapshot, machine }) {
  const epochs = `After ${formatCount(snapshot.step, "epoch")}`;
  const gap = `${epochs}, f is ${formatNumber(now.distance)} from the exact model's.`;
  if (!certified) return [`${gap} The exact solver stopped short, so this is rough.`, "warn"];
  if (now.distance <= negligible) return [`${gap} That is too little to see.`, "good"];
  if (limit.distance > now.to_limit) return [`${gap} More Fourier features would help most.`, ""];
  if (snapshot.status !== "converged") return [`${gap} More epochs would help most.`, ""];
  const reason = machine.case.includes(1)
    ? "SGD stopped there because it is within its tolerance."
    : "With no free support vector, a whole range of b is equally good.";
  return [`${gap} ${reason}`, "good"];
}

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 */
function drawShares(now, { limit }, shown) {
  const whole = now.to_limit + limit.distance || 1;
  /** @type {(title: string, size: number, colour: string) => HTMLElement[]} */
  const share = (title, size, colour) => [
    el("span", {}, title),
    el("span", { class: "bar", style: `--share: ${size / whole}; color: var(--${colour})` }),
    el("strong", { class: "number" }, formatNumber(size)),
  ];
  shares.replaceChildren(
    ...share("More epochs would mend", now.to_limit, "accent"),
    ...share("More features would mend", limit.distance, "class-3"),
  );
  const kernel = shown.machine.n_components
    ? `SGD's limit is the optimum for its ${shown.machine.n_components} Fourier features. ` +
      "The two parts can partly cancel."
    : "This kernel needs no Fourier features, so SGD's limit is the exact model.";
  const measure = "Differences are root mean squares of f over the training points.";
  setText(caption, `${pairNote(shown)} ${measure} ${kernel}`.trim());
}

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 */
function drawHistory(now, { iterates, limit }, { machine }) {
  const drawn = iterates.filter(({ step }) => step > 0);
  const x = drawn.map(({ step }) => step);
  /** @type {(name: string, y: number[], line: object) => object} */
  const trace = (name, y, line) => {
    const hovertemplate = `Epoch %{x}<br>${name}: %{y:.3g}<extra></extra>`;
    return { x, y, meta: name, mode: "lines", line, hovertemplate };
  };
  const [byEpochs, byFeatures] = [
    drawn.map(({ to_limit }) => to_limit),
    x.map(() => limit.distance),
  ];
  const marker = { size: 9, color: token("accent") };
  history.draw(
    [
      trace("epochs", byEpochs, { color: token("accent") }),
      trace("features", machine.n_components ? byFeatures : [], {
        color: token("class-3"),
        dash: "dot",
      }),
      { x: [now.step], y: [now.to_limit], meta: "now", mode: "markers", marker, hoverinfo: "skip" },
    ],
    themedLayout({
      margin: { l: 56, r: 12, t: 8, b: 34 },
      xaxis: themedAxis("Epoch", {
        type: "log",
        dtick: Math.max(...x) < 500 ? "D2" : 1,
        minorloglabels: "complete",
      }),
      yaxis: themedAxis("Difference in f", { type: "log", dtick: 1, exponentformat: "power" }),
    }),
  );
}

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 */
function drawStandings(now, { limit, exact }, { trained }) {
  const flips = !isRegression(trained);
  /** @type {(name: string, standing: Standing) => string[]} */
  const row = (name, { primal, support_count, flipped }) => [
    name,
    formatNumber(primal, 5),
    formatCount(support_count),
    ...(flips ? [formatCount(flipped ?? 0)] : []),
  ];
  standings.replaceChildren(
    numberTable(
      ["", "Objective", "Support vectors", ...(flips ? ["Sides differ"] : [])],
      [row("SGD now", now), row("SGD's limit", limit), row("Exact", exact)],
    ),
  );
}
