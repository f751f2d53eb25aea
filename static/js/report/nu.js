/** What ν promises: it lies between the share of errors and the share of support vectors. */

import { taskOf } from "../state/tasks.js";
import { el, setText } from "../ui/dom.js";
import { formatNumber, formatPercent } from "../ui/format.js";
import { nuOf } from "../ui/kernels.js";
import { explained, setExplained } from "../ui/terms.js";

/** @import {Part, Shown} from "./numbers.js" */

/**
 * "This ν amounts to C = 1.42.", or nothing where ν stands for no other setting.
 * @param {Shown} shown
 */
export function whatNuAmountsTo({ machine, settings, pair }) {
  if (settings.nu === null || machine?.implied == null) return "";
  const { symbol } = taskOf({ settings }).nu;
  if (!symbol) return "";
  if (!machine.converged) return `The run has not settled on a value of ${symbol}.`;
  return `This ν amounts to ${symbol} = ${formatNumber(machine.implied)}${pair && ` for ${pair}`}.`;
}

/** @returns {Part} */
export function nuGauge() {
  const [errors, nu, support] = ["nu-errors", "nu", "nu-support"].map((key) =>
    el("dd", { "data-figure": key }),
  );
  const errorName = el("dt");
  const note = el("p", { class: "hint", "data-figure": "nu-note" });
  const element = el(
    "div",
    { class: "nu-gauge" },
    el(
      "dl",
      {},
      el("div", {}, errorName, errors),
      el("div", {}, el("dt", {}, "ν"), nu),
      el("div", {}, el("dt", {}, explained("Support vectors")), support),
    ),
    el("div", { class: "track", "aria-hidden": true }),
    note,
  );
  return {
    element,
    show(shown) {
      const { machine, settings, weighted, pair } = shown;
      const [bounds, asked] = [machine?.nu_bounds, nuOf(settings)];
      element.hidden = !bounds || asked === null;
      if (!bounds || asked === null) return;
      const [low, high] = bounds;
      setExplained(errorName, taskOf({ settings }).nu.errors);
      setText(errors, formatPercent(low));
      setText(nu, formatPercent(asked));
      setText(support, formatPercent(high));
      for (const [name, share] of Object.entries({ low, asked, high })) {
        element.style.setProperty(`--${name}`, `${100 * share}%`);
      }
      const slack = settings.tolerance * asked;
      const why = machine?.converged
        ? "The tube has closed, so fewer support vectors than ν will do."
        : "ν is sure to lie between them only once it has converged.";
      const notes = [
        pair && `For ${pair}:`,
        low <= asked + slack && asked <= high + slack ? "ν lies between the two." : why,
        (weighted || settings.class_weight) && "The shares are by weight.",
        whatNuAmountsTo({ ...shown, pair: "" }),
      ];
      setText(note, notes.filter(Boolean).join(" "));
    },
  };
}
