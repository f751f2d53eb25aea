/** The dialog's drop-down lists. */

import { el } from "../dom.js";

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options each value with its text
 * @param {Value} value
 * @param {(value: Value) => void} onChange
 */
export function picker(label, options, value, onChange) {
  const list = el(
    "select",
    { "aria-label": label, onchange: () => onChange(options[list.selectedIndex][0]) },
    options.map(([option, text]) => el("option", { selected: option === value }, text)),
  );
  return el("label", { class: "field" }, label, list);
}

/**
 * Replaces an element's content, and gives the focus back to the list that had it.
 * @param {HTMLElement} element
 * @param {(Node | false)[]} children
 */
export function redraw(element, children) {
  const focused = document.activeElement?.getAttribute("aria-label");
  element.replaceChildren(...children.filter((child) => child !== false));
  for (const list of element.querySelectorAll("select")) {
    if (list.getAttribute("aria-label") === focused) list.focus();
  }
}
