/** The search's grid and folds, for those who want to set them. */

import { boot } from "../../state/boot.js";
import { taskOf } from "../../state/tasks.js";
import { el } from "../../ui/dom.js";
import { fold } from "../../ui/fold.js";
import { formatSetting, KERNEL_NAMES, SYMBOLS } from "../../ui/kernels.js";
import { readNumber } from "../../ui/read-number.js";

/**
 * @import {BestAnswer} from "../../training/schema.d.ts"
 * @import {Doc} from "../../state/state.js"
 */

const PARAMETERS = /** @type {(keyof typeof SYMBOLS)[]} */ (Object.keys(SYMBOLS));

/**
 * @param {string} title
 * @param {string} placeholder
 */
function box(title, placeholder) {
  const input = el("input", {
    type: "text",
    placeholder,
    oninput: () => input.setCustomValidity(""),
  });
  return { input, label: el("label", { class: "grid-field" }, title, input) };
}

/**
 * The numbers in a box, or null after pointing out one that cannot be read.
 * @param {HTMLInputElement} input
 */
function numbersIn(input) {
  // A comma with no space after it belongs to the number, as in 0,5.
  const words = input.value.split(/,?\s+|;/).filter(Boolean);
  const unread = words.find((word) => Number.isNaN(readNumber(word)));
  input.setCustomValidity(unread ? `“${unread}” is not a number. Put spaces between values.` : "");
  return input.reportValidity() ? words.map((word) => readNumber(word)) : null;
}

export function gridForm() {
  const kernels = (boot.settings.properties.kernel.enum ?? []).map((name) => {
    const checked = name === "linear" || name === "rbf";
    return { name, input: el("input", { type: "checkbox", checked }) };
  });
  const ranges = PARAMETERS.map((name) => ({ name, ...box(SYMBOLS[name], "to suit the data") }));
  const counts = { folds: box("Folds", "5"), most_rows: box("Rows at most", "2,000") };
  const ticks = kernels.map(({ name, input }) =>
    el("label", { class: "check" }, input, KERNEL_NAMES[name]),
  );
  const element = fold(
    "best-grid",
    "Grid and folds",
    el(
      "div",
      { class: "tab-section" },
      el("div", { class: "row", role: "group", "aria-label": "Kernels to try" }, ticks),
      [...ranges, ...Object.values(counts)].map(({ label }) => label),
      el("p", { class: "hint" }, "Put spaces between values. One value alone stays fixed."),
    ),
  );

  return {
    element,
    /**
     * @param {Doc} doc
     * @param {BestAnswer["grid"]} [used] the last search's grid
     */
    show(doc, used = {}) {
      for (const { name, input, label } of ranges) {
        label.hidden = name === "epsilon" && !taskOf(doc).hasNumericTarget;
        const values = Object.values(used).find((axes) => axes[name])?.[name];
        input.placeholder = values?.map(formatSetting).join("  ") ?? "to suit the data";
      }
    },
    /** The fields of the request that were filled in, or null if one cannot be read. */
    read() {
      /** @type {Record<string, unknown>} */
      const fields = {
        kernels: kernels.filter(({ input }) => input.checked).map(({ name }) => name),
      };
      for (const { name, input } of ranges) {
        const values = numbersIn(input);
        if (!values) return null;
        if (values.length) fields[`${name}_values`] = values;
      }
      for (const [name, { input }] of Object.entries(counts)) {
        const values = numbersIn(input);
        if (!values) return null;
        if (values.length) fields[name] = values[0];
      }
      return fields;
    },
  };
}
