/** How far SGD's iterate is from the exact model, and what would bring it closer. */

import { setSettings } from "../../state/actions.js";
import { boot } from "../../state/boot.js";
import { taskOf } from "../../state/tasks.js";
import { el, setText } from "../../ui/dom.js";
import { fold } from "../../ui/fold.js";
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
 * @import {CompareAnswer as Comparison} from "../../training/schema.d.ts"
 * @import {Shown} from "../parts.js"
 * @typedef {Comparison["iterates"][number]} Iterate
 * @typedef {Comparison["exact"]} Standing
 */

/** Landmarks on every point copy the kernel to within rounding, which is about this. */
const ROUNDING = 1e-9;

const verdict = el("p", { id: "compare-verdict", role: "status" });
const onclick = () => setSettings({ solver: "sgd" });
const switchToSgd = el("button", { class: "button", onclick }, "Train by SGD instead");
const shares = el("div", { id: "compare-shares", class: "shares" });
const standings = el("div", { id: "compare-standings" });
const caption = el("p", { class: "hint" });
const history = chart("compare", "The two parts of the difference, as the run goes on");
const numbers = fold("compare-numbers", "The numbers", standings, caption);
const results = el("div", { class: "tab-section", hidden: true }, shares, history.element, numbers);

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
  switchToSgd.hidden = !shown || Boolean(trained) || Boolean(whyNotSgd(shown));
  results.ariaBusy = waiting ? "true" : null;
  // The last figures stay, dimmed, so that the tab does not jump with every change.
  if (waiting) return say(verdict, "Solving the same problem exactly…");
  results.hidden = true;
  if (!shown) return say(verdict, whyNoModel(state));
  if (!answer) return say(verdict, whyNotSgd(shown) || aboutTheExactModel(shown));
  if (answer instanceof Error) return comparison.sayFailure(verdict, answer);
  const now = answer.iterates.findLast(({ updates }) => updates === shown.machine.updates);
  if (!now) return say(verdict, "This iterate was not compared. Choose another on the timeline.");

  results.hidden = false;
  say(verdict, ...verdictOn(now, answer, shown));
  drawShares(now, answer, shown);
  drawHistory(now, answer, shown);
  drawStandings(now, answer, shown);
}

/** @param {Shown} shown */
const aboutTheExactModel = ({ snapshot }) =>
  snapshot.status === "converged"
    ? "The model on show is the exact one: it is the truth."
    : "The model on show is the exact solver’s, but it has not converged.";

/**
 * A hard margin has a soft one beside it for SGD to train, but these machines have nothing.
 * @param {Shown} shown
 */
function whyNotSgd({ trained }) {
  const { settings } = trained;
  const rule = boot.settings["x-rules"].findLast(
    ({ setting, unless, needs }) =>
      needs === "solver" &&
      setting !== "hard_margin" &&
      !unless.includes(Object(settings)[setting]),
  );
  return rule ? `${rule.message} So there is nothing to compare.` : "";
}

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 * @returns {[string, "" | "good" | "warn"]}
 */
function verdictOn(now, { limit, certified, negligible }, { snapshot, machine }) {
  const when = snapshot.step
    ? formatCount(snapshot.step, "epoch")
    : formatCount(now.updates, "update");
  const gap = `After ${when}, SGD's f is ${formatNumber(now.distance)} from the true one.`;
  if (!certified) return [`${gap} The exact solver stopped short, so this is rough.`, "warn"];
  if (now.distance <= negligible) return [`${gap} That is too little to see.`, "good"];
  if (limit.distance > now.to_limit) return [`${gap} More features would help most.`, ""];
  if (snapshot.status !== "converged") return [`${gap} More epochs would help most.`, ""];
  const reason = machine.case.includes(1)
    ? "SGD stopped there because it is within its tolerance."
    : "With no free support vector, a whole range of b is equally good.";
  return [`${gap} ${reason}`, "good"];
}

/** @type {(limit: Comparison["limit"], shown: Shown) => boolean} */
const copyDiffers = (limit, { machine }) =>
  Boolean(machine.n_components) && limit.distance > ROUNDING;

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 */
function drawShares(now, { limit }, shown) {
  const parts = [
    {
      size: now.to_limit,
      colour: "accent",
      cause: "comes from stopping here. More epochs would close that.",
    },
    {
      size: limit.distance,
      colour: "class-3",
      cause: "comes from SGD's copy of the kernel. More features would close that.",
    },
  ];
  const sentences = parts.map(({ size, colour, cause }) =>
    el(
      "p",
      { style: `border-color: var(--${colour})` },
      el("strong", {}, formatNumber(size)),
      ` ${cause}`,
    ),
  );
  shares.replaceChildren(...sentences.slice(0, copyDiffers(limit, shown) ? 2 : 1));
  const kernel = shown.machine.n_components
    ? `SGD's limit is the optimum for its ${shown.machine.n_components} features. ` +
      "The two parts can partly cancel."
    : "This kernel needs no copy, so SGD's limit is the exact model.";
  const measure = "Differences are root mean squares of f over the training points.";
  setText(caption, `${pairNote(shown)} ${measure} ${kernel}`.trim());
}

/**
 * @param {Iterate} now
 * @param {Comparison} comparison
 * @param {Shown} shown
 */
function drawHistory(now, { iterates, limit }, shown) {
  const drawn = iterates.filter(({ updates }) => updates > 0);
  const x = drawn.map(({ updates }) => updates);
  /** @type {(name: string, y: number[], line: object) => object} */
  const trace = (name, y, line) => {
    const hovertemplate = `Update %{x}<br>${name}: %{y:.3g}<extra></extra>`;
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
      trace("features", copyDiffers(limit, shown) ? byFeatures : [], {
        color: token("class-3"),
        dash: "dot",
      }),
      {
        x: [now.updates],
        y: [now.to_limit],
        meta: "now",
        mode: "markers",
        marker,
        hoverinfo: "skip",
      },
    ],
    themedLayout({
      margin: { l: 56, r: 12, t: 8, b: 34 },
      xaxis: themedAxis("Updates", { type: "log", dtick: 1 }),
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
  const flips = taskOf(trained).hasClasses;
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
