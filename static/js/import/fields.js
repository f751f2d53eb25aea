/** The dialog's drop-down lists. */

import { el } from "../ui/dom.js";

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options each value with its text
 * @param {Value} value
 * @param {(value: Value) => void} onChange
 */
export function picker(label, options, value, onChange) {
  const onchange = () => {
    const [chosen] = options[list.selectedIndex];
    // The list shows what is in force: a change that succeeds draws a new one.
    list.selectedIndex = options.findIndex(([option]) => option === value);
    onChange(chosen);
  };
  const list = el(
    "select",
    { "aria-label": label, onchange },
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
