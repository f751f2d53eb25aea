/** The dialog's lists, and redrawing it without losing the user's place. */

import { el } from "../ui/dom.js";

/** @param {string[]} items */
export const formatList = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options each value with its text
 * @param {Value} value
 * @param {(value: Value) => void} onChange
 */
export function dropDown(label, options, value, onChange) {
  const onchange = () => {
    const [chosen] = options[list.selectedIndex];
    // The list shows what is in force: a change that succeeds draws a new one.
    list.selectedIndex = options.findIndex(([option]) => option === value);
    onChange(chosen);
  };
  const list = el(
    "select",
    { "aria-label": label, "data-key": label, onchange },
    options.map(([option, text]) => el("option", { selected: option === value }, text)),
  );
  return list;
}

/** @type {<Value>(...list: Parameters<typeof dropDown<Value>>) => HTMLElement} */
export const picker = (label, ...list) =>
  el("label", { class: "field" }, label, dropDown(label, ...list));

/**
 * Replaces an element's content. Parts with a `data-key` keep their focus and scroll position.
 * @param {HTMLElement} element
 * @param {() => (Node | false)[]} build is called once those are noted, since it may move a part
 */
export function redraw(element, build) {
  const keyed = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-key]")]);
  const focused = document.activeElement?.getAttribute("data-key");
  const places = new Map(
    keyed().map((part) => [part.dataset.key, [part.scrollLeft, part.scrollTop]]),
  );
  element.replaceChildren(...build().filter((child) => child !== false));
  for (const part of keyed()) {
    const [left, top] = places.get(part.dataset.key) ?? [];
    if (left || top) part.scrollTo({ left, top });
    if (part.dataset.key === focused) part.focus({ preventScroll: true });
  }
}
