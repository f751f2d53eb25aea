/** Showing only some of the controls, as an embed and the projector do. */

import { el } from "../ui/dom.js";
import { restoreFolds } from "../ui/fold.js";

/** @type {Record<string, string>} by the id of the part of the page that holds the controls */
const GROUPS = { stage: "Around the plot", controls: "Data and settings", side: "Results" };

/** @param {string} [within] a selector */
const controlsIn = (within = "body") =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`${within} [data-control]`)]);

/** @param {string[] | null} names null shows them all again */
export function showOnly(names) {
  document.body.classList.toggle("trimmed", names !== null);
  restoreFolds();
  for (const control of controlsIn()) {
    const chosen = names?.includes(control.dataset.control ?? "") ?? false;
    control.classList.toggle("chosen", chosen);
  }
  for (const fold of document.querySelectorAll(".fold:has(.chosen)")) fold.setAttribute("open", "");
}

/**
 * A tick box for every control on the page.
 * @param {string[]} ticked
 * @param {(names: string[]) => void} onChange
 */
export function controlTicks(ticked, onChange) {
  const groups = Object.entries(GROUPS).map(([id, title]) => {
    const labels = new Map(
      controlsIn(`#${id}`).map(({ dataset, ariaLabel }) => [
        dataset.control ?? "",
        dataset.controlLabel ?? ariaLabel,
      ]),
    );
    const boxes = [...labels].map(([value, label]) => {
      const checked = ticked.includes(value);
      const box = el("input", { type: "checkbox", name: "control", value, checked });
      return el("label", { class: "check" }, box, label);
    });
    return el("fieldset", { class: "ticks" }, el("legend", { class: "heading" }, title), boxes);
  });
  const onchange = () => onChange(new FormData(form).getAll("control").map(String));
  const form = el("form", { class: "stack", onchange }, groups);
  return form;
}
