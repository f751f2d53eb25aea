/** The small inputs that controls are made of. Each shows a value and reports a new one. */

import { el } from "../ui/dom.js";

/**
 * @template T
 * @typedef {{element: HTMLElement, show: (value: T) => void}} Input
 */

/**
 * The attributes by which the embed view and the lessons find a control.
 * @param {string} name
 * @param {string} label
 */
export const control = (name, label) => ({ "data-control": name, "data-control-label": label });

/**
 * Buttons of which one is pressed. A `rare` one is chosen elsewhere, and shows only while it is.
 * @template T
 * @param {string} label
 * @param {{value: T, content: import("../ui/dom.js").Child[], attributes?: object,
 *   rare?: boolean}[]} options
 * @param {(value: T) => void} onChange
 * @returns {Input<T>}
 */
export function segmented(label, options, onChange) {
  const buttons = options.map(({ value, content, attributes }) => {
    const onclick = () => button.ariaPressed !== "true" && onChange(value);
    const button = el("button", { ...attributes, onclick }, content);
    return button;
  });
  return {
    element: el("div", { class: "segmented", role: "group", "aria-label": label }, buttons),
    show(chosen) {
      for (const [at, button] of buttons.entries()) {
        const { value, rare } = options[at];
        button.ariaPressed = String(value === chosen);
        if (rare) button.hidden = value !== chosen;
      }
    },
  };
}

/**
 * @param {string} label
 * @param {string | undefined} title
 * @param {(checked: boolean) => void} onChange
 * @returns {Input<boolean>}
 */
export function checkbox(label, title, onChange) {
  const box = el("input", { type: "checkbox", onchange: () => onChange(box.checked) });
  return {
    element: el("label", { class: "check", title }, box, label),
    show(checked) {
      box.checked = checked;
    },
  };
}
