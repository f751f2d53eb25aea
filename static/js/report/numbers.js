/** The report's figures. The elements are made once and only their text changes. */

import { currentMachine, currentSnapshot } from "../state/run.js";
import { taskOf } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";
import { el, setText } from "../ui/dom.js";
import { formatCount, formatNumber, formatPair, formatPercent } from "../ui/format.js";
import { explained, setExplained } from "../ui/terms.js";

/**
 * @import {Scores, Snapshot} from "../training/answer.js"
 * @import {Settings} from "../state/state.js"
 * @typedef {ReturnType<typeof shownIn>} Shown
 * @typedef {{element: HTMLElement, show: (shown: Shown) => void}} Part
 */

const METHODS = {
  sgd: "variance-reduced SGD",
  plain_sgd: "textbook SGD",
  smo: "SMO",
  active_set: "active set",
  interior_point: "interior point",
  coordinate_descent: "coordinate descent",
};

/**
 * What the figures are about. `pair` names the machine's classes, where there are more than two.
 * @param {import("../state/state.js").State} state
 */
export function shownIn(state) {
  const snapshot = state.ui.modelHidden ? null : currentSnapshot(state);
  const machine = snapshot && currentMachine(state);
  const { settings, points } = state.run.trained ?? state.doc;
  const many = snapshot && machine && snapshot.machines.length > 1;
  const pair = many ? formatPair(snapshot, machine.classes) : "";
  const vote = Boolean(many) && showsVote(state);
  return { snapshot, machine, settings, pair, vote, weighted: points.weight !== undefined };
}

/** @param {Scores | null | undefined} scores of a one-class machine */
export function formatOutliers(scores) {
  if (!scores) return "–";
  const outliers = scores.prediction.filter((side) => side === -1).length;
  return `${formatCount(outliers)} of ${formatCount(scores.prediction.length)}`;
}

/**
 * The main test score. Where test rows repeat other rows, the judgement's leaves those out.
 * @param {Snapshot | null} snapshot
 * @param {Settings} settings
 * @returns {[name: string, value: string]}
 */
export function testScore(snapshot, settings) {
  const { test, judgement } = snapshot ?? {};
  if (!taskOf({ settings }).hasTargets) return ["Test outliers", formatOutliers(test)];
  const fair = judgement?.repeats ? judgement : null;
  if (taskOf({ settings }).hasNumericTarget) {
    return ["Test RMSE", formatNumber(fair ? fair.score : test?.rmse)];
  }
  const name = fair?.metric === "balanced_accuracy" ? "Balanced test accuracy" : "Test accuracy";
  return [name, formatPercent(fair ? fair.score : test?.accuracy)];
}

/** @type {(shown: Shown) => [key: string, name: string, value: string][]} */
function headlineFigures({ snapshot, machine, settings, pair, vote }) {
  const { train, test } = snapshot ?? {};
  const support = machine ? formatCount(machine.support.length) : "–";
  if (!taskOf({ settings }).hasTargets) {
    return [
      ["train", "Train outliers", formatOutliers(train)],
      ["test", ...testScore(snapshot, settings)],
    ];
  }
  if (taskOf({ settings }).hasNumericTarget) {
    return [
      ["train", "Train RMSE", formatNumber(train?.rmse)],
      ["test", ...testScore(snapshot, settings)],
      ["train-r2", "Train R²", formatNumber(train?.r2)],
      ["test-r2", "Test R²", formatNumber(test?.r2)],
      ["tube", "Tube half-width", formatNumber(snapshot?.tube)],
      ["support", "Support vectors", support],
    ];
  }
  // An indefinite kernel has no space of features to measure a width in.
  const width = machine?.bounded ? (machine.margin_width ?? Infinity) : null;
  const ofPair = pair && `, ${pair}`;
  /** @type {[string, string, string][]} */
  const others = vote
    ? [
        ["pairs", "Pairs that vote", formatCount(snapshot?.machines.length ?? 0)],
        ["support", "Support vectors, all pairs", formatCount(snapshot?.support_count ?? 0)],
      ]
    : [
        ["margin", `Margin width${ofPair}`, formatNumber(width)],
        ["support", `Support vectors${ofPair}`, support],
      ];
  return [
    ["train", "Train accuracy", formatPercent(train?.accuracy)],
    ["test", ...testScore(snapshot, settings)],
    ...others,
  ];
}

/** @returns {Part} */
export function kktShare() {
  const [name, share] = [el("dt"), el("dd", { "data-figure": "kkt" })];
  const element = el("dl", { class: "kkt-share" }, name, share);
  return {
    element,
    show({ snapshot, machine, pair, vote }) {
      const met = (vote ? snapshot : machine)?.kkt_satisfied;
      setExplained(name, `Points that meet KKT${pair && `, ${vote ? "all pairs" : pair}`}`);
      setText(share, formatPercent(met));
      element.style.setProperty("--share", String(met ?? 0));
    },
  };
}

/** @returns {Part} */
export function scores() {
  const element = el("dl", { class: "scores" });
  let keys = "";
  return {
    element,
    show(shown) {
      const figures = headlineFigures(shown);
      if (keys !== figures.map(([key]) => key).join()) {
        keys = figures.map(([key]) => key).join();
        const tile = (/** @type {string} */ key) =>
          el("div", {}, el("dt"), el("dd", { "data-figure": key }));
        element.replaceChildren(...figures.map(([key]) => tile(key)));
      }
      for (const [at, [, name, value]] of figures.entries()) {
        setExplained(element.children[at].children[0], name);
        setText(element.children[at].children[1], value);
      }
    },
  };
}

/**
 * @param {string} key
 * @param {string} name
 */
function figure(key, name) {
  const label = el("dt", {}, explained(name));
  const value = el("dd", { "data-figure": key });
  return { element: el("div", { class: key }, label, value), label, value };
}

/** @returns {Part} */
export function objective() {
  const keys = /** @type {const} */ (["primal", "dual", "gap", "regulariser", "loss"]);
  const names = ["Primal", "Dual", "Gap", "Primal = ½‖w‖²", "+ CΣξ"];
  const figures = keys.map((key, at) => figure(key, names[at]));
  return {
    element: el(
      "dl",
      { class: "objective" },
      figures.map(({ element }) => element),
    ),
    show({ machine, settings }) {
      for (const [at, key] of keys.entries()) {
        setText(figures[at].value, formatNumber(machine && (machine[key] ?? Infinity)));
      }
      if (machine?.bounded === false) setText(figures[keys.indexOf("gap")].value, "no bound");
      const last = figures[keys.indexOf("loss")];
      if (!taskOf({ settings }).hasTargets) {
        setText(last.label, "+ Σξ + νnb");
        const rest = machine && (machine.primal ?? Infinity) - machine.regulariser;
        return setText(last.value, formatNumber(rest));
      }
      // A hard margin has no loss: its primal is that of w scaled until every point clears it.
      setText(last.label, settings.hard_margin ? "÷ (min y·f)²" : "+ CΣξ");
      if (!settings.hard_margin || !machine) return;
      const { narrowest } = Object(machine);
      setText(last.value, formatNumber(narrowest > 0 ? narrowest ** 2 : null));
    },
  };
}

/** @type {(settings: Settings) => [string, string][]} */
function kktRules(settings) {
  if (!taskOf({ settings }).hasTargets) {
    return [
      ["α = 0", "f ≥ 0"],
      ["0 < α < 1", "f = 0"],
      ["α = 1", "f ≤ 0"],
    ];
  }
  if (taskOf({ settings }).hasNumericTarget) {
    return [
      ["a = â = 0", "|t − f| ≤ ε"],
      ["0 < a or â < C", "|t − f| = ε"],
      ["a or â = C", "|t − f| ≥ ε"],
    ];
  }
  return [
    ["α = 0", "y·f ≥ 1"],
    [settings.hard_margin ? "α > 0" : "0 < α < C", "y·f = 1"],
    ["α = C", "y·f ≤ 1"],
  ];
}

/** @returns {Part} */
export function kktTable() {
  const rows = [0, 1, 2].map((kind) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }),
      el("td"),
      el("td", { class: "number", "data-figure": `case-${kind}` }),
    ),
  );
  const head = el(
    "tr",
    {},
    ["Case", "Needs", "Met"].map((name) => el("th", { scope: "col" }, name)),
  );
  return {
    element: el(
      "table",
      { class: "table kkt" },
      el("thead", { class: "visually-hidden" }, head),
      el("tbody", {}, rows),
    ),
    show({ machine, settings }) {
      for (const [kind, [when, needs]] of kktRules(settings).entries()) {
        const tally = machine?.kkt_cases[kind];
        const met = tally ? `${formatCount(tally.satisfied)} of ${formatCount(tally.count)}` : "–";
        for (const [at, text] of [when, `needs ${needs}`, met].entries()) {
          setText(rows[kind].children[at], text);
        }
        rows[kind].classList.toggle(
          "violated",
          tally !== undefined && tally.satisfied < tally.count,
        );
      }
      rows[2].hidden = settings.hard_margin;
    },
  };
}

/** @returns {Part} */
export function footnote() {
  const element = el("p", { class: "hint", "data-figure": "footnote" });
  return {
    element,
    show({ machine, settings, weighted }) {
      const features =
        machine?.n_components && formatCount(machine.n_components, "Fourier feature");
      const notes = [
        machine && !features && `Method: ${METHODS[machine.method]}.`,
        features && `Kernel error ${formatNumber(machine?.kernel_error)} with ${features}.`,
        weighted &&
          (taskOf({ settings }).hasTargets
            ? "Each point’s C is multiplied by its weight."
            : "A point’s weight takes the place of 1 and multiplies its ξ, and n is their sum."),
        machine?.bounded === false &&
          "This kernel may not be positive semi-definite here, so the dual is no floor under the primal.",
        settings.standardize && "α, ξ, the margin and the objective are in standardised units.",
      ];
      setText(element, notes.filter(Boolean).join(" "));
    },
  };
}
