/** The report's figures. The elements are made once and only their text changes. */

import { taskOf } from "../state/tasks.js";
import { el, setText } from "../ui/dom.js";
import { formatCount, formatNumber, formatPercent } from "../ui/format.js";
import { explained, setExplained } from "../ui/terms.js";

/**
 * @import {Machine, Snapshot} from "../training/answer.js"
 * @import {Settings} from "../state/state.js"
 * @typedef {{snapshot: Snapshot | null, machine: Machine | null, settings: Settings}} Shown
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
 * The main test score. Where test rows repeat other rows, the judgement's leaves those out.
 * @param {Shown["snapshot"]} snapshot
 * @param {Settings} settings
 * @returns {[name: string, value: string]}
 */
export function testScore(snapshot, settings) {
  const { test, judgement } = snapshot ?? {};
  const fair = judgement?.repeats ? judgement : null;
  if (taskOf({ settings }).hasNumericTarget) {
    return ["Test RMSE", formatNumber(fair ? fair.score : test?.rmse)];
  }
  const name = fair?.metric === "balanced_accuracy" ? "Balanced test accuracy" : "Test accuracy";
  return [name, formatPercent(fair ? fair.score : test?.accuracy)];
}

/** @type {(shown: Shown) => [key: string, name: string, value: string][]} */
function headlineFigures({ snapshot, machine, settings }) {
  const { train, test } = snapshot ?? {};
  const support = machine ? formatCount(machine.support.length) : "–";
  const ofPair = (snapshot?.machines.length ?? 0) > 1 ? " (pair)" : "";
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
  const width = machine && (machine.margin_width ?? Infinity);
  return [
    ["train", "Train accuracy", formatPercent(train?.accuracy)],
    ["test", ...testScore(snapshot, settings)],
    ["margin", `Margin width${ofPair}`, formatNumber(width)],
    ["support", `Support vectors${ofPair}`, support],
  ];
}

/** @returns {Part} */
export function kktShare() {
  const share = el("dd", { "data-figure": "kkt" });
  const element = el(
    "dl",
    { class: "kkt-share" },
    el("dt", {}, explained("Points that meet KKT")),
    share,
  );
  return {
    element,
    show({ machine }) {
      setText(share, formatPercent(machine?.kkt_satisfied));
      element.style.setProperty("--share", String(machine?.kkt_satisfied ?? 0));
    },
  };
}

/** @returns {Part} */
export function scores() {
  const element = el("dl", { class: "scores" });
  return {
    element,
    show(shown) {
      const figures = headlineFigures(shown);
      if (element.children.length !== figures.length) {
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
      // A hard margin has no loss: its primal is that of w scaled until every point clears it.
      const last = figures[keys.indexOf("loss")];
      setText(last.label, settings.hard_margin ? "÷ (min y·f)²" : "+ CΣξ");
      if (!settings.hard_margin || !machine) return;
      const { narrowest } = Object(machine);
      setText(last.value, formatNumber(narrowest > 0 ? narrowest ** 2 : null));
    },
  };
}

/** @type {(settings: Settings) => [string, string][]} */
function kktRules(settings) {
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
    show({ machine, settings }) {
      const features =
        machine?.n_components && formatCount(machine.n_components, "Fourier feature");
      const notes = [
        machine && !features && `Method: ${METHODS[machine.method]}.`,
        features && `Kernel error ${formatNumber(machine?.kernel_error)} with ${features}.`,
        settings.standardize && "α, ξ, the margin and the objective are in standardised units.",
      ];
      setText(element, notes.filter(Boolean).join(" "));
    },
  };
}
